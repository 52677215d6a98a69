import { UserError } from "./errors.ts";
import { isRecord } from "./result.ts";
import { suggest } from "./suggest.ts";
import type { Table } from "./types.ts";

/** Checks what a user's function has returned as a table, or as the values of a figure. */
export function checkTable(table: unknown): asserts table is Table {
  const { rows, columns = [] } = (table ?? {}) as Partial<Table>;
  if (!Array.isArray(rows) || !rows.every(isRecord) || !Array.isArray(columns)) {
    throw new UserError({
      cause: "It returned no rows.",
      remedy: "Return an object whose rows are an array of objects.",
    });
  }
  const keys = fieldsOf(rows);
  const unknown = rows.length > 0 ? columns.find((column) => !keys.includes(column?.key)) : undefined;
  if (unknown !== undefined) {
    const key = String(unknown?.key);
    throw new UserError({ cause: `No row has the column key "${key}".`, remedy: suggest(key, keys) });
  }
}

/** The rows with these fields alone. A date, as a time axis needs, becomes text that a result can hold. */
export function keepFields(
  rows: object[],
  fields: string[],
  isKept: (value: unknown) => boolean = (value) => value !== undefined,
): object[] {
  return rows.map((row) => {
    const kept: Record<string, unknown> = {};
    for (const field of fields) {
      const value = Reflect.get(row, field);
      if (value instanceof Date) kept[field] = isoDate(value);
      else if (isKept(value)) kept[field] = value;
    }
    return kept;
  });
}

/** The rows with only those values that a result can hold as a cell. */
export function storableRows(rows: object[]): object[] {
  return keepFields(rows, fieldsOf(rows), isCell);
}

export function isCell(value: unknown): boolean {
  return value === null || typeof value === "number" || typeof value === "string" || typeof value === "boolean";
}

/** Every key of any row, in the order met. */
export function fieldsOf(rows: readonly object[]): string[] {
  const fields = new Set<string>();
  for (const row of rows) for (const field in row) fields.add(field);
  return [...fields];
}

function isoDate(date: Date): string | null {
  return date.toJSON()?.replace("T00:00:00.000Z", "") ?? null;
}
