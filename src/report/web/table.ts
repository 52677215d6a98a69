import { type Html, html } from "../html.ts";
import { plainText } from "../nodes.ts";
import { tailOf } from "../passes/columns.ts";
import type { Cell, Row, Table } from "../tree.ts";
import type { Writer } from "./writer.ts";

/** A table with this many columns has no room to spare, and would wrap its text a word to a line. */
const MANY_COLUMNS = 8;
const LONGEST_UNWRAPPED = 40;

/** A table in a box of its own, which scrolls when it is too wide. */
export function writeTable(writer: Writer, table: Table): Html {
  const { columns, head, rows } = table;
  const longestTails = columns.map(({ align }, column) => {
    const tails = align === "number" ? rows.map(({ cells }) => tailOf(cells[column]) ?? "") : [];
    return tails.reduce((longest, tail) => (tail.length > longest.length ? tail : longest), "");
  });

  function writeCell(cell: Cell, column: number, isHead: boolean): Html {
    const align = columns[column]?.align;
    const isCrowded = !isHead && align !== "number" && columns.length >= MANY_COLUMNS;
    const wrapping = isCrowded && (plainText(cell.content).length > LONGEST_UNWRAPPED ? "long" : "short");
    const attributes = writer.attributes(cell, align !== "left" && align, wrapping);
    const content = writer.write(cell.content);
    if (isHead) return content.text ? html`<th scope="col"${attributes}>${content}</th>` : html`<td></td>`;
    if (cell.isHeader) return html`<th scope="row"${attributes}>${content}</th>`;
    // The stylesheet adds the missing digits invisibly, which aligns the decimal points.
    const padding = longestTails[column]?.slice(tailOf(cell)?.length ?? Infinity);
    return html`<td${attributes}${padding && html` data-pad="${padding}"`}>${content}</td>`;
  }

  const writeRows = (part: Row[], isHead: boolean): Html[] =>
    part.map(
      (row) => html`<tr${writer.attributes(row)}>${row.cells.map((cell, at) => writeCell(cell, at, isHead))}</tr>\n`,
    );
  const widths = columns.map(
    ({ width }) => html`<col${width ? html` style="width:${Math.round(width * 100)}%"` : ""}>`,
  );
  const sizes = columns.some(({ width }) => width) && html`<colgroup>${widths}</colgroup>`;
  const header = head.length > 0 && html`<thead>${writeRows(head, true)}</thead>`;
  return html`<div class="scroll" tabindex="0"><table${writer.attributes(table)}>\n${sizes}${header}<tbody>\n${writeRows(rows, false)}</tbody></table></div>\n`;
}
