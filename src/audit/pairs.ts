// Each number that a claim prints, beside ours.
import type { CellSelector, Claim, PrintedSpec } from "../config/claim.ts";
import { collect, type Problem, throwIfAny, UserError } from "../core/errors.ts";
import { isRecord } from "../core/result.ts";
import { doubtfulMark } from "../csv/cells.ts";
import { type Mark, markShownBy } from "../csv/decimal-mark.ts";
import { lookUp } from "../runner/look-up.ts";
import type { Results } from "../runner/results.ts";
import { EVERY_COLUMN, type MatchedColumn, matchColumns } from "./columns.ts";
import { findKeys, type KeyedRow, MOST_PROBLEMS, matchRows, textOf } from "./keys.ts";
import { isSameName, nameFinder, suggestName } from "./names.ts";
import { isBlank, numbersIn, type PrintedNumber } from "./printed/number.ts";
import type { PrintedTable } from "./printed/table.ts";
import { parseQuantity, type Quantity, recomputedAs } from "./quantity.ts";
import { type Recomputed, type RecomputedTable, TURNED_VALUE, turned } from "./recomputed.ts";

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

export function pairNumbers(claim: Claim, results: Results): Pair[] {
  const problems: Problem[] = [];
  const pairOf = (heading: string, text: string): Pair => {
    const quantity = parseQuantity(heading);
    const read = (cell: string): PrintedNumber =>
      readCell(cell, { mark: markShownBy(cell.replace(/[^\d.,]/g, "")) ?? "." })[0];
    const to = claim.corrected.find((cells) => selects(cells, { row: {}, heading }))?.to;
    const ours = recomputedAs(quantity, lookUp(results, quantity.name)?.value);
    return { row: {}, heading, column: heading, printed: read(text), corrected: to ? read(to) : undefined, ours };
  };
  const pairs = [...(claim.numbers ?? [])].flatMap(
    ([path, text]) => collect(problems, () => pairOf(path, text), claim.locate("numbers", path)) ?? [],
  );
  throwIfAny(problems);
  return pairs;
}

export function pairTable(claim: Claim, spec: PrintedSpec, table: PrintedTable, ours: RecomputedTable): Pair[] {
  const findField = nameFinder(ours.fields);
  const across = spec.across && findField(spec.across);
  const namingFields = table.rows.filter(({ cells: [label] }) => findField(spec.rows.get(label) ?? label));
  if (!across || 2 * namingFields.length <= table.rows.length) return pairRows(claim, spec, table, ours);
  const cells = new Map([[EVERY_COLUMN, TURNED_VALUE], ...spec.cells]);
  return pairRows(claim, { ...spec, cells }, table, turned(ours, across));
}

function pairRows(claim: Claim, spec: PrintedSpec, table: PrintedTable, ours: RecomputedTable): Pair[] {
  const empty = new UserError({
    place: { file: table.file },
    cause: "It holds no table of numbers.",
    remedy: "Give it a header, and rows with their cells set apart by tabs, commas or bars.",
  });
  if (table.rows.length === 0) throw empty;
  const keys = findKeys(table, ours, spec, claim.locate);
  const columns = matchColumns(table, ours, keys, spec, claim.locate);
  checkOmitted(
    claim,
    spec,
    table,
    keys.map(({ column }) => column),
  );
  const hasNumbers = ({ cells }: { cells: string[] }): boolean => columns.some(({ index }) => !isBlank(cells[index]));
  const rows = matchRows(table, ours, keys, spec, hasNumbers);
  const problems: Problem[] = [];
  const pairs = rows.flatMap((row) =>
    columns.flatMap((column) => {
      const place = { file: table.file, line: row.line, column: column.index + 1 };
      return collect(problems, () => pairCell(claim, row, column), place) ?? [];
    }),
  );
  throwIfAny(problems.slice(0, MOST_PROBLEMS));
  if (pairs.length === 0) throw empty;
  return pairs;
}

export function selects({ row, column }: CellSelector, cell: Pick<Pair, "row" | "heading">): boolean {
  const hasKey = ([key, value]: [string, string]): boolean =>
    Object.entries(cell.row).some(([name, label]) => isSameName(name, key) && isSameName(label, value));
  return (column === undefined || isSameName(column, cell.heading)) && Object.entries(row).every(hasKey);
}

function pairCell(claim: Claim, row: KeyedRow, column: MatchedColumn): Pair[] {
  const { name: heading, quantities, only } = column;
  const text = row.cells[column.index];
  if (isBlank(text)) return [];
  const printed = readCell(text, column);
  const to = claim.corrected.find((cells) => selects(cells, { row: row.keys, heading }))?.to;
  const corrected = to ? readCell(to, column) : [];
  const isBracketed = quantities.length === 1 && /^\([\d.,·]+\)$/.test(text);
  const ours = only ? row.ours.filter((ourRow) => textOf(ourRow, only.field) === only.value) : row.ours;
  return printed.map((number, at) => {
    const { name } = quantities[at];
    const values = ours.flatMap((ourRow) => (ourRow.has(name) ? [ourRow.get(name)] : []));
    const where = `The cell in row ${Object.values(row.keys).join(", ")}, column ${heading}`;
    const recomputed = theOneOf(values, quantities[at], where);
    if (isBracketed && recomputed.value < 0) {
      const remedy = "Write it with a minus if the brackets mean one, or else without them.";
      throw new UserError({ cause: `"${text}" in column ${heading} may be a negative number.`, remedy });
    }
    return {
      row: row.keys,
      heading,
      column: quantities.length > 1 ? `${heading}: ${name}` : heading,
      printed: number,
      corrected: corrected[at],
      ours: recomputed,
    };
  });
}

/** A cell's numbers: as many as its column holds, or just the first, as a row of sample sizes has. */
function readCell(text: string, column: { mark?: Mark } & Partial<MatchedColumn>): PrintedNumber[] {
  const { name, mark, quantities: { length } = { length: 1 }, words } = column;
  const refuse = (fault: string, remedy: string): never => {
    throw new UserError({ cause: `"${text}"${name ? ` in column ${name}` : ""} ${fault}.`, remedy });
  };
  const doubtful = mark ? undefined : text.match(/[\d.,]*\d/g)?.find(doubtfulMark);
  if (doubtful)
    refuse(
      `could mean ${doubtful.replace(/[.,]/, "")} or ${doubtful.replace(",", ".")}`,
      "Write the table with decimal points.",
    );
  const numbers = numbersIn(text, mark, length, words);
  if (!numbers)
    return refuse("is not a printed number", "Write it like 0.120, 5.37e3 or <0.001, or leave the cell empty.");
  if (numbers.length === length || numbers.length === 1) return numbers;
  const remedy = name
    ? `Name each of them, as in cells: { "${name}": "{estimate} ({se})" }`
    : "Give each its own path.";
  return refuse(`holds ${numbers.length} numbers, not ${length}`, remedy);
}

function theOneOf(values: unknown[], quantity: Quantity, where: string): Recomputed {
  if (values.length === 1 && !isRecord(values[0])) return recomputedAs(quantity, values[0]);
  const cell = values[0] as Recomputed;
  const fault = values.length === 1 ? faultIn(cell) : `has ${values.length} recomputed values`;
  if (!fault) return { ...cell, value: quantity.rescale(cell.value) };
  const remedy =
    values.length === 1
      ? 'Return it with a value and finite errors, with a "range", or as "unchecked".'
      : 'Recompute it just once. "keys" and "across" name the fields that tell rows apart.';
  throw new UserError({ cause: `${where} ${fault}.`, remedy });
}

function faultIn({ value, se = 0, paperSe = 0, range, unchecked }: Recomputed): string | undefined {
  if (unchecked) return undefined;
  if (range) return range[0] <= range[1] ? undefined : "has an empty range";
  if (Number.isNaN(value)) return "was recomputed as NaN";
  return Number.isFinite(se + paperSe) ? undefined : "has no finite standard error";
}

function checkOmitted({ locate }: Claim, { omit }: PrintedSpec, table: PrintedTable, keyColumns: number[]): void {
  const labels = table.rows.flatMap(({ cells }) => keyColumns.flatMap((column) => cells[column] || []));
  const known = [...labels, ...table.columns.flatMap(({ aliases }) => aliases)];
  const index = omit.findIndex((name) => !known.some((other) => isSameName(name, other)));
  if (index < 0) return;
  const cause = `${table.file} has no row or column "${omit[index]}".`;
  throw new UserError({ place: locate("omit", index), cause, remedy: suggestName(omit[index], known) });
}
