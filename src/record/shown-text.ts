import { collect } from "../core/errors.ts";
import { toJson } from "../core/json.ts";
import { PROSE_DIGITS, shownText, TABLE_DIGITS } from "../document/number-format.ts";

/** How a page would show a value, in prose or in a table's cell. */
export function asShown(value: unknown, format: string | undefined, where: "prose" | "cell"): string {
  if (typeof value !== "number") return typeof value === "string" ? value : value === null ? "" : toJson(value);
  const digits = where === "prose" ? PROSE_DIGITS : TABLE_DIGITS;
  // An old value may not suit today's format, as 1.2 does not suit pvalue.
  return collect([], () => shownText(value, format, digits)) ?? shownText(value);
}
