// Which of our rows each printed row stands for.

import type { Claim, PrintedSpec } from "../config/claim.ts";
import { type Place, type Problem, throwIfAny, UserError } from "../core/errors.ts";
import { groupBy } from "../core/group.ts";
import type { GridRow } from "../formats/csv/grid.ts";
import { fieldFinder, isSameName, nameFinder, suggestName } from "./names.ts";
import { printedNumbers } from "./printed/number.ts";
import type { PrintedTable } from "./printed/table.ts";
import { type RecomputedRow, type RecomputedTable, ROW_NAMES } from "./recomputed.ts";

export interface KeyColumn {
  name: string;
  /** Its place among the printed columns. */
  column: number;
  field: string;
}

export interface KeyedRow extends GridRow {
  /** Its values in the key columns, as printed. */
  keys: Record<string, string>;
  /** Our rows with those keys. */
  ours: RecomputedRow[];
  /** For a row such as Observations under a table of models: the field that it holds. */
  field?: string;
}

/** The key columns that the claim names, or else the fewest leading columns that tell the printed rows apart. */
export function findKeys(
  table: PrintedTable,
  ours: RecomputedTable,
  spec: PrintedSpec,
  locate: Claim["locate"],
): KeyColumn[] {
  const unnamed = [...table.columns.keys()].filter((column) => !table.columns[column].name);
  const columnOf = (key: string, index: number): number => {
    const exact = table.columns.findIndex(({ name }) => name === key);
    const column =
      exact >= 0 ? exact : table.columns.findIndex(({ aliases }) => aliases.some((x) => isSameName(x, key)));
    const found = column >= 0 ? column : unnamed.shift();
    if (found !== undefined) return found;
    // The key may be our name for the printed column in its place.
    if (ours.fields.includes(key) && table.columns[index]?.hasOnlyWords) return index;
    const remedy = suggestName(
      key,
      table.columns.map(({ name }) => name),
    );
    throw new UserError({ place: locate("keys", index), cause: `${table.file} has no column "${key}".`, remedy });
  };
  const columns = spec.keys.length > 0 ? spec.keys.map(columnOf) : leadingColumns(table, ours);
  return columns.map((column, index) => {
    const name = spec.keys[index] ?? table.columns[column].name;
    const field = fieldOf(name, column, table, ours, spec);
    if (field !== undefined) return { name: name || (field === ROW_NAMES ? "row" : field), column, field };
    throw new UserError({
      place: locate("keys", index),
      cause: `No field of ${ours.name} matches the key column "${name || column + 1}" of ${table.file}.`,
      remedy: `${suggestName(name, ours.fields)} Name it with keys, or with cells: { ${name || "HEADING"}: "{FIELD}" }`,
    });
  });
}

function leadingColumns({ columns, rows }: PrintedTable, ours: RecomputedTable): number[] {
  if (rows.length === 1 && ours.rows.length === 1 && !columns[0].hasOnlyWords) return [];
  const filled = fillDown(rows, [...columns.keys()]);
  const tellsApart = (count: number): boolean =>
    new Set(filled.map(({ cells }) => JSON.stringify(cells.slice(0, count)))).size === rows.length;
  // Labels to the right of measurements are the keys, or those would go uncounted.
  const labels = columns.findIndex(({ hasOnlyWords }) => hasOnlyWords);
  const isMeasured = rows.some(({ cells }) => /\d[.·,]\d/.test(cells[0]));
  const areLabels = labels > 0 && new Set(rows.flatMap(({ cells }) => cells[labels] || [])).size === rows.length;
  if (isMeasured && areLabels && nameFinder(ours.fields)(columns[labels].name)) return [labels];
  const count = [...columns.keys()].find((count) => count > 0 && tellsApart(count)) ?? 1;
  return [...columns.keys()].slice(0, count);
}

function fieldOf(
  name: string,
  column: number,
  table: PrintedTable,
  ours: RecomputedTable,
  spec: PrintedSpec,
): string | undefined {
  const findField = nameFinder(ours.fields);
  const told = [...spec.cells].find(([heading]) => name && isSameName(heading, name))?.[1];
  if (told) return findField(told.replace(/[{}]/g, "").trim());
  const named = name ? findField(name) : undefined;
  if (named !== undefined) return named;
  // Headings such as "Variable" are seldom a script's own, so look for the field that holds the printed labels.
  const labels = table.rows.flatMap(({ cells }) => spec.rows.get(cells[column]) ?? (cells[column] || []));
  const matches = ours.fields.map((field) => labels.map(nameFinder(valuesOf(ours.rows, field))).filter(Boolean).length);
  const most = Math.max(...matches);
  const best = ours.fields.filter((_, at) => matches[at] === most);
  if (best.includes(ROW_NAMES) && (most > 0 || column === 0)) return ROW_NAMES;
  if (most > 0) return best.length === 1 ? best[0] : undefined;
  const texts = ours.fields.filter((field) => ours.rows.every((row) => typeof row.get(field) === "string"));
  return texts.length === 1 && table.columns[column].hasOnlyWords ? texts[0] : undefined;
}

/** The printed rows that have numbers and are not omitted, each with ours. */
export function matchRows(
  table: PrintedTable,
  ours: RecomputedTable,
  keys: KeyColumn[],
  spec: PrintedSpec,
  hasNumbers: (row: GridRow) => boolean,
): KeyedRow[] {
  const values = keys.map(({ field }) => valuesOf(ours.rows, field));
  const finders = values.map(valueFinder);
  const byId = groupBy(ours.rows, (row) => JSON.stringify(keys.map(({ field }) => textOf(row, field))));
  const grouping = keys.filter((_, at) => at < keys.length - 1 && !values[at].includes("")).map(({ column }) => column);
  const findStatistic = fieldFinder(spec.across ? ours.fields : []);
  const problems: Problem[] = [];
  const seen = new Set<string>();
  const rows = fillDown(table.rows, grouping)
    .filter(hasNumbers)
    .flatMap(({ line, cells }): KeyedRow[] => {
      const place: Place = { file: table.file, line };
      const labels = keys.map(({ column }) => withPoint(cells[column], table.columns[column].mark));
      if (labels.some((label) => spec.omit.some((name) => isSameName(name, label)))) return [];
      const meant = labels.map((label, at) => finders[at](spec.rows.get(label) ?? label));
      const id = JSON.stringify(meant);
      const unknown = meant.indexOf(undefined);
      const row = { line, cells, keys: Object.fromEntries(keys.map(({ name }, at) => [name, labels[at]])) };
      const field = unknown === 0 && keys.length === 1 && findStatistic(spec.rows.get(labels[0]) ?? labels[0]);
      if (field) return [{ ...row, ours: ours.rows, field }];
      if (unknown >= 0 || !byId.has(id)) {
        const label = labels[unknown];
        const remedy =
          label === undefined
            ? "Recompute it, or remove the row."
            : `${suggestName(label, values[unknown])} Pair them with rows: { "${label}": NAME }, or leave it out with omit: ["${label}"]`;
        problems.push({ place, cause: `The row ${labels.join(", ")} is not in ${ours.name}.`, remedy });
      } else if (seen.has(id)) {
        const remedy = 'Remove it, or add to "keys" a column that tells the two apart.';
        problems.push({ place, cause: `The row ${labels.join(", ")} is repeated.`, remedy });
      }
      seen.add(id);
      return [{ ...row, ours: byId.get(id) ?? [] }];
    });
  throwIfAny(problems.slice(0, MOST_PROBLEMS));
  return rows;
}

/** Only so many are shown, since the first often explains the rest and must stay on the screen. */
export const MOST_PROBLEMS = 10;

/** Finds a key's value by its name, or a number by its rounding, as 0.33 stands for a third. */
function valueFinder(values: string[]): (label: string) => string | undefined {
  const distinct = [...new Set(values)];
  const byName = nameFinder(distinct);
  return (label) => {
    const named = byName(label);
    const numbers = named === undefined && /^[-−–]?[\d.,·\s]+$/.test(label) ? printedNumbers(label) : undefined;
    if (numbers?.length !== 1) return named;
    const [number] = numbers;
    const [low, high] = /[.·]/.test(label) ? [number.low, number.high] : [number.value, number.value];
    const near = distinct.filter((value) => value !== "" && Number(value) >= low && Number(value) <= high);
    return near.length === 1 ? near[0] : undefined;
  };
}

/** A label that heads a group of rows is printed only in the first of them. */
function fillDown(rows: GridRow[], columns: number[]): GridRow[] {
  let above: string[] = [];
  return rows.map(({ line, cells }) => {
    above = cells.map((cell, column) => cell || (columns.includes(column) ? (above[column] ?? "") : ""));
    return { line, cells: above };
  });
}

function withPoint(label: string, mark?: string): string {
  return mark === "," ? label.replace(/^([^a-z]*\d),(\d)/i, "$1.$2") : label;
}

export function valuesOf(rows: RecomputedRow[], field: string): string[] {
  return rows.map((row) => textOf(row, field));
}

export function textOf(row: RecomputedRow, field: string): string {
  return String(row.get(field) ?? "");
}
