import type { GridRow } from "../../formats/csv/grid.ts";
import { commonMark, couldMean, countMarks, isAmbiguous, type MarkCounts } from "../../formats/numbers/decimal-mark.ts";
import { type DecimalMark, parseNumber } from "../../formats/numbers/number.ts";

/** Gives a cell's number, or else says what is wrong with it. */
export type NumberReader = (cell: string, whole: boolean) => number | string;

const DIGITS = /^\d{1,15}$/;

/**
 * Reads counts and person-times. Whether 1,234 or 1.234 holds thousands or decimals is settled by the other numbers in
 * these columns, or by the comma being the separator; otherwise it is refused.
 */
export function numberReader(rows: GridRow[], columns: number[], separator: string): NumberReader {
  let counts: MarkCounts | undefined;

  function markOfAmbiguous(cell: string, whole: boolean): DecimalMark | undefined {
    counts ??= countMarks(columns.flatMap((column) => rows.map(({ cells }) => cells[column] ?? "")));
    if (counts.points > 0 && counts.commas > 0) return undefined;
    // A comma is taken for thousands only in a count, which can have no decimals. A workbook has no separator.
    const suggestsPoint = cell.includes(",") ? whole && [",", ""].includes(separator) : separator === ",";
    return commonMark(counts, suggestsPoint ? "." : undefined);
  }

  function parse(cell: string, whole: boolean): number | string {
    if (!isAmbiguous(cell)) return parseNumber(cell, ".") ?? parseNumber(cell, ",") ?? "is not a number";
    const mark = markOfAmbiguous(cell, whole);
    const remedy = `write it with no thousands separator${whole ? "" : ", or with a fourth decimal"}`;
    return (mark && parseNumber(cell, mark)) ?? `${couldMean(cell)}; ${remedy}`;
  }

  return (cell, whole) => {
    if (DIGITS.test(cell)) return Number(cell);
    const value = parse(cell, whole);
    if (typeof value === "string") return value;
    if (value < 0) return "is negative";
    if (value > Number.MAX_SAFE_INTEGER) return "is above the limit of 2⁵³ − 1";
    return whole && !Number.isInteger(value) ? "is not a whole number; give the counts as observed" : Math.abs(value);
  };
}
