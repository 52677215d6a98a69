import { UserError } from "../core/errors.ts";
import { NON_FINITE, spellNonFinite, toJson } from "../core/json.ts";
import { suggest } from "../core/suggest.ts";
import type { Row } from "../core/types.ts";
import { doubtfulMark, isMissing, parseNumber, usesDecimalMark } from "./cells.ts";
import { checkWidth, type GridRow, readGrid } from "./grid.ts";

export interface Records {
  header: string[];
  /** Cells are text as written, one for each name in the header. */
  records: GridRow[];
  decimalComma: boolean;
}

const FORMULA = /^\s*[=+\-@]|^[\t\r]/;
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;
// Leading zeros, or more digits than a double holds, would be lost in a number.
const IDENTIFIER = /^0\d+$|^\d{16,}$/;
// These would turn a column of numbers into text unnoticed: #DIV/0!, a dash, inf, (0.25), 0.25-, 1 200, full-width digits.
const NEARLY_NUMBER =
  /^(?:#.+[!?]|[-–.]|nan|-?inf(?:inity)?|\([\d.,]+\)|[\d.,]+-|-?\d{1,3}(?:[\s'’.,]\d{3})+(?:[.,]\d+)?|[０-９．]+)$/i;

/** CSV with a column for every key of any row. Text that a spreadsheet would run gets a leading apostrophe. */
export function toCsv(rows: object[]): string {
  const keys = new Set<string>();
  for (const row of rows) for (const key in row) keys.add(key);
  const header = [...keys];
  const lines = rows.map((row) => header.map((key) => csvCell((row as Row)[key])).join(","));
  return `${[header.map(csvCell).join(","), ...lines].join("\n")}\n`;
}

function csvCell(value: unknown): string {
  if (typeof value === "number") return String(spellNonFinite(value));
  if (value === null || value === undefined) return "";
  const text = typeof value === "object" ? toJson(value) : String(value);
  const runs = FORMULA.test(text) && parseNumber(text) === undefined && !NON_FINITE.has(text);
  const safe = runs ? `'${text}` : text;
  return NEEDS_QUOTES.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** A CSV or TSV file with a header, as people save it. Titles above the header and empty columns are dropped. */
export function readRecords(bytes: Uint8Array, file: string): Records {
  const { rows } = readGrid(bytes, file);
  const start = headerIndex(rows);
  const head = rows[start];
  if (!head || head.cells.every((cell) => parseNumber(cell) !== undefined)) {
    const cause = head ? "The table starts with numbers, not with a header." : "The file is empty.";
    throw new UserError({ place: { file, line: head?.line }, cause, remedy: "Begin with a row of column names." });
  }
  const body = rows.slice(start + 1);
  for (const row of body) checkWidth(row, head, file);
  const used = [...head.cells.keys()].filter((column) => head.cells[column] || body.some((row) => row.cells[column]));
  const header = used.map((column) => head.cells[column] || `column${column + 1}`);
  const repeated = header.find((name, index) => header.indexOf(name) !== index);
  if (repeated) {
    const place = { file, line: head.line };
    throw new UserError({ place, cause: `Two columns are named "${repeated}".`, remedy: "Rename one of them." });
  }
  const records = body.map(({ line, cells }) => ({ line, cells: used.map((column) => cells[column] ?? "") }));
  return { header, records, decimalComma: usesDecimalMark(records, ",") };
}

/** The first row that is neither a title nor a comment, which fill far fewer cells than the table does. */
function headerIndex(rows: GridRow[]): number {
  const filled = rows.slice(0, 50).map(({ cells }) => cells.filter(Boolean).length);
  const typical = filled.toSorted((a, b) => a - b)[filled.length >> 1];
  const isTitle = (count: number, index: number): boolean =>
    count < typical && (2 * count < typical || (count === 1 && rows[index].cells[0] !== ""));
  return filled.findIndex((count, index) => !isTitle(count, index) && !/^#\s/.test(rows[index].cells[0]));
}

/** As `readRecords`, as one object a row: of the columns that are named, or else of all. */
export function readRows(bytes: Uint8Array, file: string, wanted?: string[]): Row[] {
  const table = readRecords(bytes, file);
  const names = wanted ?? table.header;
  const columns = names.map((name) => columnValues(table, findColumn(table.header, name, file), file));
  return table.records.map((_, row) => Object.fromEntries(names.map((name, at) => [name, columns[at][row]])));
}

/** The index of a column, whatever its letter case. */
export function findColumn(header: string[], name: string, file: string): number {
  const exact = header.indexOf(name);
  const index = exact >= 0 ? exact : header.findIndex((other) => other.toLowerCase() === name.toLowerCase());
  if (index >= 0) return index;
  throw new UserError({ place: { file }, cause: `There is no column "${name}".`, remedy: suggest(name, header) });
}

function columnValues({ header, records, decimalComma }: Records, column: number, file: string): Row[string][] {
  const texts = records.map(({ cells }) => cells[column]);
  const numbers = texts.map((text) => {
    // Arithmetic would take null for 0, in silence.
    if (isMissing(text)) return Number.NaN;
    return IDENTIFIER.test(text) ? undefined : (parseNumber(text) ?? NON_FINITE.get(text));
  });
  if (!numbers.every((value) => value !== undefined)) {
    const odd = [...texts.keys()].filter((row) => numbers[row] === undefined);
    const hasNumbers = numbers.some(Number.isFinite);
    if (!hasNumbers || !odd.every((row) => NEARLY_NUMBER.test(texts[row]))) return texts.map((text) => text || null);
    throw new UserError({
      place: { file, line: records[odd[0]].line },
      cause: `"${texts[odd[0]]}" in column "${header[column]}" is not a plain number, as the others there are.`,
      remedy: "Write it like -1200.5, or as NA if it is unknown.",
    });
  }
  const doubtful = texts.findIndex((text) => doubtfulMark(text) === (decimalComma ? "." : ","));
  if (doubtful < 0) return numbers;
  const text = texts[doubtful];
  throw new UserError({
    place: { file, line: records[doubtful].line },
    cause: `"${text}" in column "${header[column]}" could mean ${text.replace(/[.,]/, "")} or ${numbers[doubtful]}.`,
    remedy: "Save the file with decimal points and without thousands separators.",
  });
}
