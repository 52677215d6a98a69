import type { AuditedCell } from "./cells.ts";
import { describeDifference } from "./match/compare.ts";

/** One flat row a cell, for a CSV. A key column that is named like one of our own becomes "key NAME". */
export function cellRows(cells: AuditedCell[]): object[] {
  return cells.map((cell) => {
    const { row, column, printed, corrected, z, range, verdict, assumed, unchecked, stars, line, ourLine } = cell;
    const [plausibleFrom, plausibleTo] = range ?? [];
    const recomputed = cell.ourLabel ?? cell.recomputed;
    const difference = cell.difference && describeDifference(cell.difference);
    const ours = {
      ...{ column, printed, recomputed, z, plausibleFrom, plausibleTo, verdict, unchecked, assumed, corrected },
      ...{ difference, stars: stars?.printed, ourStars: stars?.ours, line, ourLine },
    };
    const freeName = (name: string): string =>
      Object.hasOwn(ours, name) || Object.hasOwn(row, name) ? freeName(`key ${name}`) : name;
    const keys = Object.entries(row).map(([name, value]) => [Object.hasOwn(ours, name) ? freeName(name) : name, value]);
    return { ...Object.fromEntries(keys), ...ours };
  });
}
