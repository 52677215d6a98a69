// The numbers of one printed row, each beside ours.
import type { CellSelector, Claim } from "../config/claim.ts";
import { UserError } from "../core/errors.ts";
import { isRecord } from "../core/result.ts";
import type { MatchedColumn } from "./columns.ts";
import { type KeyedRow, textOf } from "./keys.ts";
import { isSameName } from "./names.ts";
import { readCell } from "./printed/cell.ts";
import { isEmptyCell, type PrintedNumber } from "./printed/number.ts";
import { numbersInText, type Quantity, recomputedAs, unscaled } from "./quantity.ts";
import type { Recomputed } from "./recomputed.ts";

export interface Pair {
  row: Record<string, string>;
  /** The heading of its printed cell, or the path of its value. */
  heading: string;
  /** The heading again, followed by the field where a cell holds several numbers. */
  column: string;
  printed: PrintedNumber;
  corrected?: PrintedNumber;
  ours: Recomputed;
}

/** One number of a printed cell: what it stands for, and the values that our rows have for it. */
interface ExpectedNumber {
  quantity: Quantity;
  values: unknown[];
}

export function selects({ row, column }: CellSelector, cell: Pick<Pair, "row" | "heading">): boolean {
  const hasKey = ([key, value]: [string, string]): boolean =>
    Object.entries(cell.row).some(([name, label]) => isSameName(name, key) && isSameName(label, value));
  return (column === undefined || isSameName(column, cell.heading)) && Object.entries(row).every(hasKey);
}

export function pairCell(claim: Claim, row: KeyedRow, column: MatchedColumn): Pair[] {
  const { name: heading, mark, words } = column;
  const text = row.cells[column.index];
  if (isEmptyCell(text)) return [];
  const parts = expectedNumbers(row, column);
  const read = (cell: string): PrintedNumber[] => readCell(cell, { heading, mark, words, count: parts.length });
  const to = claim.corrected.find((cells) => selects(cells, { row: row.keys, heading }))?.to;
  const corrected = to ? read(to) : [];
  const isBracketed = parts.length === 1 && /^\([\d.,·]+\)$/.test(text);
  return read(text).map((printed, at) => {
    const ours = onlyValue(parts[at], printed, `The cell in row ${labelOf(row)}, column ${heading}`);
    if (isBracketed && ours.value < 0) {
      const remedy = "Write it with a minus if the brackets mean one, or else without them.";
      throw new UserError({ cause: `"${text}" in column ${heading} may be a negative number.`, remedy });
    }
    const name = parts.length > 1 ? `${heading}: ${parts[at].quantity.name}` : heading;
    return { row: row.keys, heading, column: name, printed, corrected: corrected[at], ours };
  });
}

/** Where single spaces do not show which cells of a row are empty, they are those for which we have no value. */
export function placeCells(row: KeyedRow, columns: MatchedColumn[], width: number): KeyedRow {
  const numbers = row.cells.slice(-width).filter(Boolean);
  if (numbers.length === width) return row;
  const isPresent = (value: unknown): boolean => value !== null && !Number.isNaN(value);
  const filled = columns.filter((column) => expectedNumbers(row, column)[0].values.some(isPresent));
  if (columns.length < width || filled.length !== numbers.length) {
    throw new UserError({
      cause: `The row ${labelOf(row)} fills ${numbers.length} of ${width} columns, and single spaces do not show which.`,
      remedy: "Type a dash for each empty cell.",
    });
  }
  const placed = new Map(filled.map(({ index }, at) => [index, numbers[at]]));
  return { ...row, cells: row.cells.map((_, index) => placed.get(index) ?? "") };
}

function expectedNumbers({ ours, field }: KeyedRow, { quantities, only }: MatchedColumn): ExpectedNumber[] {
  const rows = only ? ours.filter((row) => textOf(row, only.field) === only.value) : ours;
  const valuesOf = (name: string): unknown[] => rows.flatMap((row) => (row.has(name) ? [row.get(name)] : []));
  // A statistic of a whole model is repeated in each of its rows.
  if (field) return [{ quantity: unscaled(field), values: [...new Set(valuesOf(field))] }];
  const parts = quantities.map((quantity) => ({ quantity, values: valuesOf(quantity.name) }));
  const [{ quantity, values }] = parts;
  // A script may have formatted the whole cell, as "0.99 (0.10)".
  const numbers = parts.length === 1 && values.length === 1 ? numbersInText(values[0]) : [];
  if (numbers.length < 2) return parts;
  return numbers.map(({ text }, at) => ({ quantity: { ...quantity, name: `number ${at + 1}` }, values: [text] }));
}

function onlyValue({ quantity, values }: ExpectedNumber, printed: PrintedNumber, where: string): Recomputed {
  if (values.length !== 1) {
    const remedy = 'Recompute it just once. "keys" and "across" name the fields that tell rows apart.';
    throw new UserError({ cause: `${where} has ${values.length} recomputed values.`, remedy });
  }
  if (!isRecord(values[0])) return recomputedAs(quantity, values[0], printed);
  const cell = values[0] as Recomputed;
  const fault = faultIn(cell);
  if (!fault) return { ...cell, value: quantity.rescale(cell.value) };
  const remedy = 'Return it with a value and finite errors, with a "range", or as "unchecked".';
  throw new UserError({ cause: `${where} ${fault}.`, remedy });
}

function faultIn({ value, se = 0, paperSe = 0, range, unchecked }: Recomputed): string | undefined {
  if (unchecked) return undefined;
  if (range) return range[0] <= range[1] ? undefined : "has an empty range";
  if (Number.isNaN(value)) return "was recomputed as NaN";
  return Number.isFinite(se + paperSe) ? undefined : "has no finite standard error";
}

function labelOf({ keys }: KeyedRow): string {
  return Object.values(keys).join(", ");
}
