import type { Block, Row, Table } from "../../document/tree.ts";
import { typstArray } from "../../formats/typst.ts";
import { decimalPadding, keyColumns, lineCount, widestRows } from "../columns.ts";
import { measuredText } from "../text.ts";

const ALIGNMENTS = { left: "left", center: "center", right: "right", number: "right" };
/** The characters in a line of a table, and about two fifths of a page of such lines. */
const [LINE, MOST_LINES_KEPT_WHOLE] = [95, 22];

/** Those of data-table in fit.typ, after its place. */
export function tableArguments(table: Table, write: (cell: Block[]) => string): string {
  const { columns, head, rows } = table;
  const padding = decimalPadding(table);
  const cells = (some: Row[]): string[] =>
    some.flatMap((row, down) =>
      row.cells.map(({ content }, across) => {
        const hidden = some === rows && padding[down][across];
        return write(content) + (hidden ? ` + hide("${hidden}")` : "");
      }),
    );
  const specifications = columns.map(
    ({ align = "left", width }, column) =>
      `(align: ${ALIGNMENTS[align]}, share: ${width ?? "none"}, widest: ${typstArray(widestRows(table, column))})`,
  );
  const facts = [mayBreakOverPages(table), hasShortRows(table), keyColumns(table)];
  return [...facts, ...[specifications, cells(head), cells(rows)].map(typstArray)].join(", ");
}

/** Keeping a long block whole could leave half a page empty. */
export function mayBreakOverPages(block: Block): boolean {
  if (block.type === "table") return lineCount(block, LINE) > MOST_LINES_KEPT_WHOLE;
  return block.type !== "codeBlock" || block.text.split("\n").length > MOST_LINES_KEPT_WHOLE;
}

/** A row that could be taller than a page must be allowed to break. */
function hasShortRows({ rows }: Table): boolean {
  return rows.every(({ cells }) => cells.every(({ content }) => measuredText(content).length < 3 * LINE));
}
