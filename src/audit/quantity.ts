// What a printed number stands for: a field or a value's path, perhaps on another scale, as in `share | percent`.
import { UserError } from "../core/errors.ts";
import { NON_FINITE, toJson } from "../core/json.ts";
import { suggest } from "../core/suggest.ts";
import { ownMark } from "./printed/cell.ts";
import { type PrintedNumber, printedNumbers } from "./printed/number.ts";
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

export function unscaled(name: string): Quantity {
  return { name, rescale: (value) => value };
}

export function parseQuantity(written: string): Quantity {
  // R's own names hold bars, as Pr(>|t|) does.
  const [, name = written, scale] = /^(.*?)\s*\|\s*(\w+)\s*$/.exec(written) ?? [];
  if (scale === undefined) return unscaled(name.trim());
  const rescale = SCALES.get(scale);
  if (rescale) return { name: name.trim(), rescale };
  throw new UserError({ cause: `"${scale}" in "${written}" is not a scale.`, remedy: suggest(scale, SCALES.keys()) });
}

/** A result's value as a number to compare with a printed one. A missing one is NaN, which agrees with nothing. */
export function recomputedAs({ name, rescale }: Quantity, value: unknown, printed: PrintedNumber): Recomputed {
  const number = typeof value === "string" ? NON_FINITE.get(value) : (value ?? Number.NaN);
  if (typeof number === "number") return { value: rescale(number) };
  const refuse = (fault: string): never => {
    const remedy = "Name a field that holds the number itself, unrounded.";
    throw new UserError({ cause: `"${name}" is recomputed as ${toJson(value)}, ${fault}.`, remedy });
  };
  const numbers = numbersInText(value);
  if (numbers.length !== 1) return refuse("which is not a number");
  const [ours] = numbers;
  const ends = [ours.low, ours.high].map(rescale);
  const isPrinted = (one: number): boolean => one >= printed.low && one <= printed.high;
  const isBound = ours.low === -Infinity || ours.high === Infinity;
  const agrees = isBound ? ends.every(isPrinted) : isPrinted(rescale(ours.value));
  const mayAgree = printed.value >= Math.min(...ends) && printed.value <= Math.max(...ends);
  return agrees || !mayAgree ? { value: rescale(ours.value) } : refuse(`too roughly to check ${printed.text}`);
}

/** The numbers in a value that a script has formatted, such as "1,234", "0.08***" or "<0.001". */
export function numbersInText(value: unknown): PrintedNumber[] {
  return (typeof value === "string" && printedNumbers(value, ownMark(value))) || [];
}
