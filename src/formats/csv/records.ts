import { UserError } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import { checkWidth, type DelimitedText } from "./grid.ts";
import { type GridRow, splitFile } from "./split.ts";

/** Visits every record below the header, with its cells untrimmed. A row of empty cells is a record too. */
export function visitRecords(source: DelimitedText, head: GridRow, file: string, visit: (row: GridRow) => void): void {
  const isWide = head.cells.length > 1;
  splitFile(withoutEmptyEnd(source, head, file), source.separator, file, (row) => {
    if (row.line <= head.line) return;
    if (isWide && row.cells.length === 1) {
      const text = row.cells[0].trim();
      if (text === "" || text.startsWith("#")) return;
      throw new UserError({
        place: { file, line: row.line },
        cause: `This row has one cell, "${text.slice(0, 60)}", but the header has ${head.cells.length}.`,
        remedy: "Remove it if it is a note, or else give it a cell for each column.",
      });
    }
    checkWidth(row, head, file);
    visit(row);
  });
}

/** Rows of empty cells at the end are records if R wrote them, and were only formatted if a spreadsheet did. */
function withoutEmptyEnd({ text, separator, isFromExcel }: DelimitedText, head: GridRow, file: string): string {
  let last = text.length - 1;
  while (last >= 0 && (text[last] === separator || text[last].trim() === "")) last--;
  const end = text.indexOf("\n", last);
  const kept = text.slice(0, end < 0 ? undefined : end).replace(/\r$/, "");
  const rest = end < 0 ? "" : text.slice(end + 1);
  const isWide = head.cells.length > 1;
  const isFromR = /^"[^"]*"(?:."[^"]*")*\r?$/.test(text.split("\n", head.line)[head.line - 1]);
  if (isWide ? separator === " " || !rest.includes(separator) : !isFromR || !rest.includes("\n")) return kept;
  if (isWide && isFromR) return text;
  // Only a spreadsheet writes columns that have no name beside the table.
  if (isFromExcel || (isWide && head.cells.at(-1) === "")) return kept;
  throw new UserError({
    place: { file, line: kept.split("\n").length + 1 },
    cause: "From here on the rows are empty. They could be records whose values are all missing.",
    remedy: "Remove them, or write NA in their cells.",
  });
}

/** The name of each column: R's and pandas' unnamed first one is "column1". */
export function columnNames({ cells }: GridRow): string[] {
  return cells.map((name, column) => name || `column${column + 1}`);
}

/** The index of a column, whatever its letter case. */
export function findColumn(header: string[], name: string, file: string): number {
  const exact = header.indexOf(name);
  const index = exact >= 0 ? exact : header.findIndex((other) => other.toLowerCase() === name.toLowerCase());
  if (index < 0) {
    throw new UserError({ place: { file }, cause: `There is no column "${name}".`, remedy: suggest(name, header) });
  }
  if (header.lastIndexOf(header[index]) === index) return index;
  const remedy = "Rename one of them. If the header has several rows, as pandas may write, join them into one.";
  throw new UserError({ place: { file }, cause: `Two columns are named "${name}".`, remedy });
}
