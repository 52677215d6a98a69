import type { GridRow } from "../../formats/csv/grid.ts";
import {
  commonMark,
  couldMean,
  countMarks,
  isAmbiguous,
  type MarkCounts,
  markShownBy,
} from "../../formats/numbers/decimal-mark.ts";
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

  function markOf(cell: string, whole: boolean): DecimalMark | undefined {
    if (!isAmbiguous(cell)) return markShownBy(cell) ?? ".";
    counts ??= countMarks(rows.flatMap(({ cells }) => columns.map((column) => cells[column] ?? "")));
    if (counts.points > 0 && counts.commas > 0) return undefined;
    // A comma is taken for thousands only in a count, which can have no decimals. A workbook has no separator.
    const suggestsPoint = cell.includes(",") ? whole && [",", ""].includes(separator) : separator === ",";
    return commonMark(counts, suggestsPoint ? "." : undefined);
  }

  return (cell, whole) => {
    if (DIGITS.test(cell)) return Number(cell);
    const mark = markOf(cell, whole);
    if (!mark)
      return `${couldMean(cell)}; write it with no thousands separator${whole ? "" : ", or with a fourth decimal"}`;
    const value = parseNumber(cell, mark);
    if (value === undefined) return "is not a number";
    if (value < 0) return "is negative";
    if (value > Number.MAX_SAFE_INTEGER) return "is above the limit of 2⁵³ − 1";
    return whole && !Number.isInteger(value) ? "is not a whole number; give the counts as observed" : Math.abs(value);
  };
}
