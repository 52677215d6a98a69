import { type Place, type Problem, throwIfAny } from "../core/errors.ts";
import { findColumn, readRecords } from "../csv/csv.ts";

const NUMBER = /^([<>]?)([-+]?(?=\.?\d)\d*(?:\.(\d*))?)(?:(?:e|[×x]10\^)([-+]?\d+))?%?[*†]*$/i;
const BLANK = /^([-–—.]*|n\/?a)$/i;

export interface PrintedCell {
  /** The row's values in the key columns. */
  row: string[];
  column: string;
  text: string;
  /** The values that would be printed this way. */
  low: number;
  high: number;
  place: Place;
}

/** Reads a table whose digits are as the paper printed them. */
export function readPrintedTable(bytes: Uint8Array, file: string, keys: string[]): PrintedCell[] {
  const { header, records, decimalComma } = readRecords(bytes, file);
  const keyColumns = keys.map((key) => findColumn(header, key, file));
  const isRemarks = header.map((_, index) => records.every(({ cells }) => !/\p{Nd}/u.test(cells[index] ?? "")));
  const problems: Problem[] = [];

  const withPoint = (text: string): string => (decimalComma ? text.replace(/^([^a-z]*\d),(\d)/i, "$1.$2") : text);
  const seen = new Set<string>();
  const cells = records.flatMap(({ line, cells: texts }) => {
    const row = keyColumns.map((column) => withPoint(texts[column] ?? ""));
    if (seen.has(cellId(row, ""))) {
      const remedy = 'Remove it, or add to "keys" a column that tells the two apart.';
      problems.push({ place: { file, line }, cause: `The row ${row.join(", ")} is repeated.`, remedy });
    }
    seen.add(cellId(row, ""));
    return header.flatMap((column, index) => {
      const text = withPoint(texts[index] ?? "");
      if (keyColumns.includes(index) || isRemarks[index] || BLANK.test(text)) return [];
      const place = { file, line, column: index + 1 };
      const interval = roundingInterval(text);
      if (interval) return { row, column, text, ...interval, place };
      const remedy = "Write it like 0.120, 5.37e3 or <0.001, or leave the cell empty.";
      problems.push({ place, cause: `"${text}" in column ${column} is not a printed number.`, remedy });
      return [];
    });
  });
  if (problems.length === 0 && cells.length === 0) problems.push({ place: { file }, cause: "It holds no numbers." });
  throwIfAny(problems);
  return cells;
}

/** Identifies a cell whatever the letter case, and whether a key is written 0.5 or 0.50. */
export function cellId(row: unknown[], column: string): string {
  const canonical = (key: unknown): string =>
    String(key !== "" && Number.isFinite(Number(key)) ? Number(key) : key).toLowerCase();
  return JSON.stringify([...row, column].map(canonical));
}

function roundingInterval(text: string): { low: number; high: number } | undefined {
  const match = NUMBER.exec(text.replaceAll("−", "-").replace(/\s/g, ""));
  if (!match) return undefined;
  const [, bound, digits, decimals = "", exponent = "0"] = match;
  const value = Number(`${digits}e${exponent}`);
  if (bound) return { low: bound === "<" ? -Infinity : value, high: bound === ">" ? Infinity : value };
  // A hair over half the last place, so that a tie may round either way.
  const half = Number(`5.000000001e${Number(exponent) - decimals.length - 1}`);
  return { low: value - half, high: value + half };
}
