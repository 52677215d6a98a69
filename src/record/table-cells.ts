import { fieldsOf } from "../core/shape.ts";
import type { Column, Table } from "../core/types.ts";
import { type Agreement, compareValues, IDENTICAL } from "./compare-values.ts";
import { asShown } from "./shown-text.ts";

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
  return before && now ? compareValues(asRows(before), asRows(now), "published", ["rows"]) : IDENTICAL;
}

/** Whether a reader sees the same digits in each cell, if the two have the same shape. */
export function showSameDigits(before: TableCells, now: TableCells): boolean {
  const formats = now.fields.map((field) => now.columns?.find(({ key }) => key === field)?.format);
  const isSame = (old: unknown, value: unknown, at: number): boolean =>
    old === value || asShown(old ?? null, formats[at], "cell") === asShown(value, formats[at], "cell");
  return now.rows.every((row, index) => row.every((value, at) => isSame(before.rows[index]?.[at], value, at)));
}
