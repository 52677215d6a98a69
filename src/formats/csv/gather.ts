// One pass over a file that keeps only some columns, so that a large one fits in memory.
import { plainNumber, QUOTED_NA } from "./column.ts";
import type { DelimitedText } from "./grid.ts";
import { visitRecords } from "./records.ts";
import type { GridRow } from "./split.ts";

/** A column's numbers if all are plain, since those take far less room and time; else its cells as text. */
export type GatheredColumn = { index: number } & ({ numbers: number[] } | { cells: string[] });

/** Fills the empty `columns`, and gives them with the line of each record and all the cells of the last. */
export function gather(
  source: DelimitedText,
  head: GridRow,
  columns: GatheredColumn[],
  file: string,
): { columns: GatheredColumn[]; lines: number[]; last: string[] } {
  const lines: number[] = [];
  const notPlain = new Set<GatheredColumn>();
  let last: string[] = [];
  const text = source.text.includes('"NA"') ? source.text.replace(/(?<!")"NA"(?!")/g, `"${QUOTED_NA}"`) : source.text;
  visitRecords({ ...source, text }, head, file, ({ line, cells }) => {
    for (const column of columns) {
      const cell = cells[column.index]?.trim() ?? "";
      if ("cells" in column) column.cells.push(cell);
      else {
        const number = plainNumber(cell);
        if (number === undefined) notPlain.add(column);
        else column.numbers.push(number);
      }
    }
    lines.push(line);
    last = cells;
  });
  if (notPlain.size === 0) return { columns, lines, last };
  const again = columns.map((column): GatheredColumn => {
    const { index } = column;
    return "cells" in column || notPlain.has(column) ? { index, cells: [] } : { index, numbers: [] };
  });
  return gather(source, head, again, file);
}
