import type { Grid } from "../../formats/csv/grid.ts";
import { isAmbiguous } from "../../formats/numbers/decimal-mark.ts";
import { type SheetCell, sheetsOf } from "../../formats/numbers/files/workbook.ts";

/** Each sheet of an xlsx file as a grid of text, by name. */
export function readSheets(bytes: Uint8Array, file: string): Map<string, Grid> {
  return new Map(
    [...sheetsOf(bytes, file, true)].map(({ name, rows }) => {
      const filled = rows.filter(({ length }) => length > 0);
      const width = filled.reduce((most, row) => Math.max(most, row.flatMap(cellTexts).length), 0);
      const padded = (cells: string[]): string[] => [...cells, ...Array(width - cells.length).fill("")];
      const grid = filled.map((row) => ({ line: row[0].position.line ?? 0, cells: padded(row.flatMap(cellTexts)) }));
      return [name, { rows: grid, separator: "" }];
    }),
  );
}

function cellTexts({ text, isNumber, span = 1 }: SheetCell): string[] {
  // Unlike the text 1.234, the number cannot mean thousands.
  return [isNumber && isAmbiguous(text) ? `${text}0` : text, ...Array(span - 1).fill("")];
}
