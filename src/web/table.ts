import { plainText } from "../document/nodes.ts";
import { splitAtPoint } from "../document/passes/columns.ts";
import { isCovered, spanAlign, spanOf } from "../document/tables/spans.ts";
import type { Cell, Row, Table } from "../document/tree.ts";
import { type Html, html } from "../formats/html.ts";
import type { Writer } from "./writer.ts";

/** A table with this many columns has no room to spare, and would wrap its text a word to a line. */
const MANY_COLUMNS = 8;
const LONGEST_UNWRAPPED = 40;

/** A table in a box of its own, which scrolls when it is too wide. */
export function writeTable(writer: Writer, table: Table): Html {
  const { columns, head, rows } = table;
  const longest = columns.map(({ align }, column) => {
    const numbers = align === "number" ? rows.flatMap(({ cells }) => splitAtPoint(cells[column]) ?? []) : [];
    const longestOf = (part: "whole" | "tail"): string =>
      numbers.reduce((most, number) => (number[part].length > most.length ? number[part] : most), "");
    return {
      whole: longestOf("whole"),
      tail: longestOf("tail"),
      hasPowers: numbers.some(({ tail }) => tail.includes("×")),
    };
  });

  function writeCell(cell: Cell, column: number, isHead: boolean): Html {
    if (isCovered(cell)) return html``;
    const spans = spanOf(cell).columns > 1;
    const align = spanAlign(cell, isHead) ?? columns[column]?.align;
    const isCrowded = !isHead && !spans && align !== "number" && columns.length >= MANY_COLUMNS;
    const wrapping = isCrowded && (plainText(cell.content).length > LONGEST_UNWRAPPED ? "long" : "short");
    const { whole = "", tail = "", hasPowers } = longest[column] ?? {};
    const attributes = writer.attributes(cell, align !== "left" && align, wrapping, hasPowers && "powers");
    const content = writer.write(cell.content);
    if (isHead)
      return content.text
        ? html`<th scope="col"${attributes}>${content}</th>`
        : html`<td${writer.attributes(cell)}></td>`;
    if (cell.isHeader) return html`<th scope="row"${attributes}>${content}</th>`;
    // The stylesheet adds the missing digits invisibly, which aligns the decimal points.
    // A power of ten is not as wide as its digits, so a column that has one is aligned from the left.
    const number = spans ? undefined : splitAtPoint(cell);
    const padding =
      number && (hasPowers ? whole.slice(0, whole.length - number.whole.length) : tail.slice(number.tail.length));
    return html`<td${attributes}${padding && html` data-pad="${padding}"`}>${content}</td>`;
  }

  const writeRows = (part: Row[], isHead: boolean): Html[] =>
    part.map(
      (row) =>
        html`<tr${writer.attributes(row, row.isRuled && "ruled")}>${row.cells.map((cell, at) => writeCell(cell, at, isHead))}</tr>\n`,
    );
  const widths = columns.map(
    ({ width }) => html`<col${width ? html` style="width:${Math.round(width * 100)}%"` : ""}>`,
  );
  const sizes = columns.some(({ width }) => width) && html`<colgroup>${widths}</colgroup>`;
  const header = head.length > 0 && html`<thead>${writeRows(head, true)}</thead>`;
  const notes =
    table.notes &&
    html`<tfoot><tr><td colspan="${columns.length}"><div>${writer.write(table.notes)}</div></td></tr></tfoot>`;
  return html`<div class="scroll" tabindex="0"><table${writer.attributes(table)}>\n${sizes}${header}<tbody>\n${writeRows(rows, false)}</tbody>${notes}</table></div>\n`;
}
