import { doubtfulMark, parseNumber, usesDecimalMark } from "../../formats/csv/cells.ts";
import type { GridRow } from "../../formats/csv/grid.ts";

/** Gives a cell's number, or else says what is wrong with it. */
export type NumberReader = (cell: string, whole: boolean) => number | string;

const DIGITS = /^\d{1,15}$/;
const GROUPED = /^[1-9]\d{0,2}([\s'’.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/;

/**
 * Reads counts and person-times. Whether 1,234 or 1.234 holds thousands or decimals is settled by the other numbers in
 * these columns, or by the comma being the separator; otherwise it is refused.
 */
export function numberReader(rows: GridRow[], columns: number[], separator: string): NumberReader {
  let marks: string[] | undefined;

  function doubtful(cell: string, mark: string, whole: boolean): number | string {
    marks ??= decimalMarks(rows, columns);
    const [decimal, thousands] = [Number(cell.replace(",", ".")), Number(cell.replace(mark, ""))];
    if (marks.length === 1) return marks[0] === mark ? decimal : thousands;
    if (marks.length === 0 && separator === "," && mark === ".") return decimal;
    if (marks.length === 0 && (separator === "," || separator === "") && mark === "," && whole) return thousands;
    return `could mean ${thousands} or ${decimal}; write it as one of these, with no thousands separator`;
  }

  function parse(cell: string, whole: boolean): number | string {
    const mark = doubtfulMark(cell);
    if (mark) return doubtful(cell.replace("−", "-"), mark, whole);
    const groupMark = GROUPED.exec(cell)?.[1];
    return parseNumber(groupMark ? cell.replaceAll(groupMark, "") : cell) ?? "is not a number";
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

function decimalMarks(rows: GridRow[], columns: number[]): string[] {
  const numbers = rows.map(({ line, cells }) => ({ line, cells: columns.map((column) => cells[column] ?? "") }));
  return ([".", ","] as const).filter((mark) => usesDecimalMark(numbers, mark));
}
