import type { Column, Table } from "../core/types.ts";
import { formatNumber } from "./format.ts";
import { type Content, type Html, html, plainText, raw } from "./html.ts";

const TABLE_DIGITS = 4;
// The second group is what follows the whole part.
const NUMERIC = /^([<>≤≥]?\s?[-+−]?\d[\d,]*)((?:\.\d+)?(?:\s×\s10−?\d+|e[-+]?\d+)?%?)$/;
const PLACEHOLDER = /^(|[-–—]|−?∞|NaN)$/;

export interface Grid {
  head: Html[];
  rows: Html[][];
  align?: (string | undefined)[];
}

/** A table in a box of its own, which scrolls when it is too wide. Columns of numbers align on the decimal point. */
export function renderGrid({ head, rows, align = [] }: Grid): Html {
  const texts = rows.map((row) => row.map(plainText));
  const tails = texts.map((row) => row.map((text) => NUMERIC.exec(text)?.[2]));
  const longestTails = head.map((_, column) => {
    const isNumeric =
      tails.some((row) => row[column] !== undefined) &&
      texts.every((row, index) => tails[index][column] !== undefined || PLACEHOLDER.test(row[column]));
    if (!isNumeric || align[column] === "center") return undefined;
    return tails.reduce((longest, { [column]: tail = "" }) => (tail.length > longest.length ? tail : longest), "");
  });
  const classes = head.map((_, column) => {
    const name = longestTails[column] === undefined ? align[column] : "number";
    return name && html` class="${name}"`;
  });
  const cell = (content: Html, row: number, column: number): Html => {
    // The stylesheet adds the missing digits invisibly.
    const padding = longestTails[column]?.slice(tails[row][column]?.length ?? Infinity);
    return html`<td${classes[column]}${padding && html` data-pad="${padding}"`}>${content}</td>`;
  };
  const heading = (content: Html, column: number): Html =>
    content.text ? html`<th scope="col"${classes[column]}>${content}</th>` : html`<td></td>`;
  const body = rows.map((cells, row) => html`<tr>${cells.map((content, column) => cell(content, row, column))}</tr>\n`);
  return html`<div class="scroll" tabindex="0"><table>\n<thead><tr>${head.map(heading)}</tr></thead>\n<tbody>\n${body}</tbody></table></div>`;
}

/** A table of computed values. `markdown` renders headings, and the cells of the columns that ask for it. */
export function renderTable({ rows, columns }: Table, markdown: (text: string) => Html): Html {
  const shown: Column[] = columns ?? [...new Set(rows.flatMap(Object.keys))].map((key) => ({ key }));
  const show = (value: unknown, column: Column): Content => {
    if (typeof value === "number") return formatNumber(value, column.format, TABLE_DIGITS);
    if (typeof value === "boolean") return value ? "yes" : "no";
    if (typeof value === "string") return column.markdown ? markdown(value) : value;
    return value === null || value === undefined ? raw("–") : JSON.stringify(value);
  };
  return renderGrid({
    head: shown.map(({ key, label }) => (label === undefined ? html`${key}` : markdown(label))),
    rows: rows.map((row) => shown.map((column) => html`${show(Reflect.get(row, column.key), column)}`)),
  });
}
