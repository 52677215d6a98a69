// Whether two numbers agree, and how far apart they are if not.
import type { PrintedNumber } from "../../formats/numbers/printed.ts";

/** It is `undecided` if ours has too few digits to tell. */
export type Agreement = "agrees" | "differs" | "undecided";

type DifferenceKind = "sign" | "significance" | "value" | "limit" | "last digit";

export interface Difference {
  kind: DifferenceKind;
  /** The gap as a share of the larger of the two numbers, so at most 2. */
  relative: number;
}

/** From the gravest down. */
const KINDS: DifferenceKind[] = ["sign", "significance", "value", "limit", "last digit"];
export const USUAL_LEVEL = 0.05;
const MOST_BITS = 16;

/** `mayLackZeros` says that ours may have dropped zeros at its end, as 0.5 in a CSV file stands for 0.500. */
export function compareNumbers(printed: PrintedNumber, ours: PrintedNumber, mayLackZeros: boolean = false): Agreement {
  if (ours.bound) return compareWithLimit(printed, ours);
  const isWhole = !/[.,·]\d|\de/i.test(ours.text.replace(/,\d{3}/g, ""));
  const isExact = ours.low === ours.high;
  if (printed.bound) {
    // A count is exact, whereas 0 beside <0.001 has been rounded.
    const ends = isExact || (isWhole && Number.isInteger(printed.value)) ? [ours.value] : [ours.low, ours.high];
    const met = ends.filter((end) => allows(printed, end)).length;
    return met === ends.length ? "agrees" : met === 0 ? "differs" : "undecided";
  }
  const isRougher = widthOf(ours) > 2.5 * widthOf(printed);
  if (!isRougher) return allows(printed, ours.value) ? "agrees" : "differs";
  if (printed.value === ours.value && (isWhole || mayLackZeros)) return "agrees";
  return allows(ours, printed.value) ? "undecided" : "differs";
}

function compareWithLimit(printed: PrintedNumber, ours: PrintedNumber): Agreement {
  // A small upper limit is that of a p value, which is not negative.
  const low = ours.high > 0 && ours.high < 1 ? 0 : ours.low;
  const isStricter = ours.value === printed.value && /[<>]/.test(printed.bound ?? "") && /[≤≥]/.test(ours.bound ?? "");
  if (low >= printed.low && ours.high <= printed.high && !isStricter) return "agrees";
  return low <= printed.high && ours.high >= printed.low ? "undecided" : "differs";
}

/** Whether a value would be printed this way. */
export function allows({ low, high, value, bound }: PrintedNumber, other: number): boolean {
  return other >= low && other <= high && !(other === value && (bound === "<" || bound === ">"));
}

function widthOf({ low, high }: PrintedNumber): number {
  return high - low || 0;
}

/** How unlikely it is that some other number would agree with this one. Three digits are about 9 bits. */
export function bitsOf(number: PrintedNumber): number {
  if (number.bound || !Number.isFinite(number.value) || number.value === 0) return 1;
  return Math.min(MOST_BITS, Math.log2(2 + (2 * Math.abs(number.value)) / widthOf(number)));
}

/** The size of the difference between two numbers that do not agree. A p value may cross 0.05. */
export function sizeOf(printed: PrintedNumber, ours: PrintedNumber, isP: boolean = false): Difference {
  const gap = Math.abs(printed.value - ours.value);
  const relative = gap / Math.max(Math.abs(printed.value), Math.abs(ours.value));
  const isSignificant = ({ value, bound }: PrintedNumber): boolean =>
    value < USUAL_LEVEL || (value === USUAL_LEVEL && bound === "<");
  const lastPlace = ours.bound ? 0 : Math.max(widthOf(printed), widthOf(ours));
  const kinds: [DifferenceKind, boolean][] = [
    ["sign", printed.value * ours.value < 0],
    ["significance", isP && isSignificant(printed) !== isSignificant(ours)],
    ["limit", printed.bound !== undefined],
    ["last digit", gap < 1.5 * lastPlace],
  ];
  return {
    kind: kinds.find(([, holds]) => holds)?.[0] ?? "value",
    relative: Number.isNaN(relative) ? Math.sign(gap || 1) : relative,
  };
}

export function gravestFirst(a: Difference, b: Difference): number {
  return KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || b.relative - a.relative;
}

/** Such as "a change of sign" or "12% apart". */
export function describeDifference({ kind, relative }: Difference): string {
  if (kind === "value") return `${Number((100 * relative).toPrecision(2))}% apart`;
  if (kind === "limit") return "outside the limit";
  return kind === "last digit" ? "the last digit" : `a change of ${kind}`;
}
