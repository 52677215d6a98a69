import { UserError } from "../../core/errors.ts";
import { decodeText } from "../../core/files.ts";
import { parseNumber } from "../numbers/number.ts";
import { type GridRow, keepFilled, splitFile, splitSample } from "./split.ts";

export type { GridRow };

export interface Grid {
  /** Those that are not blank, with their cells trimmed. */
  rows: GridRow[];
  /** Empty for the sheet of a workbook. */
  separator: string;
}

export interface DelimitedText {
  text: string;
  /** The first lines, from which the layout is judged. */
  sample: string;
  separator: string;
  /** Whether it starts with a byte order mark, as Excel's "CSV UTF-8" does. */
  isFromExcel?: boolean;
}

// The comma comes last and so loses ties: it also occurs inside numbers and names.
const SEPARATORS = ["\t", ";", "|", ","];
const SAMPLE_LINES = 200;
/** Just under the longest string that Node can hold. */
const MOST_BYTES = 500e6;

/** Delimited text as rows of text cells, whatever its separator and line endings. */
export function readGrid(bytes: Uint8Array, file: string): Grid {
  const { text, separator } = openDelimited(bytes, file);
  const rows: GridRow[] = [];
  splitFile(text, separator, file, (row) => keepFilled(rows, row));
  return { rows, separator };
}

export function openDelimited(bytes: Uint8Array, file: string): DelimitedText {
  if (bytes.length > MOST_BYTES) {
    const cause = `The file is over ${MOST_BYTES / 1e6} MB, the most that can be read as rows.`;
    throw new UserError({ place: { file }, cause, remedy: "Reduce it first in a script with outputs." });
  }
  const decoded = decodeText(bytes, file);
  // The CR of a CRLF is trimmed with its cell, which saves copying a large file.
  const text = /\r(?!\n)/.test(decoded) ? decoded.replace(/\r+\n|\r/g, "\n") : decoded;
  const sample = text.split("\n", SAMPLE_LINES).join("\n");
  if (isPaddedWithSpaces(sample)) return { text: unpadded(text), sample: unpadded(sample), separator: " " };
  return { text, sample, separator: findSeparator(sample), isFromExcel: bytes[0] === 0xef && bytes[1] === 0xbb };
}

/** Refuses a row that runs past its header, since its cells may have shifted into the wrong columns. */
export function checkWidth({ line, cells }: GridRow, header: GridRow, file: string): void {
  if (cells.length <= header.cells.length || !cells.slice(header.cells.length).some((cell) => cell.trim())) return;
  throw new UserError({
    place: { file, line },
    cause: `This row has ${cells.length} cells, but the header on line ${header.line} has ${header.cells.length}.`,
    remedy: "Name every column, and put quotation marks around any cell that contains the separator.",
  });
}

/** Columns lined up with spaces, as Fortran and C programs write them. */
function isPaddedWithSpaces(sample: string): boolean {
  return /\S {2,}\S/.test(sample) && !/["\t;|,]/.test(sample) && findSeparator(unpadded(sample)) === " ";
}

function unpadded(text: string): string {
  return text.replace(/ +/g, " ").replace(/^ | $/gm, "");
}

function findSeparator(sample: string): string {
  const [first = "", ...rest] = sample.trim().split(/\s*\n\s*/);
  if (isSpaceSeparated(first, rest)) return " ";
  // R's write.csv2 puts no semicolon in a single column, so the only commas are decimal.
  if (rest.every(isNumberOfR) && !/[\t;|,]/.test(first.replace(/^"[^"]*"$/, ""))) {
    return rest.some((line) => line.includes(",")) ? ";" : ",";
  }
  const scores = SEPARATORS.map((separator) => regularity(splitSample(sample, separator)));
  const best = Math.max(...scores);
  return best === 0 ? "," : SEPARATORS[scores.indexOf(best)];
}

/** As R's write.table writes a file: with quoted names, or else with nothing but numbers beside its row names. */
function isSpaceSeparated(first: string, rest: string[]): boolean {
  if (/^"[^"]*"(?: "[^"]*")*$/.test(first)) return [first, rest[0]].some((line) => /^"[^"]*" \S/.test(line));
  const width = first.split(" ").length;
  const isRow = (words: string[]): boolean =>
    [width, width + 1].includes(words.length) && words.slice(width > 2 ? 1 - width : -width).every(isNumberOfR);
  return width > 1 && !/[\t;|,]/.test(first) && rest.length > 0 && rest.every((line) => isRow(line.split(" ")));
}

function isNumberOfR(cell: string): boolean {
  return /^(?:NA|-?Inf|NaN|"")$/.test(cell) || parseNumber(cell) !== undefined;
}

/** How many rows share the commonest width above one. Papaparse's own guess is misled by a title. */
function regularity(rows: GridRow[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) if (cells.length > 1) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const [width, count] = [...counts].reduce((most, next) => (next[1] > most[1] ? next : most), [0, 0]);
  // R leaves the column of row names out of the header, which then still counts as regular.
  return count + (width > 2 && rows[0].cells.length === width - 1 ? 1 : 0);
}
