// Each number that a claim prints, beside ours.
import type { Claim, PrintedSpec } from "../config/claim.ts";
import { collect, type Problem, throwIfAny, UserError } from "../core/errors.ts";
import { lookUp } from "../runner/look-up.ts";
import type { Results } from "../runner/results.ts";
import { EVERY_COLUMN, matchColumns } from "./columns.ts";
import { findKeys, type KeyedRow, MOST_PROBLEMS, matchRows } from "./keys.ts";
import { fieldFinder, isSameName, nameFinder, suggestName } from "./names.ts";
import { type Pair, pairCell, placeCells, selects } from "./pair-cell.ts";
import { ownMark, readCell } from "./printed/cell.ts";
import type { IsKnown } from "./printed/grid.ts";
import { isEmptyCell, type PrintedNumber } from "./printed/number.ts";
import type { PrintedTable } from "./printed/table.ts";
import { parseQuantity, recomputedAs } from "./quantity.ts";
import { type RecomputedTable, TRANSPOSED_VALUE, transposed } from "./recomputed.ts";

export function pairNumbers(claim: Claim, results: Results): Pair[] {
  const problems: Problem[] = [];
  const pairOf = (heading: string, text: string): Pair => {
    const quantity = parseQuantity(heading);
    const read = (cell: string): PrintedNumber => readCell(cell, { mark: ownMark(cell) })[0];
    const printed = read(text);
    const to = claim.corrected.find((cells) => selects(cells, { row: {}, heading }))?.to;
    const ours = recomputedAs(quantity, lookUp(results, quantity.name)?.value, printed);
    return { row: {}, heading, column: heading, printed, corrected: to ? read(to) : undefined, ours };
  };
  const pairs = [...(claim.numbers ?? [])].flatMap(
    ([path, text]) => collect(problems, () => pairOf(path, text), claim.locate("numbers", path)) ?? [],
  );
  throwIfAny(problems);
  return pairs;
}

export function pairTable(claim: Claim, spec: PrintedSpec, table: PrintedTable, ours: RecomputedTable): Pair[] {
  const across = spec.across && nameFinder(ours.fields)(spec.across);
  if (!across || !isTransposed(spec, table, ours)) return pairRows(claim, spec, table, ours);
  const cells = new Map([[EVERY_COLUMN, TRANSPOSED_VALUE], ...spec.cells]);
  return pairRows(claim, { ...spec, cells }, table, transposed(ours, across));
}

/** Whether most printed rows are our fields, and none is one of our rows. */
function isTransposed(spec: PrintedSpec, { rows }: PrintedTable, ours: RecomputedTable): boolean {
  const labels = rows.map(({ cells: [label] }) => spec.rows.get(label) ?? label);
  const findField = nameFinder(ours.fields);
  const others = labels.filter((label) => !findField(label));
  return 2 * others.length < labels.length && !others.some(nameFinder(textsIn(ours)));
}

/** Knows the headings and labels that the claim mentions, our fields, and the labels of our rows. */
export function knownNames({ keys, cells, rows, omit }: PrintedSpec, ours: RecomputedTable): IsKnown {
  const findField = fieldFinder(ours.fields);
  const findOther = nameFinder([...keys, ...cells.keys(), ...rows.keys(), ...omit, ...textsIn(ours)]);
  return (words) => (findField(words) ?? findOther(words)) !== undefined;
}

function textsIn({ rows }: RecomputedTable): string[] {
  return rows.flatMap((row) => [...row.values()].filter((value) => typeof value === "string"));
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
  const keyColumns = keys.map(({ column }) => column);
  checkOmitted(claim, spec, table, keyColumns);
  const hasNumbers = ({ cells }: { cells: string[] }): boolean =>
    columns.some(({ index }) => !isEmptyCell(cells[index]));
  const rows = matchRows(table, ours, keys, spec, hasNumbers);
  const problems: Problem[] = [];
  const pairRow = (row: KeyedRow): Pair[] =>
    columns.flatMap((column) => {
      const place = { file: table.file, line: row.line, column: column.index + 1 };
      return collect(problems, () => pairCell(claim, row, column), place) ?? [];
    });
  const placed = (row: KeyedRow): KeyedRow =>
    table.isSingleSpaced ? placeCells(row, columns, table.columns.length - keys.length) : row;
  const pairs = rows.flatMap(
    (row) => collect(problems, () => pairRow(placed(row)), { file: table.file, line: row.line }) ?? [],
  );
  throwIfAny(problems.slice(0, MOST_PROBLEMS));
  if (pairs.length === 0) throw empty;
  return pairs;
}

function checkOmitted({ locate }: Claim, { omit }: PrintedSpec, table: PrintedTable, keyColumns: number[]): void {
  const labels = table.rows.flatMap(({ cells }) => keyColumns.flatMap((column) => cells[column] || []));
  const known = [...labels, ...table.columns.flatMap(({ aliases }) => aliases)];
  const index = omit.findIndex((name) => !known.some((other) => isSameName(name, other)));
  if (index < 0) return;
  const cause = `${table.file} has no row or column "${omit[index]}".`;
  throw new UserError({ place: locate("omit", index), cause, remedy: suggestName(omit[index], known) });
}
