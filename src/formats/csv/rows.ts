import { UserError } from "../../core/errors.ts";
import type { Row } from "../../core/types.ts";
import { countMarks, tableMark } from "../numbers/decimal-mark.ts";
import type { DecimalMark } from "../numbers/number.ts";
import {
  type CellValue,
  type ColumnContext,
  mixedValues,
  plainNumber,
  readColumn,
  textValues,
  withDigitsKept,
} from "./column.ts";
import { type GatheredColumn, gather } from "./gather.ts";
import { type DelimitedText, openDelimited } from "./grid.ts";
import { headerRow } from "./header.ts";
import { columnNames, findColumn } from "./records.ts";
import { type GridRow, quotedCells, splitSample } from "./split.ts";

export interface RowOptions {
  /** Columns to keep as text, whatever they hold. */
  text?: string[];
  /** For a table that is only shown or quoted: it may have totals, and text such as <0.001 among its numbers. */
  mixed?: boolean;
  /** For a `mixed` table that nothing computes with: a number that could be read in two ways stays text. */
  shown?: boolean;
  /** The columns in which a number that a script has formatted stays text. */
  keepsDigits?(name: string): boolean;
}

const TOTAL = /^\s*(?:(?:grand )?totals?|sum|all):?\s*$/i;

/** A CSV or TSV file as people save it, as one object a record: of the columns that are named, or else of all. */
export function readRows(bytes: Uint8Array, file: string, wanted?: string[], options: RowOptions = {}): Row[] {
  const { names, columns, count } = readColumns(bytes, file, wanted, options);
  // Copies of one parsed object share its compact layout, which halves the memory of a long table.
  const blank: Row = JSON.parse(JSON.stringify(Object.fromEntries(names.map((name) => [name, null]))));
  const rows = new Array<Row>(count);
  for (let index = 0; index < count; index++) {
    rows[index] = { ...blank };
    for (let at = 0; at < names.length; at++) rows[index][names[at]] = columns[at][index];
  }
  return rows;
}

function readColumns(
  bytes: Uint8Array,
  file: string,
  wanted: string[] | undefined,
  { text = [], mixed, shown = false, keepsDigits }: RowOptions,
): { names: string[]; columns: CellValue[][]; count: number } {
  const source = openDelimited(bytes, file);
  const head = headerRow(source, file);
  const header = columnNames(head);
  const indexOf = (name: string): number => findColumn(header, name, file);
  const indices = (wanted ?? header).map(indexOf);
  const asText = text.map(indexOf);
  const records = sampleRecords(source.sample, source.separator, head);
  const contexts = columnContexts(source, head, usualMark(records.flat(), source));
  const seemsPlain = (index: number): boolean =>
    contexts[index].usualMark === "." &&
    !asText.includes(index) &&
    !keepsDigits &&
    records.every((cells) => plainNumber(cells[index] ?? "") !== undefined) &&
    records.some((cells) => cells[index]);
  const empty = indices.map(
    (index): GatheredColumn => (seemsPlain(index) ? { index, numbers: [] } : { index, cells: [] }),
  );
  const { columns, lines, last } = gather(source, head, empty, file);

  function valuesOf(column: GatheredColumn): CellValue[] {
    if ("numbers" in column) return column.numbers;
    const { index, cells } = column;
    const alike = (asText.includes(index) ? textValues : readColumn)(cells, contexts[index]);
    const values = mixed && !Array.isArray(alike) ? mixedValues(cells, contexts[index], shown) : alike;
    if (Array.isArray(values))
      return keepsDigits?.(header[index]) ? withDigitsKept(cells, values, contexts[index]) : values;
    const asWritten = ` To read the column as text: rows(columns, { text: ["${header[index]}"] })`;
    throw new UserError({
      place: { file, line: lines[values.row] },
      cause: `"${cells[values.row]}" in column "${header[index]}" ${values.cause}.`,
      remedy: values.remedy + (mixed ? "" : asWritten),
    });
  }

  // A spreadsheet writes empty columns beside the table.
  const kept = columns.filter(
    (column) => wanted || head.cells[column.index] || "numbers" in column || column.cells.some(Boolean),
  );
  const values = kept.map(valuesOf);
  const label = last.findIndex((cell) => cell.trim());
  if (TOTAL.test(last[label] ?? "") && !mixed && !asText.includes(label) && values.some(endsWithItsSum)) {
    const remedy = `Remove it, or to read it as a record: rows(columns, { text: ["${header[label]}"] })`;
    throw new UserError({ place: { file, line: lines.at(-1) }, cause: "The last row holds totals.", remedy });
  }
  return { names: wanted ?? kept.map(({ index }) => header[index]), columns: values, count: lines.length };
}

function endsWithItsSum(values: CellValue[]): boolean {
  const sum = values.slice(0, -1).reduce<number>((total, value) => total + (Number(value) || 0), 0);
  const end = values.at(-1);
  // The parts may have been rounded after they were added.
  return values.length > 1 && typeof end === "number" && Math.abs(end - sum) <= 0.01 * Math.abs(sum);
}

function sampleRecords(sample: string, separator: string, head: GridRow): string[][] {
  return splitSample(sample, separator).flatMap(({ line, cells }) => (line > head.line ? [cells] : []));
}

/** The decimal mark of the columns that show none themselves; undefined if the file leaves it open. */
function usualMark(cells: string[], { separator, sample }: DelimitedText): DecimalMark | undefined {
  if (separator === ",") return ".";
  const counts = countMarks(cells);
  // R's write.csv2 quotes the header, and always writes decimal commas.
  if (separator === ";" && counts.points === 0 && /^"[^"]*"(?:;"[^"]*")*\r?\n/.test(sample)) return ",";
  // Data that are misread go unnoticed, so a majority is not enough.
  return counts.points > 0 && counts.commas > 0 ? undefined : tableMark(counts, separator);
}

function columnContexts(
  { sample, separator }: DelimitedText,
  head: GridRow,
  mark: DecimalMark | undefined,
): ColumnContext[] {
  // A doubled quotation mark at the start of each quoted cell survives the parsing.
  const marked = sampleRecords(sample.replace(quotedCells(separator), '"""$1"'), separator, head);
  return head.cells.map((_, column) => ({
    usualMark: mark,
    isQuoted: marked.every((cells) => /^(?:"|NA$)/.test(cells[column] ?? "")),
  }));
}
