import { fieldsOf } from "../core/shape.ts";
import type { Column, Table } from "../core/types.ts";
import { type Agreement, compareValues } from "./compare-values.ts";

/** A table's cells, with its fields named once. A row that lacks a field has null there. */
export interface TableCells {
  fields: string[];
  rows: unknown[][];
  /** Their headings and formats, if they have any. */
  columns?: Column[];
}

export function toTableCells({ rows, columns }: Table): TableCells {
  const fields = columns ? [...new Set(columns.map(({ key }) => key))] : fieldsOf(rows);
  return { fields, rows: rows.map((row) => fields.map((field) => Reflect.get(row, field) ?? null)) };
}

/** With only one of them there is nothing to compare. */
export function compareTableCells(before: TableCells | undefined, now: TableCells | undefined): Agreement {
  const asRows = ({ fields, rows }: TableCells): object[] =>
    rows.map((row) => Object.fromEntries(fields.map((field, at) => [field, row[at]])));
  return before && now ? compareValues(asRows(before), asRows(now), "published", ["rows"]) : { status: "identical" };
}
