// How values are written in tips, legends and labels.
import { formatIsoDate } from "@observablehq/plot";
import { extent, format, utcFormat } from "d3";

export type Formatter = (value: unknown, index: number) => unknown;

/** As in tables. */
const DIGITS = 4;
const [FIRST_YEAR, LAST_YEAR] = [1500, 2500];

/** Whole numbers in the range that Plot takes for years, or any up to there under that name. */
export function areYears(values: unknown[], label?: string | null): boolean {
  const earliest = /^years?$/i.test(label ?? "") ? 0 : FIRST_YEAR;
  const isYear = (value: unknown): boolean =>
    Number.isInteger(value) && Number(value) >= earliest && Number(value) <= LAST_YEAR;
  return values.every((value) => isYear(value) || value == null || Number.isNaN(value)) && values.some(isYear);
}

/** Plot's own default keeps three decimals, and would write 0.0002 as 0. */
export function formatter(values: unknown[], label?: string | null): Formatter {
  if (areYears(values, label)) return String;
  const [least = 0, most = 0] = extent(values, (value) => (typeof value === "number" ? value : undefined));
  // Values that lie close together need more digits to tell them apart.
  const shared = Math.floor(Math.log10(Math.max(-least, most) / (most - least)));
  const digits = Math.min(12, DIGITS + (shared > 0 && shared < Infinity ? shared : 0));
  const [whole, decimal, power] = [format(",d"), format(`,.${digits}~r`), format(`.${digits - 1}~e`)];
  const leastWhole = 10 ** digits;
  return (value) => {
    if (value instanceof Date) return formatIsoDate(value);
    if (typeof value !== "number") return String(value);
    const size = Math.abs(value);
    if (size >= 1e15 || (size > 0 && size < 1e-4)) return power(value);
    return Number.isInteger(value) || size >= leastWhole ? whole(value) : decimal(value);
  };
}

/** A `tickFormat` or a tip's `format`, which Plot lets be a function or a d3 specifier. */
export function givenFormatter(given: unknown, values: unknown[]): Formatter | undefined {
  if (typeof given === "function") return given as Formatter;
  if (typeof given !== "string") return undefined;
  return (values.some((value) => value instanceof Date) ? utcFormat(given) : format(given)) as Formatter;
}
