// The rows in a value, in the shapes that programs give them.
import { isRecord } from "../../../core/result.ts";

/** The name that R's and pandas' unnamed first column gets. */
export const ROW_NAMES = "column1";

/** Rows as they are, or from a matrix's tasks, an object of columns, an object of named rows, or a single row. */
export function recordsOf(value: unknown): object[] {
  if (Array.isArray(value)) {
    return value.filter(isRecord).flatMap((item) => {
      const { params, result } = item;
      if (!isRecord(params) || result === undefined) return [item];
      return (typeof result === "object" ? recordsOf(result) : [{ result }]).map((row) => ({ ...params, ...row }));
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
export function flatten(row: object, prefix: string = ""): [string, unknown][] {
  return Object.entries(row).flatMap(([name, value]): [string, unknown][] =>
    typeof value === "object" && value !== null ? flatten(value, `${prefix}${name}.`) : [[prefix + name, value]],
  );
}
