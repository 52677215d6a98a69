// The header of a printed table, which may have a title above it and several levels.

import type { GridRow } from "../../formats/csv/grid.ts";
import { findHeader } from "../../formats/numbers/header.ts";
import type { PrintedGrid } from "./grid.ts";
import { isEmptyCell, printedNumbers } from "./number.ts";
import { TITLE } from "./prose.ts";

export interface ColumnHeading {
  /** What tells the column from the others. Empty if it has no heading. */
  name: string;
  /** Every way to refer to it: its name, each level of the header, and all of them together. */
  aliases: string[];
}

export function headingsAndBody({ rows, headerRows, separator }: PrintedGrid): {
  headings: ColumnHeading[];
  body: GridRow[];
} {
  const { top } = findHeader(rows, TITLE);
  let end = Math.max(top + 1, headerRows ?? 0);
  while (end < rows.length && continuesHeader(rows[end], rows[end - 1])) end++;

  const levels = rows.slice(top, end).map(({ cells }) => cells);
  // A long table repeats its header on each page.
  const body = rows.slice(end).filter(({ cells }) => !levels.some((level) => level.join() === cells.join()));
  const labelled = body.filter(({ cells }) => cells.length > 1 && /^[^([]/.test(cells[0]));
  // Copying a table drops the empty cell at the start of a line.
  const lacksCorner = (level: string[]): boolean =>
    separator === "\t" &&
    level[0] !== "" &&
    2 * labelled.filter(({ cells }) => cells[level.length]).length > labelled.length;
  return { headings: toHeadings(levels.map((level) => (lacksCorner(level) ? ["", ...level] : level))), body };
}

function continuesHeader({ cells }: GridRow, above: GridRow): boolean {
  const texts = cells.slice(1).filter((cell) => !isEmptyCell(cell));
  if (texts.length === 0) return false;
  const numbersModels = texts.every((cell, index) => cell === `(${index + 1})`);
  const areWords = numbersModels || texts.every((cell) => !printedNumbers(cell));
  if (cells[0] === "") return areWords;
  // A row with a label may be one of numbers that are garbled, which must be refused and not passed over.
  const fillsGap = cells.some((cell, column) => cell && !above.cells[column]);
  return areWords && fillsGap && !texts.some((cell) => /[.·,]\d/.test(cell));
}

function toHeadings(levels: string[][]): ColumnHeading[] {
  const width = Math.max(0, ...levels.map(({ length }) => length));
  const columns = [...Array(width).keys()];
  // A heading of an upper level covers the columns up to the next one, if they have a heading below.
  const covering = levels.map((level, depth) =>
    columns.map((column) => {
      const isCovered = column > 0 && levels.slice(depth + 1).some((lower) => lower[column]);
      return level[column] || (isCovered ? (level.slice(1, column).findLast(Boolean) ?? "") : "");
    }),
  );
  const distinct = (level: string[]): number => new Set(level.slice(1)).size;
  const distinguishing = covering.findLast((level) => level.slice(1).every(Boolean) && distinct(level) === width - 1);
  const varying = covering.filter((level) => distinct(level) > 1);
  return columns.map((column) => {
    const joined = (some: string[][]): string => some.flatMap((level) => level[column] || []).join(" ");
    const name = distinguishing?.[column] || joined(varying) || joined(covering);
    const aliases = [name, joined(covering), ...covering.map((level) => level[column]).reverse()];
    return { name, aliases: [...new Set(aliases.filter(Boolean))] };
  });
}
