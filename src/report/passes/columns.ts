import { plainText } from "../nodes.ts";
import type { Cell, Table } from "../tree.ts";

// The group is what follows the whole part.
const NUMERIC = /^(?:[<>≤≥]?\s?[-+−]?\d[\d,]*)((?:\.\d+)?(?:\s×\s10−?\d+|e[-+]?\d+)?%?)$/;
const PLACEHOLDER = /^(|[-–—…]|−?∞|NaN)$/;

function textOf({ content }: Cell = { content: [] }): string {
  const [first, second] = content.length === 1 && content[0].type === "plain" ? content[0].content : [];
  // A computed table has thousands of cells that are one piece of text.
  return first?.type === "text" && !second ? first.text : plainText(content);
}

/** What follows the whole part of the number in a cell. Undefined if it holds no number. */
export function tailOf(cell: Cell | undefined): string | undefined {
  return NUMERIC.exec(textOf(cell))?.[1];
}

/** Marks the columns of numbers, which align on the decimal point unless the author centres them. */
export function withNumberColumns(table: Table): Table {
  const columns = table.columns.map((column, index): Table["columns"][number] => {
    const texts = table.rows.map(({ cells }) => textOf(cells[index])).filter((text) => !PLACEHOLDER.test(text));
    const isNumeric = texts.length > 0 && texts.every((text) => NUMERIC.test(text));
    return isNumeric && column.align !== "center" ? { ...column, align: "number" } : column;
  });
  return { ...table, columns };
}
