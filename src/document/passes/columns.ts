import { plainText } from "../nodes.ts";
import { spanOf } from "../tables/spans.ts";
import type { Cell, Table } from "../tree.ts";

// The groups are the whole part and what follows it.
const NUMERIC = /^([<>≤≥]?\s?[-+−]?(?:\d[\d,\u202f]*|(?=\.\d)))((?:\.\d+)?(?:\s×\s10−?\d+|e[-+]?\d+)?%?)$/;
const PLACEHOLDER = /^(|[-–—…]|−?∞|NaN)$/;

function textOf({ content }: Cell = { content: [] }): string {
  const [first, second] = content.length === 1 && content[0].type === "plain" ? content[0].content : [];
  // A computed table has thousands of cells that are one piece of text.
  return first?.type === "text" && !second ? first.text : plainText(content);
}

/** The number in a cell, split after its whole part. */
export function splitAtPoint(cell: Cell | undefined): { whole: string; tail: string } | undefined {
  const [, whole, tail] = NUMERIC.exec(textOf(cell)) ?? [];
  return whole !== undefined ? { whole, tail } : undefined;
}

/** Marks the columns of numbers, which align on the decimal point unless the author centres them. */
export function withNumberColumns(table: Table): Table {
  const columns = table.columns.map((column, index): Table["columns"][number] => {
    const own = table.rows.map(({ cells }) => cells[index]).filter((cell) => spanOf(cell).columns === 1);
    const texts = own.map(textOf).filter((text) => !PLACEHOLDER.test(text));
    const isNumeric = texts.length > 0 && texts.every((text) => NUMERIC.test(text));
    return isNumeric && column.align !== "center" ? { ...column, align: "number" } : column;
  });
  return { ...table, columns };
}
