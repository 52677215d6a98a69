import { isSpanningHead, ownersOf, spanAlign, spanOf } from "../../document/tables/spans.ts";
import type { Block, Cell, Row, Table } from "../../document/tree.ts";
import { findAll } from "../../document/walk.ts";
import { typstArray } from "../../formats/typst.ts";
import { decimalPadding, keyColumns, lineCount, widestRows } from "../columns.ts";
import { asOneLine } from "../nodes.ts";
import { measuredText } from "../text.ts";

const ALIGNMENTS = { left: "left", center: "center", right: "right", number: "right" };
/** The characters in a line of a table, and about two fifths of a page of such lines. */
const [LINE, MOST_LINES_KEPT_WHOLE] = [95, 22];

/** Those of data-table in fit.typ, after its place. */
export function tableArguments(table: Table, write: (cell: Block[]) => string): string {
  const { columns, head, rows } = table;
  const padding = decimalPadding(table);
  function cells(some: Row[]): string[] {
    const written = new Map<Cell, string>();
    return ownersOf(some).flatMap((owners, down) =>
      owners.map((cell, across) => {
        if (written.has(cell)) return some[down].cells.includes(cell) ? (written.get(cell) as string) : "none";
        const hidden = some === rows && padding[down][across];
        const body = write(cell.content) + (hidden ? ` + hide("${hidden}")` : "");
        const span = spanOf(cell);
        if (span.rows * span.columns === 1) return body;
        const isUnderlined = some === head && isSpanningHead(head, down, cell);
        const joined = `(body: ${body}, first: ${across}, columns: ${span.columns}, rows: ${span.rows}, align: ${spanAlign(cell, some === head) ?? "auto"}, underlined: ${isUnderlined})`;
        written.set(cell, joined);
        return joined;
      }),
    );
  }
  const specifications = columns.map(
    ({ align = "left", width }, column) =>
      `(align: ${ALIGNMENTS[align]}, share: ${width ?? "none"}, widest: ${typstArray(widestRows(table, column))})`,
  );
  const facts = [mayBreakOverPages(table), hasShortRows(table), keyColumns(table)];
  const ruled = rows.flatMap(({ isRuled }, at) => (isRuled ? at : []));
  const arrays = [specifications, cells(head), cells(rows), ruled].map(typstArray);
  return [...facts, ...arrays, table.notes ? write(table.notes) : "none"].join(", ");
}

/** Keeping a long block whole could leave half a page empty. */
export function mayBreakOverPages(block: Block): boolean {
  if (block.type === "table") {
    const noteLines = (block.notes?.length ?? 0) + measuredText(block.notes ?? []).length / LINE;
    return lineCount(block, LINE) + noteLines > MOST_LINES_KEPT_WHOLE || !hasOnlyText(block);
  }
  return block.type !== "codeBlock" || block.text.split("\n").length > MOST_LINES_KEPT_WHOLE;
}

/** A row that could be taller than a page must be allowed to break. */
function hasShortRows({ rows }: Table): boolean {
  const isShort = ({ content }: Cell): boolean => {
    const text = measuredText(content);
    return (
      asOneLine(content) !== undefined && text.length < 3 * LINE && text.split("\n").length < MOST_LINES_KEPT_WHOLE
    );
  };
  return rows.every(({ cells }) =>
    cells.every((cell) => isShort(cell) && spanOf(cell).rows < MOST_LINES_KEPT_WHOLE / 4),
  );
}

/** The height of anything else cannot be told from its characters. */
function hasOnlyText(table: Table): boolean {
  return (
    findAll([table], "image").length === 0 &&
    table.rows.every(({ cells }) => cells.every(({ content }) => asOneLine(content)))
  );
}
