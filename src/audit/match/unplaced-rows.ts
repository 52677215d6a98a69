// A short row of pasted text does not show its empty cells. Ours can show them only if we lack as many.
import type { Attempt } from "./attempt.ts";
import { type Matrix, rowName } from "./matrix.ts";

/** The loose rows for which we have numbers in more columns than they fill. */
export function unplacedRows({ table, slots, entries }: Matrix, attempts: Attempt[]): Set<number> {
  function ourColumns(row: number): Set<number> {
    const names = attempts.flatMap(({ candidate, rows }) => {
      const ours = rows.get(row)?.ours;
      return ours === undefined ? [] : rowName(candidate.table, ours);
    });
    return new Set(
      attempts.flatMap(({ candidate, rows, slots: paired }) => {
        // Each model may have a table of its own, in which other numbers have left the row unpaired.
        const ours =
          rows.get(row)?.ours ??
          candidate.table.rows.findIndex((_, at) => names.includes(rowName(candidate.table, at)));
        return [...paired].flatMap(([slot, pair]) =>
          candidate.matrix.entries[ours]?.[pair.ours] ? slots[slot].column : [],
        );
      }),
    );
  }
  const filled = (row: number): number => new Set(entries[row].flatMap((entry) => entry?.cell ?? [])).size;
  return new Set([...table.rows.keys()].filter((row) => table.rows[row].isLoose && ourColumns(row).size > filled(row)));
}
