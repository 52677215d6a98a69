// A misspelt field makes Plot draw nothing, or the wrong thing, in silence.
import { UserError } from "../../core/errors.ts";
import { fieldsOf } from "../../core/shape.ts";
import { suggest } from "../../core/suggest.ts";
import { type Accessor, tryAccessor } from "./accessor.ts";
import type { Mark } from "./marks.ts";

type Row = { type?: unknown; properties?: object };

interface Given {
  names: Set<string>;
  drawn: Set<string | Accessor>;
}

/** Runs Plot, and fails if it asked some data for a field that none of its rows has. */
export function withFieldCheck<T>(marks: Partial<Mark>[], given: Given, action: () => T): T {
  const datasets = marks.map((mark) => ({ mark, rows: rowsOf(mark.data) })).filter(({ rows }) => rows.length > 0);
  for (const { mark, rows } of datasets) {
    const values = [mark.fx, mark.fy, ...Object.values(mark.channels ?? {}).map(({ value }) => value)];
    // A frozen row takes no spy, but most transforms label their output with the field that they read.
    const labels = Object.isFrozen(rows[0])
      ? values.map((value) => Object(value).label).filter((label) => given.drawn.has(label))
      : [];
    for (const value of [...values, ...labels]) if (typeof value === "string") checkField(value, rows);
  }
  const spies = new Map([...new Set(datasets.map(({ rows }) => rows[0]))].map((row) => [row, spyOnMisses(row)]));
  try {
    return action();
  } finally {
    const misses = new Map([...spies].map(([row, stop]) => [row, stop()]));
    // This also takes the place of whatever error the missing values led to.
    for (const { rows } of datasets) {
      for (const field of misses.get(rows[0]) ?? []) if (isRequired(field, rows, given)) checkField(field, rows);
    }
  }
}

/** Plot probes its data for methods, and a function may look for an optional field: neither is a fault. */
function isRequired(field: string, rows: Row[], { names, drawn }: Given): boolean {
  if (names.has(field)) return !(field === "type" || rows.some((row) => has(row, field)));
  if (field === "type" || field === "getChild" || rows.some((row) => has(row, field))) return false;
  return [...drawn].some((accessor) => {
    if (typeof accessor === "string") return false;
    const { reads, outputs } = tryAccessor(accessor, rows);
    return reads.has(field) && outputs.every((output) => output === undefined || Number.isNaN(output));
  });
}

function checkField(field: string, rows: Row[]): void {
  if (rows.some((row) => has(row, field))) return;
  const known = fieldsOf(
    rows
      .slice(0, 100)
      .map((row) => (row?.type === "Feature" ? (row.properties ?? {}) : row))
      .filter((row) => typeof row === "object"),
  );
  const cause = `A mark uses the field "${field}", which its data does not have.`;
  throw new UserError({ cause, remedy: suggest(field, known) });
}

/** Plot also looks among the properties of a GeoJSON feature. */
function has(row: Row, field: string): boolean {
  return field in Object(row) || (row?.type === "Feature" && field in Object(row.properties));
}

function rowsOf(data: unknown): Row[] {
  const rows = Reflect.get(Object(data), "features") ?? data;
  return Array.isArray(rows) ? rows : rows instanceof Set || rows instanceof Map ? [...rows] : [];
}

/**
 * Notes the fields that are asked of a row and that it lacks, until the returned function is called. The spy is the row's
 * prototype, so that the row stays the same object, which a figure may compare or look up.
 */
function spyOnMisses(row: unknown): () => Set<string> {
  const misses = new Set<string>();
  if (typeof row !== "object" || row === null || !Object.isExtensible(row)) return () => misses;
  const prototype = Object.getPrototypeOf(row);
  const spy = new Proxy(Object.create(prototype), {
    get(target, field, receiver) {
      if (typeof field === "string" && !(field in target)) misses.add(field);
      return Reflect.get(target, field, receiver);
    },
  });
  Object.setPrototypeOf(row, spy);
  return () => {
    Object.setPrototypeOf(row, prototype);
    return misses;
  };
}
