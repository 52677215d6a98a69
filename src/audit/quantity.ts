// What a printed number stands for: a field or a value's path, perhaps on another scale, as in `share | percent`.
import { UserError } from "../core/errors.ts";
import { NON_FINITE, toJson } from "../core/json.ts";
import { suggest } from "../core/suggest.ts";
import { parseNumber } from "../csv/cells.ts";
import type { Recomputed } from "./recomputed.ts";

export interface Quantity {
  name: string;
  rescale(value: number): number;
}

const SCALES = new Map<string, Quantity["rescale"]>([
  ["percent", (value) => 100 * value],
  ["exp", Math.exp],
  ["abs", Math.abs],
]);

export function asItIs(name: string): Quantity {
  return { name, rescale: (value) => value };
}

export function parseQuantity(written: string): Quantity {
  // R's own names hold bars, as Pr(>|t|) does.
  const [, name = written, scale] = /^(.*?)\s*\|\s*(\w+)\s*$/.exec(written) ?? [];
  if (scale === undefined) return asItIs(name.trim());
  const rescale = SCALES.get(scale);
  if (rescale) return { name: name.trim(), rescale };
  throw new UserError({ cause: `"${scale}" in "${written}" is not a scale.`, remedy: suggest(scale, SCALES.keys()) });
}

/** A result's value as a number to compare. A missing one is NaN, which agrees with nothing. */
export function recomputedAs({ name, rescale }: Quantity, value: unknown): Recomputed {
  const number = typeof value === "string" ? (parseNumber(value) ?? NON_FINITE.get(value)) : (value ?? Number.NaN);
  if (typeof number === "number") return { value: rescale(number) };
  const remedy = "Name a field that holds the number itself, unrounded.";
  throw new UserError({ cause: `"${name}" is recomputed as ${toJson(value)}, which is not a number.`, remedy });
}
