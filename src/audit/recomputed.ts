// Our side of a printed table: rows, whether an experiment gave them or a function returned each cell.
import { UserError } from "../core/errors.ts";
import { toJson } from "../core/json.ts";
import { isRecord } from "../core/result.ts";
import { suggest } from "../core/suggest.ts";
import type { RecomputedCell } from "../core/types.ts";
import { follow } from "../runner/look-up.ts";
import type { Results } from "../runner/results.ts";
import { isEmptyCell } from "./printed/number.ts";

import { readPrintedTable } from "./printed/table.ts";

/** Our value for one printed number. */
export type Recomputed = Omit<RecomputedCell, "row" | "column">;

/** By field: a key's value, a number, or a function's cell. */
export type RecomputedRow = Map<string, unknown>;

export interface RecomputedTable {
  /** What to call it in a message. */
  name: string;
  rows: RecomputedRow[];
  fields: string[];
}

/** The name that R's and pandas' unnamed first column gets. */
export const ROW_NAMES = "column1";

/** The fields of a table that has been transposed. */
const TRANSPOSED_FIELD = "statistic";
export const TRANSPOSED_VALUE = "value";

/** Each cell is a row of its own, with its keys and its one field. */
export function tableOfCells(cells: RecomputedCell[]): RecomputedTable {
  const remedy = "Return an array of { row, column, value }, where row is an object and value a number.";
  if (!Array.isArray(cells)) throw new UserError({ cause: "It returned no array of cells.", remedy });
  const odd = cells.findIndex((cell) => !cell?.row || typeof cell.value !== "number");
  if (odd >= 0) throw new UserError({ cause: `It returned the cell ${toJson(cells[odd])}.`, remedy });
  const rows = cells.map(
    (cell) => new Map<string, unknown>([...Object.entries(cell.row), [String(cell.column), cell]]),
  );
  return toTable("the function's cells", rows);
}

/** The rows at a path such as `fit` or `fit.coefficients`. */
export function tableAt(results: Results, path: string): RecomputedTable {
  const refuse = (cause: string, remedy: string): never => {
    throw new UserError({ cause: `"${path}" ${cause}.`, remedy });
  };
  const value = follow(results, path, refuse)?.value;
  if (value === undefined)
    refuse("gives files and no value", "Name the file of its table, as in output: out/table.tex");
  const rows = rowsOf(value).map((row) => new Map(flatten(row)));
  if (rows.length === 0) refuse("holds no rows", 'Name a list of objects, or use "numbers".');
  return toTable(`"${path}"`, rows);
}

/** A table that a script has laid out for the paper, with each cell as text. */
export function tableInOutput(results: Results, script: string, path: string): RecomputedTable {
  const bytes = results.producerOf(path)?.id === script ? results.readFile(path) : undefined;
  if (!bytes) {
    const outputs = results.steps.get(script)?.tasks.flatMap(({ result }) => Object.keys(result?.files ?? {}));
    throw new UserError({ cause: `"${script}" wrote no ${path}.`, remedy: suggest(path, outputs ?? []) });
  }
  const { columns, rows } = readPrintedTable(bytes, path);
  const fields = columns.map(({ name }, at) => name || `column${at + 1}`);
  const toRow = (cells: string[]): RecomputedRow =>
    new Map(
      cells.map((cell, at) => [fields[at], isEmptyCell(cell) && !columns[at].hasOnlyWords && at > 0 ? null : cell]),
    );
  return { name: path, fields, rows: rows.map(({ cells }) => toRow(cells)) };
}

/** A row for each field of each row, for a printed table that has our rows as its columns. */
export function transposed({ name, rows }: RecomputedTable, across: string): RecomputedTable {
  const cells = rows.flatMap((row) =>
    [...row].map(
      ([field, value]) =>
        new Map([
          [across, row.get(across)],
          [TRANSPOSED_FIELD, field],
          [TRANSPOSED_VALUE, value],
        ]),
    ),
  );
  return toTable(name, cells);
}

function toTable(name: string, rows: RecomputedRow[]): RecomputedTable {
  const fields = new Set<string>();
  for (const row of rows) for (const field of row.keys()) fields.add(field);
  return { name, rows, fields: [...fields] };
}

/** Rows as they are, or from a matrix's tasks, an object of columns, an object of named rows, or a single row. */
function rowsOf(value: unknown): object[] {
  if (Array.isArray(value)) {
    return value.filter(isRecord).flatMap((item) => {
      const { params, result } = item;
      if (!isRecord(params) || result === undefined) return [item];
      return (typeof result === "object" ? rowsOf(result) : [{ result }]).map((row) => ({ ...params, ...row }));
    });
  }
  if (!isRecord(value)) return [];
  const entries = Object.entries(value);
  const parts = Object.values(value);
  if (parts.every(isRecord)) return entries.map(([name, row]) => ({ [ROW_NAMES]: name, ...(row as object) }));
  if (!parts.every(Array.isArray) || parts.some(({ length }) => length !== parts[0].length)) return [value];
  return parts[0].map((_, index) => Object.fromEntries(entries.map(([name], at) => [name, parts[at][index]])));
}

/** A nested field is named by its path, as in `ci.0`. */
function flatten(row: object, prefix: string = ""): [string, unknown][] {
  return Object.entries(row).flatMap(([name, value]): [string, unknown][] =>
    typeof value === "object" && value !== null ? flatten(value, `${prefix}${name}.`) : [[prefix + name, value]],
  );
}
