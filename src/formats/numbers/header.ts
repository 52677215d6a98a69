// Where a table begins, below its titles.

/** Rows are counted from 0. */
export interface HeaderPosition {
  /** The first row that fills about as many cells as the table's rows do. */
  main: number;
  /** The header's first row: `main`, or a row above it whose headings each span several columns. */
  top: number;
  /** How many cells a row of the table typically fills. */
  width: number;
}

/**
 * A title fills far fewer cells than the table's rows do. One that the format marks, as `#` does a comment, is known by
 * its first cell, and may hold any number of separators.
 */
export function findHeader(rows: { cells: string[] }[], markedTitle: RegExp): HeaderPosition {
  const filled = rows.map(({ cells }) => cells.filter(Boolean).length);
  const isMarked = rows.map(({ cells }) => markedTitle.test(cells[0]));
  const widths = filled.filter((_, row) => !isMarked[row] || row === rows.length - 1);
  const width = widths.toSorted((a, b) => a - b)[widths.length >> 1];

  const startsEmpty = (row: number): boolean => rows[row]?.cells[0] === "";
  const isSparse = (row: number): boolean =>
    2 * filled[row] < width || (filled[row] === 1 && width > 1 && !startsEmpty(row));
  // A title starts in the first column, over which the rows of a header leave an empty corner.
  const spansColumns = (row: number): boolean => startsEmpty(row) || (filled[row] > 1 && startsEmpty(row + 1));
  const firstRow = (test: (row: number) => boolean): number =>
    [...rows.keys()].find((row) => !isMarked[row] && test(row)) ?? 0;
  return {
    main: firstRow((row) => !isSparse(row)),
    top: firstRow((row) => !isSparse(row) || spansColumns(row)),
    width,
  };
}
