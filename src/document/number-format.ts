// Numbers as pages show them. What is rounded is the decimal that a number prints as, so 1.005 gives 1.01, as it would
// by hand; `toFixed` rounds the binary fraction, which lies just below.
import { UserError } from "../core/errors.ts";
import { inlines, inStyle } from "./nodes.ts";
import type { Inline } from "./tree.ts";

const FORMAT = /^(?:(fixed|sig|percent|pvalue)\s*(?:\(\s*(\d\d?)\s*\))?|int)$/;
const DEFAULT_DIGITS: Record<string, number> = { fixed: 2, sig: 3, percent: 0, pvalue: 3 };
/** The significant digits of a number that has no format. */
export const PROSE_DIGITS = 6;
export const TABLE_DIGITS = 4;
/** Where JavaScript too turns to a power of ten. */
const LARGEST_FIXED = 1e21;

/**
 * A number in ASCII, such as "-1.2e-9", "1,234" or "< 0.001", from which each writer's form is made.
 * Without a format it keeps up to `digits` significant digits.
 */
export function formatNumber(value: number, format: string | undefined, digits: number): string {
  const match = FORMAT.exec(format?.trim() ?? "");
  const [, name, given] = match ?? [];
  const count = given === undefined ? DEFAULT_DIGITS[name] : Number(given);
  if (format && (!match || (count === 0 && (name === "sig" || name === "pvalue")))) {
    const remedy = "Use fixed(2), sig(3), percent(1), int or pvalue.";
    throw new UserError({ cause: `Unknown format "${format}".`, remedy });
  }
  if (name === "pvalue" && !Number.isNaN(value)) return pValue(value, count);
  if (!Number.isFinite(value)) return String(value);
  if (!format) return general(value, digits);
  if (name === "sig") return significant(value, count, false);
  if (Math.abs(value) >= LARGEST_FIXED && name !== "percent") return String(value);
  if (name === "fixed") return fixed(value, count);
  if (name === "percent") return `${fixed(value, count, 2)}%`;
  return fixed(value, 0).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function numberInlines(formatted: string): Inline[] {
  const [number, power] = formatted.replace("Infinity", "∞").replaceAll("-", "−").split(/e\+?/);
  return power ? inlines(`${number}\u00a0×\u00a010`, inStyle("superscript", power)) : inlines(number);
}

/** As the reader sees it, in plain text. */
export function shownText(value: number | string | boolean, format?: string, digits: number = PROSE_DIGITS): string {
  if (typeof value !== "number") return String(value);
  return formatNumber(value, format, digits).replace("Infinity", "∞").replace(/e\+?/, " × 10^").replaceAll("-", "−");
}

export function numberTex(formatted: string): string {
  const tex = formatted.replace(/e\+?(.*)/, " \\times 10^{$1}").replace("Infinity", "\\infty");
  return tex.replaceAll(",", "{,}").replace("%", "\\%");
}

/** The size of `value` × 10^`shift`, to the nearest whole number. A half goes away from zero. */
function roundedUnits(value: number, shift: number): bigint {
  const [mantissa, exponent] = Math.abs(value).toExponential().split("e");
  const digits = mantissa.replace(".", "");
  const kept = Number(exponent) + 1 + shift;
  if (kept < 0) return 0n;
  return BigInt(digits.slice(0, kept).padEnd(kept, "0")) + (digits[kept] >= "5" ? 1n : 0n);
}

/** `value` × 10^`scale`, to `places` decimal places. Fewer than none rounds to tens, hundreds and so on. */
function fixed(value: number, places: number, scale: number = 0): string {
  const units = roundedUnits(value, places + scale);
  const sign = value < 0 && units > 0n ? "-" : "";
  if (places <= 0) return sign + units + "0".repeat(-places);
  const digits = String(units).padStart(places + 1, "0");
  return `${sign}${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

function significant(value: number, digits: number, keepsWholePart: boolean): string {
  const first = Number(value.toExponential().split("e")[1]);
  // Rounding may carry into a new first digit, as 9.996 does.
  const power = String(roundedUnits(value, digits - 1 - first)).length > digits ? first + 1 : first;
  if (power < -4 || power >= 7) return `${fixed(value, digits - 1, -power)}e${power}`;
  return fixed(value, keepsWholePart ? Math.max(digits - 1 - power, 0) : digits - 1 - power);
}

function general(value: number, digits: number): string {
  if (Number.isSafeInteger(value)) return String(value);
  return significant(value, digits, true).replace(/(\.\d*?)0*(?=e|$)/, (_, kept) => (kept === "." ? "" : kept));
}

function pValue(value: number, places: number): string {
  if (!(value >= 0 && value <= 1)) {
    throw new UserError({ cause: `${value} is not a p-value.`, remedy: "Quote a number from 0 to 1 as a pvalue." });
  }
  const least = fixed(1, places, -places);
  return value < Number(least) ? `< ${least}` : `= ${fixed(value, places)}`;
}
