import type { AuditedCell } from "./cells.ts";

/** One flat row a cell, for a CSV. A key column that is named like one of our own becomes "key NAME". */
export function cellRows(cells: AuditedCell[]): object[] {
  return cells.map(({ row, column, printed, corrected, recomputed, z, range, verdict, assumed, unchecked }) => {
    const [plausibleFrom, plausibleTo] = range ?? [];
    const ours = { column, printed, recomputed, z, plausibleFrom, plausibleTo, verdict, unchecked, assumed, corrected };
    const freeName = (name: string): string =>
      Object.hasOwn(ours, name) || Object.hasOwn(row, name) ? freeName(`key ${name}`) : name;
    const keys = Object.entries(row).map(([name, value]) => [Object.hasOwn(ours, name) ? freeName(name) : name, value]);
    return { ...Object.fromEntries(keys), ...ours };
  });
}
