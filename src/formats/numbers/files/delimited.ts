// CSV and its kin, as programs write them and as they are copied from a page.
import { countLines } from "../../../core/text.ts";
import { openDelimited } from "../../csv/grid.ts";
import { splitFile, splitSample } from "../../csv/split.ts";
import type { Fragment, Layout, Table } from "../blocks.ts";
import { isBracketed, kindOf } from "../cell.ts";
import { endOfRows } from "../parts.ts";
import { toTables } from "../table/table.ts";
import type { Origin } from "./origin.ts";

/** A longer file comes as several tables, each under the first line, so that memory holds one at a time. */
const MOST_CHARACTERS = 1e6;
const SAMPLE_LINES = 40;

export function* delimitedBlocks(source: string, origin: Origin): Generator<Table> {
  // esttab writes ="0.50", so that a spreadsheet keeps the digits.
  const text = source.includes('="') ? source.replace(/(?<=^|[,;\t])="/gm, '"') : source;
  const opened = openDelimited(Buffer.from(text.slice(0, MOST_CHARACTERS)), origin.file);
  const separator = hasTabs(opened.sample.split("\n")) && !opened.sample.includes('"') ? "\t" : opened.separator;
  let header: Fragment[] | undefined;
  for (let [start, first] = [0, 0]; start < text.length; ) {
    const part = text.slice(start, endOfRows(text, start, MOST_CHARACTERS));
    const rows: Layout["rows"] = header ? [header] : [];
    splitFile(
      separator === " " ? part.replace(/ +/g, " ").replace(/^ | $/gm, "") : part,
      separator,
      origin.file,
      ({ line, cells }) => {
        const position = origin.positionOf(first + line - 1);
        rows.push(cells.map((cell) => ({ text: cell.trim().replace(/\s*\n\s*/g, " "), position })));
      },
    );
    header ??= rows.find((row) => row.length > 1);
    yield* toTables({ rows: separator === "," ? rows : withLostCells(rows), separator }, origin.file, origin.role);
    start += part.length;
    first += countLines(part);
  }
}

/** Copying a table drops the empty cell at the start of a line, and R leaves it out of a header. */
function withLostCells(rows: Layout["rows"]): Layout["rows"] {
  const widths = rows
    .filter((row) => row.length > 1 && row[0].text && !isBracketed(row[0].text))
    .map(({ length }) => length);
  const width = widths.toSorted((a, b) => a - b)[widths.length >> 1];
  const firstResults = rows.findIndex(
    (row) => row.length === width && row.some(({ text }) => kindOf(text) === "numbers"),
  );
  return rows.map((row, at) => {
    const isHeader =
      at < firstResults && (row.length > 1 || at === firstResults - 1) && rows[firstResults][width - 1].text !== "";
    const lacksOne = row.length === width - 1 && row[0].text !== "" && (isHeader || isBracketed(row[0].text));
    return lacksOne ? [{ text: "", position: row[0].position }, ...row] : row;
  });
}

/** Whether most of them do. The commas in their numbers may be more regular than that. */
function hasTabs(lines: string[]): boolean {
  return 2 * lines.filter((line) => /\S\t|^\t.*\t/.test(line)).length > lines.filter((line) => line.trim()).length;
}

/** Whether a file that may be any text is one table with tabs, commas or semicolons between its cells. */
export function isDelimited(text: string): boolean {
  const lines = text
    .slice(0, 1e5)
    .split("\n", SAMPLE_LINES)
    .filter((line) => line.trim());
  const sample = lines.join("\n");
  if (/\\begin\{|<table|^[\s|:-]*-[\s|:-]*\|[\s|:-]*$/im.test(sample)) return false;
  if (hasTabs(lines)) return true;
  if (/\S {2,}\S/.test(sample)) return false;
  return [",", ";"].some((separator) => {
    const rows = splitSample(sample.replaceAll('="', '"'), separator).filter(({ cells }) => cells.length > 1);
    const isUnspaced = rows.length > 0 && rows[0].cells.every((cell) => !/\d\S* \S*\d[.,]\d|\(\d[^)]*$/.test(cell));
    const hasNumber = rows.some(({ cells }) => cells.slice(1).some((cell) => kindOf(cell) === "numbers"));
    return (
      isUnspaced &&
      hasNumber &&
      rows.length > 0.7 * lines.length &&
      rows.slice(0, 3).some(({ cells }) => cells.slice(1).every((cell) => !/^\d{3}\b/.test(cell)))
    );
  });
}
