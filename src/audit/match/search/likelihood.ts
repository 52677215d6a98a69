// How likely a printed number is, given one source: as its rounding, as a slip or a stale copy of it, or as unrelated.
import { hasDecimals, type PrintedNumber } from "../../../formats/numbers/printed.ts";
import { compareNumbers } from "../compare.ts";
import { type Conversion, convert } from "./conversions.ts";
import { ABOVE, BELOW, type Source, type Sources } from "./sources.ts";

/** How wrong numbers come about. */
const SLIPS = { lastDigit: 0.3, transposed: 0.12, oneDigit: 0.05, sign: 0.13, stale: 0.3, other: 0.1 };
/** The usual relative change in a result when an analysis is revised. */
const STALE_SCALE = 0.15;
/** Unrelated results spread over about this many powers of ten. */
const DECADES = 2.5;
const CHANCE_OF_BOUND = 0.2;
const HALVES = Float64Array.from({ length: 256 }, (_, at) => Number(`5e${127 - at}`));

export const AGREES = 1;
export const DIFFERS = 0;

export class Reading {
  readonly number: PrintedNumber;
  /** One in its last place. */
  readonly unit: number;
  /** The chance that a number with no source is printed just so. */
  readonly chance: number;
  private readonly units: number;
  private transposed?: number[];

  readonly isRatio: boolean;

  constructor(number: PrintedNumber, isRatio: boolean = false) {
    this.isRatio = isRatio;
    this.number = number;
    this.unit = unitOf(number);
    this.units = Math.round(Math.abs(number.value) / this.unit);
    // People choose round numbers, so their zeros say less.
    const zeros = hasDecimals(number) ? 0 : (/0*$/.exec(String(this.units)) as string[])[0].length;
    // Ratios crowd round 1, so only their distance from it tells them apart.
    const telling = isRatio ? Math.min(this.units, 2 + (1.5 * Math.abs(number.value - 1)) / this.unit) : this.units;
    const rarity = (telling + 1) / (1 + 3 * zeros * zeros);
    // Few results are tiny, so the zeros after the point say something too.
    const decades = DECADES * Math.max(1, -Math.log10(Math.abs(number.value) || 1) - 1);
    this.chance = number.bound ? CHANCE_OF_BOUND : Math.min(0.3, 1 / (rarity * Math.LN10 * decades));
  }

  /** AGREES, DIFFERS, or between them where the source has too few digits to tell: the chance of the further digits. */
  agreement(sources: Sources, source: Source, conversion: Conversion): number {
    const { value, low, high, bound } = this.number;
    const places = sources.places[source];
    const ours = convert(conversion, sources.values[source]);
    const isLimit = places === BELOW || places === ABOVE;
    const half = isLimit
      ? 0
      : 0.999 * Math.abs(convert(conversion, sources.values[source] + HALVES[places + 128]) - ours);
    if (isLimit ? conversion.name : ours + half < low || ours - half > high) return DIFFERS;
    // Such limits are those of p values.
    if (bound && value > 0 && value < 1 && (ours < 0 || ours > 1)) return DIFFERS;
    // Once converted, a rounded value may fall just outside, though the one that it stands for does not.
    if (!bound && !isLimit && 2 * half < 0.9 * this.unit) return AGREES;
    const agreement = compareNumbers(this.number, asPrinted(ours, half, places), true);
    if (agreement !== "undecided") return agreement === "agrees" ? AGREES : DIFFERS;
    return bound || isLimit || places === 0 ? this.chance : Math.min(0.5, this.unit / (2 * half));
  }

  /** The chance of this number as a wrong copy of `ours`. */
  asSlipOf(ours: number): number {
    const { value, bound } = this.number;
    if (bound) return this.chance / 2;
    const { unit, units } = this;
    let chance = SLIPS.other * this.chance;
    const distance = Math.abs(ours - value) / unit;
    if (distance < 10) chance += SLIPS.lastDigit * 0.125 * Math.exp(-0.25 * Math.max(0, distance - 1));
    const ratio = ours / value;
    if (ratio < 0) return chance + (Math.abs(ours + value) <= 0.51 * unit ? SLIPS.sign : 0);
    if (ratio > 0.3 && ratio < 3) {
      chance += (SLIPS.stale * Math.exp(-Math.abs(Math.log(ratio)) / STALE_SCALE)) / (2 * STALE_SCALE * (units + 1));
    }
    const oursInUnits = Math.round(Math.abs(ours) / unit);
    const difference = Math.abs(oursInUnits - units);
    if (difference % 9 === 0) {
      this.transposed ??= transpositions(units);
      if (this.transposed.includes(oursInUnits)) chance += SLIPS.transposed / this.transposed.length;
    }
    if (difference >= 10 && difference % 10 === 0 && difference < units && /^\d0+$/.test(String(difference)))
      chance += SLIPS.oneDigit / 20;
    return chance;
  }
}

function asPrinted(exact: number, half: number, places: number): PrintedNumber {
  // 100 × 0.07 is 7.000000000000001.
  const value = Number.isInteger(exact) ? exact : Number(exact.toPrecision(15));
  if (places === BELOW) return { text: "", start: 0, value, low: -Infinity, high: value, bound: "<" };
  if (places === ABOVE) return { text: "", start: 0, value, low: value, high: Infinity, bound: ">" };
  return { text: places > 0 ? "0.0" : "0", start: 0, value, low: value - half, high: value + half };
}

/** With two neighbouring digits exchanged. A leading zero counts, as in 0.06 for 0.60. */
export function transpositions(units: number): number[] {
  const digits = `0${units}`;
  const all = [...digits.slice(1)].map((digit, at) =>
    Number(digits.slice(0, at) + digit + digits[at] + digits.slice(at + 2)),
  );
  return all.filter((other) => other !== units);
}

/** One in a number's last place. It is measured downwards, since -0.00 reaches only up to 0. */
function unitOf({ value, low }: PrintedNumber): number {
  return 2 * (value - low);
}
