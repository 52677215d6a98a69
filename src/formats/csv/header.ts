// Which row is the header. To pass over a true header loses a record, so a row is a title only on good evidence.
import { UserError } from "../../core/errors.ts";
import { findHeader } from "../numbers/header.ts";
import { parseNumber } from "../numbers/number.ts";
import type { DelimitedText } from "./grid.ts";
import { type GridRow, splitSample } from "./split.ts";

export const COMMENT = /^#/;

/** The header, with an empty name for a column that has none. */
export function headerRow({ sample, separator }: DelimitedText, file: string): GridRow {
  const rows = splitSample(sample, separator);
  if (rows.length === 0) {
    throw new UserError({ place: { file }, cause: "The file is empty.", remedy: "Begin with a row of column names." });
  }
  if (hasRowNames(rows, sample, separator)) return { line: rows[0].line, cells: ["", ...rows[0].cells] };
  const [head, ...body] = rows.slice(countTitles(rows, file));
  if (looksLikeRecord(head, body)) {
    throw new UserError({
      place: { file, line: head.line },
      cause: "The table starts with numbers, not with a header.",
      remedy: "Begin with a row of column names, each with a letter in it.",
    });
  }
  return head;
}

/** R's write.table leaves the column of row names out of the header. */
function hasRowNames([head, ...body]: GridRow[], sample: string, separator: string): boolean {
  const width = head.cells.length;
  if (!body.every(({ cells }) => cells.length === width + 1) || !body.some(({ cells }) => cells[width])) return false;
  if (namesNumbers(body[0], body.slice(1))) return false;
  const isQuoted = /^".*\n"/.test(sample.replaceAll("\r", ""));
  // Without R's quotation marks, the extra cell may be half of a decimal comma, and a lone name may be a title.
  return isQuoted || (separator !== "," && width > 1);
}

function countTitles(rows: GridRow[], file: string): number {
  const { main, width } = findHeader(rows, COMMENT);
  if (main === 0 || namesNumbers(rows[main], rows.slice(main + 1))) return main;
  // Nothing marks that row as a header, so the one above it is, if it is as wide and names several columns.
  const above = rows[main - 1];
  const fits = above.cells.length >= width;
  const hasNumbers = numbersOf(rows[main]).length > 0;
  if (fits && (above.cells.filter(Boolean).length > 1 || (width === 1 && hasNumbers))) return main - 1;
  const mayBeName = fits && /^[^\s#]+$/.test(above.cells[0]) && above.line + 1 === rows[main].line;
  if (!mayBeName || hasNumbers) return main;
  throw new UserError({
    place: { file, line: above.line },
    cause: `"${above.cells[0]}" could be a title, or a header that names one column.`,
    remedy: "Remove the line, or name every column.",
  });
}

/** Whether a row has no number of its own, but a word over some column of numbers. */
function namesNumbers(head: GridRow, body: GridRow[]): boolean {
  const isOverNumbers = (name: string, column: number): boolean =>
    !/^(?:|NA|NaN)$/i.test(name) && body.some(({ cells }) => isNumber(cells[column]));
  return numbersOf(head).length === 0 && head.cells.some(isOverNumbers);
}

/** Whether a first row has a number over every column of numbers, other than years or a scale of doses. */
function looksLikeRecord(head: GridRow, body: GridRow[]): boolean {
  const numbers = numbersOf(head);
  if (numbers.length === head.cells.length) return true;
  // pandas numbers the columns that have no names, and leaves the index's name empty.
  if (numbers.length === 0 || head.cells[0] === "") return false;
  const isNamed = (name: string, column: number): boolean =>
    !/^(?:|NA)$/.test(name) && !isNumber(name) && body.some(({ cells }) => isNumber(cells[column]));
  if (head.cells.some(isNamed)) return false;
  const isWhole = (values: number[]): boolean => values.every(Number.isInteger);
  const areYears = (values: number[]): boolean => isWhole(values) && values.every((x) => x >= 1800 && x <= 2200);
  const isScale = (values: number[]): boolean =>
    values.length > 1 &&
    isWhole(values) === isWhole(numbers) &&
    values.every((x, at) => at === 0 || x > values[at - 1]);
  const setsItApart = (test: (values: number[]) => boolean): boolean =>
    test(numbers) && 2 * body.filter((row) => test(numbersOf(row))).length < body.length;
  return !setsItApart(areYears) && !setsItApart(isScale);
}

function isNumber(cell: string = ""): boolean {
  return parseNumber(cell) !== undefined;
}

function numbersOf({ cells }: GridRow): number[] {
  return cells.flatMap((cell) => parseNumber(cell) ?? []);
}
