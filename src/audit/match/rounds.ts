// Which of our tables give a printed one, each in which view.
import type { LocatedNumber, Table } from "../../formats/numbers/blocks.ts";
import { type Attempt, attempt, withRowsNamed } from "./attempt.ts";
import { type Candidate, candidatesOf } from "./candidate.ts";
import { bitsOf } from "./compare.ts";
import { agreedBits, type Crossing, type PrintedEntry } from "./crossing.ts";
import type { Hints } from "./hints.ts";
import { type Matrix, rowName, sampleOf, valueIndex } from "./matrix.ts";

/** So many of our tables are tried in each round. */
const SHORTLIST = 5;
const LABEL_BITS = 3;
/** What a further table must show, beyond the luck of so many numbers. */
const ENOUGH_BITS = 6;
const MOST_ROUNDS = 200;

/** The bits of agreement that so many numbers would give by chance. */
export function luckOf(tables: Table[]): number {
  return Math.log2(tables.reduce((sum, { rows, columns }) => sum + rows.length * columns.length, 1));
}

/** Round by round, the view of ours that explains most of what is still open. */
export function attemptsOn(printed: Matrix, entries: PrintedEntry[], tables: Table[], hints: Hints): Attempt[] {
  const candidates = new Map<Table, Candidate[]>();
  const shortlist = shortlister(printed, tables);
  const attempts: Attempt[] = [];
  const spent = new Set<LocatedNumber>();
  /** Our name for each printed row whose numbers have shown it. */
  const names = new Map<number, string>();

  function isCredible(own: Attempt, open: number): boolean {
    const enough = luckOf(tables) + Math.max(ENOUGH_BITS, 1.5 * Math.log2(open));
    const { source } = own.candidate;
    if (attempts.length === 0)
      return tables.length === 1
        ? fitsAtAll(own, printed)
        : isNamed(own) || (isShown(own, enough) && shareOf(own, (crossing) => agreedBits(crossing) > 0) >= 1 / 3);
    const isUsed = attempts.some(({ candidate }) => candidate.source === source);
    const hasSameRows =
      own.rows.size > 1 &&
      [...own.rows].every(([row, { ours }]) => names.get(row) === rowName(own.candidate.table, ours));
    return isShown(own, isUsed || hasSameRows ? luckOf([source]) + LABEL_BITS : enough);
  }

  let open = entries;
  while (open.length > 0 && attempts.length < MOST_ROUNDS) {
    const last = attempts.slice(-1).map(({ candidate }) => candidate.source);
    const tried = [...new Set([...last, ...shortlist(open)])].flatMap((table) => {
      if (!candidates.has(table)) candidates.set(table, candidatesOf(printed, table, hints));
      return (candidates.get(table) ?? []).map((candidate) => attempt(printed, open, candidate, spent));
    });
    const scored = tried
      .filter((own) => keepsOrder(own) && isCredible(own, open.length))
      .map((own) => ({ own, score: scoreOf(own) }));
    const best = scored.sort((a, b) => b.score - a.score)[0]?.own;
    if (!best) break;
    attempts.push(best);
    for (const [row, { ours, isBare }] of best.rows) if (!isBare) names.set(row, rowName(best.candidate.table, ours));
    const firm = best.crossings.filter(({ isGuess }) => !isGuess);
    for (const { ours } of firm) if (ours) spent.add(ours.number);
    // One table keeps one layout, or a label that contradicts a value could be got round.
    candidates.set(best.candidate.source, [best.candidate]);
    const settled = new Set(firm.map(({ entry }) => entry));
    open = open.filter((entry) => !settled.has(entry));
    if (firm.length * MOST_ROUNDS <= open.length) break;
  }
  if (open.length === 0) return attempts;
  const placed = open.filter(({ row }) => !printed.table.rows[row].isLoose);
  return attempts.map((own) => withRowsNamed(own, placed, names));
}

function shareOf({ crossings }: Attempt, holds: (crossing: Crossing) => boolean): number {
  const compared = crossings.filter(({ ours }) => ours);
  return compared.filter(holds).length / compared.length;
}

/** Whether its numbers show that it is the source: enough of them agree, and by more than chance. */
function isShown(own: Attempt, bits: number): boolean {
  const firm = { ...own, crossings: own.crossings.filter(({ isGuess }) => !isGuess) };
  return scoreOf(own) >= bits && shareOf(firm, (crossing) => agreedBits(crossing) > 0) >= 0.5;
}

/** Whether its labels show that it is the source, whatever its numbers. */
function isNamed(own: Attempt): boolean {
  return (
    shareOf(own, ({ entry, slot }) => own.rows.get(entry.row)?.by === "label" && own.slots.get(slot)?.by === "label") >=
    0.5
  );
}

/** Less is asked of the only table that we have. */
function fitsAtAll(own: Attempt, printed: Matrix): boolean {
  const { rows, slots, candidate } = own;
  const hasSameRows = printed.entries.length === candidate.matrix.entries.length;
  const fits = ({ entry, slot, agreement }: Crossing): boolean =>
    rows.get(entry.row)?.by === "label" ||
    (hasSameRows && slots.get(slot)?.by === "label") ||
    (agreement !== "differs" && own.bits > luckOf([candidate.source]));
  return (
    own.crossings.some(({ entry, ours }) => !ours && rows.get(entry.row)?.by === "label") || shareOf(own, fits) >= 1 / 3
  );
}

function scoreOf({ bits, crossings, rows, slots, candidate }: Attempt): number {
  const firm = crossings.filter(({ isGuess }) => !isGuess);
  const some = firm.length > 0 ? firm : crossings;
  const named = [
    ...new Set(some.map(({ entry }) => rows.get(entry.row))),
    ...new Set(some.map(({ slot }) => slots.get(slot))),
  ].filter((lane) => lane?.by === "label").length;
  const differing = firm.filter(({ agreement }) => agreement === "differs").length;
  return (
    bits +
    (firm.length > 0 ? LABEL_BITS : 0.01) * named +
    0.1 * firm.length -
    differing -
    Number(candidate.isRenumbered)
  );
}

/** A paper may leave models out and number the others anew, but if it numbers them as we do it must not swap them. */
function keepsOrder({ candidate, slots }: Attempt): boolean {
  const ours = [...slots].sort(([a], [b]) => a - b).map(([, pair]) => candidate.matrix.slots[pair.ours].column);
  return !candidate.isRenumbered || ours.every((column, at) => at === 0 || column >= ours[at - 1]);
}

/** Gives a function for the tables that hold most of some numbers, or else most of the labels. */
function shortlister(printed: Matrix, tables: Table[]): (open: PrintedEntry[]) => Table[] {
  if (tables.length <= SHORTLIST) return () => tables;
  const numbers = tables.flatMap((table) =>
    table.rows.flatMap(({ cells }) => cells.flatMap((cell) => cell.numbers.map(({ value }) => ({ table, value })))),
  );
  const near = valueIndex(numbers, ({ value }) => value);
  const labels = new Set(printed.table.rows.map((_, row) => rowName(printed.table, row).toLowerCase()));
  const shared = new Map(
    tables.map((table) => [
      table,
      sampleOf([...table.rows.keys()], 50).filter((row) => labels.has(rowName(table, row).toLowerCase())).length,
    ]),
  );
  return (open) => {
    const scores = new Map(shared);
    for (const { number, scales } of sampleOf(open, 400)) {
      const found = new Set(
        scales.flatMap(({ undo }) => near(undo(number.low), undo(number.high), 200)).map(({ table }) => table),
      );
      for (const table of found) scores.set(table, (scores.get(table) ?? 0) + bitsOf(number) / Math.sqrt(found.size));
    }
    return [...scores]
      .sort((a, b) => b[1] - a[1])
      .slice(0, SHORTLIST)
      .map(([table]) => table);
  };
}
