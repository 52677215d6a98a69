import type { GridRow } from "./grid.ts";

const MISSING = /^(?:|na|n\/a|#n\/a)$/i;
const NUMBER = /^[-+−]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+−]?\d+)?$/i;
const THOUSANDS = /^[-+−]?[1-9]\d{0,2}([.,])\d{3}$/;

export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}

/** The number in a cell, reading a point or a comma as its decimal mark; undefined if it holds none. */
export function parseNumber(cell: string): number | undefined {
  return NUMBER.test(cell) ? Number(cell.replace(",", ".").replaceAll("−", "-")) : undefined;
}

/** The mark in a number such as 1,234 or 1.234, which may equally separate thousands or decimals. */
export function doubtfulMark(cell: string): string | undefined {
  return THOUSANDS.exec(cell)?.[1];
}

/** Whether some cell, such as 0,5, shows beyond doubt that this mark is used for decimals. */
export function usesDecimalMark(rows: GridRow[], mark: "." | ","): boolean {
  const shows = (cell: string): boolean => cell.includes(mark) && NUMBER.test(cell) && !THOUSANDS.test(cell);
  return rows.some(({ cells }) => cells.some(shows));
}
