import { plainText } from "../nodes.ts";
import type { Cell, Table } from "../tree.ts";

// The group is what follows the whole part.
const NUMERIC = /^(?:[<>≤≥]?\s?[-+−]?\d[\d,]*)((?:\.\d+)?(?:\s×\s10−?\d+|e[-+]?\d+)?%?)$/;
const PLACEHOLDER = /^(|[-–—…]|−?∞|NaN)$/;

/** What follows the whole part of the number in a cell. Undefined if it holds no number. */
export function tailOf(cell: Cell | undefined): string | undefined {
  return NUMERIC.exec(plainText(cell?.content ?? []))?.[1];
}

/** Marks the columns of numbers, which align on the decimal point unless the author centres them. */
export function withNumberColumns(table: Table): Table {
  const columns = table.columns.map((column, index): Table["columns"][number] => {
    const isPlaceholder = (cell?: Cell): boolean => PLACEHOLDER.test(plainText(cell?.content ?? []));
    const cells = table.rows.map((row) => row.cells[index]);
    const isNumeric =
      cells.every((cell) => tailOf(cell) !== undefined || isPlaceholder(cell)) && !cells.every(isPlaceholder);
    return isNumeric && column.align !== "center" ? { ...column, align: "number" } : column;
  });
  return { ...table, columns };
}
