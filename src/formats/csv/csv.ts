import { NON_FINITE, spellNonFinite, toJson } from "../../core/json.ts";
import { fieldsOf } from "../../core/shape.ts";
import type { Row } from "../../core/types.ts";
import { parseNumber } from "../numbers/number.ts";

export { type RowOptions, readRows } from "./rows.ts";

const FORMULA = /^\s*[=+\-@]|^[\t\r]/;
// Without its quotation marks, the text NA would be read as missing.
const NEEDS_QUOTES = /[",;|\t\r\n]|^\s|\s$|^NA$/;

/** CSV with a column for every key of any row. Text that a spreadsheet would run gets a leading apostrophe. */
export function toCsv(rows: object[]): string {
  const header = fieldsOf(rows);
  return csvLines([header, ...rows.map((row) => header.map((key) => (row as Row)[key]))]);
}

export function csvLines(lines: unknown[][]): string {
  return lines.map((cells) => `${cells.map(csvCell).join(",") || (cells.length > 0 ? '""' : "")}\n`).join("");
}

function csvCell(value: unknown): string {
  if (typeof value === "number") return String(spellNonFinite(value));
  if (value === null || value === undefined) return "";
  const text = typeof value === "object" ? toJson(value) : String(value);
  const runs = FORMULA.test(text) && parseNumber(text) === undefined && !NON_FINITE.has(text);
  const safe = runs ? `'${text}` : text;
  return NEEDS_QUOTES.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
