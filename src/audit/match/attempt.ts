// Lays some of a printed table's numbers over one view of ours.
import { groupBy } from "../../core/group.ts";
import type { LocatedNumber } from "../../formats/numbers/blocks.ts";
import type { Candidate } from "./candidate.ts";
import { bitsOf } from "./compare.ts";
import { agreedBits, type Crossing, comparer, type PrintedEntry } from "./crossing.ts";
import { type LanePair, type LaneTally, pairLanes } from "./lanes.ts";
import { placeLooseRow, slotChoices } from "./loose-rows.ts";
import { type Entry, type Matrix, rowName, sampleOf, slotName } from "./matrix.ts";
import { sharedWords } from "./names.ts";

export interface Attempt {
  candidate: Candidate;
  rows: Map<number, LanePair>;
  slots: Map<number, LanePair>;
  crossings: Crossing[];
  /** Of the numbers that agree, each value counted once. */
  bits: number;
}

/** A number that we have more often than this points nowhere. */
const RARE = 6;
const SAMPLE = 48;

/** `spent` are our numbers that earlier attempts have paired. */
export function attempt(
  printed: Matrix,
  open: PrintedEntry[],
  candidate: Candidate,
  spent: Set<LocatedNumber>,
): Attempt {
  const { matrix } = candidate;
  const byRow = groupBy(open, ({ row }) => row);
  const isLoose = ({ row }: Entry): boolean => Boolean(printed.table.rows[row].isLoose);
  const choicesOf = slotChoices(printed);
  const bySlot = groupBy(
    open.flatMap((entry) => choicesOf(entry).map((slot) => ({ entry, slot }))),
    ({ slot }) => slot,
  );
  const openSlots = [...bySlot.keys()].sort((a, b) => a - b);
  const compare = comparer(candidate);
  const named = new Set(candidate.rows.flatMap((allowed) => (allowed?.lanes.length === 1 ? allowed.lanes : [])));
  const hitsOf = ({ number, scales }: PrintedEntry): Entry[] =>
    number.bound ? [] : scales.flatMap(({ undo }) => candidate.near(undo(number.low), undo(number.high), RARE));

  function add(tally: LaneTally, entry: PrintedEntry, ours: Entry | undefined): LaneTally {
    if (!ours) return tally;
    const { agreement, value } = compare(entry, ours);
    const bits = agreedBits({ entry, ours, agreement });
    if (bits > 0) {
      tally.agreeing++;
      // A paper seldom prints one of our numbers twice.
      tally.bits += spent.has(ours.number) ? bits / 2 : bits;
    } else if (!isLoose(entry) && !spent.has(ours.number)) {
      tally.differing++;
      if (Math.abs(value - entry.number.value) < Math.abs(value) / 2) tally.near++;
    }
    return tally;
  }
  const none = (): LaneTally => ({ agreeing: 0, differing: 0, near: 0, bits: 0 });

  function pairSlots(rows: Map<number, { ours: number }>): Map<number, LanePair> {
    const samples = new Map(
      [...bySlot].map(([slot, own]) => [
        slot,
        sampleOf(
          own.flatMap(({ entry }) => (rows.has(entry.row) ? entry : [])),
          SAMPLE,
        ),
      ]),
    );
    const ourRow = ({ row }: Entry): number => rows.get(row)?.ours ?? -1;
    const pairs = pairLanes({
      open: openSlots,
      ourCount: matrix.slots.length,
      allowed: candidate.slots,
      tally: (slot, ours) => {
        const own = samples.get(slot) ?? [];
        // The cells of a loose row speak for a column only if no other does.
        const firm = own.filter((entry) => !isLoose(entry));
        return (firm.length > 0 ? firm : own).reduce(
          (tally, entry) => add(tally, entry, matrix.entries[ourRow(entry)][ours]),
          none(),
        );
      },
      anchors: (slot) => [
        ...new Set(
          samples
            .get(slot)
            ?.flatMap((entry) => hitsOf(entry).flatMap((hit) => (hit.row === ourRow(entry) ? hit.slot : []))),
        ),
      ],
      areNamedAlike: (slot, ours) =>
        printed.slots[slot].part === matrix.slots[ours].part &&
        sharedWords(slotName(printed, slot), slotName(matrix, ours)) > 0,
    });
    return withCellsKept(pairs, openSlots, printed, matrix);
  }

  function pairRows(slots: Map<number, LanePair>): Map<number, LanePair> {
    const ourSlots = (entry: Entry): number[] => choicesOf(entry).flatMap((slot) => slots.get(slot)?.ours ?? []);
    const telling = (entry: Entry): number[] =>
      choicesOf(entry).flatMap((slot) =>
        slots.get(slot)?.by === "order" && slots.get(slot)?.isBare ? [] : (slots.get(slot)?.ours ?? []),
      );
    return pairLanes({
      open: [...byRow].flatMap(([row, own]) =>
        own.some((entry) => ourSlots(entry).length > 0) || candidate.rows[row] ? row : [],
      ),
      ourCount: matrix.entries.length,
      allowed: candidate.rows,
      tally: (row, ours) => {
        const tally = none();
        // Our row has been taken under its own label, so a row of another name cannot have the same numbers.
        const isAnothers = named.has(ours) && !candidate.rows[row];
        for (const entry of byRow.get(row) ?? []) {
          for (const slot of telling(entry)) {
            const other = matrix.entries[ours][slot];
            if (!(isAnothers && other && spent.has(other.number))) add(tally, entry, other);
          }
        }
        return tally;
      },
      anchors: (row) => [
        ...new Set(
          byRow
            .get(row)
            ?.flatMap((entry) => hitsOf(entry).flatMap((hit) => (ourSlots(entry).includes(hit.slot) ? hit.row : []))),
        ),
      ],
      areNamedAlike: (row, ours) => sharedWords(rowName(printed.table, row), rowName(candidate.table, ours)) > 0,
    });
  }

  /** Before the slots are known: by its labels, or else where most of its numbers are, or else by its place. */
  function firstGuess(row: number): number | undefined {
    const { lanes } = candidate.rows[row] ?? {};
    if (lanes?.length === 1) return lanes[0];
    const votes = new Map<number, number>();
    for (const entry of byRow.get(row) ?? []) {
      const rows = new Set(
        hitsOf(entry)
          .map((hit) => hit.row)
          .filter((ours) => !lanes || lanes.includes(ours)),
      );
      for (const ours of rows) votes.set(ours, (votes.get(ours) ?? 0) + bitsOf(entry.number) / rows.size);
    }
    const [best] = [...votes].sort((a, b) => b[1] - a[1] || Math.abs(a[0] - row) - Math.abs(b[0] - row));
    return best?.[0] ?? lanes?.[0] ?? (printed.entries.length === matrix.entries.length ? row : undefined);
  }

  const guessed = sampleOf([...byRow.keys()], 8 * SAMPLE).map((row) => [row, { ours: firstGuess(row) ?? -1 }] as const);
  const rows = pairRows(pairSlots(new Map(guessed.filter(([, { ours }]) => ours >= 0))));
  const slots = pairSlots(rows);
  const bare = [...rows.values()].filter(({ isBare }) => isBare).length;
  const crossings = [...byRow].flatMap(([row, own]) => {
    const paired = rows.get(row);
    if (!paired) return [];
    // Where few of the rows that have our labels agree, the others may come from another model.
    const isRowGuess = paired.isBare && (paired.by !== "label" || 2 * bare >= rows.size);
    const cross = (entry: PrintedEntry, slot: number): Crossing | undefined => {
      const lane = slots.get(slot);
      const ours = lane && matrix.entries[paired.ours][lane.ours];
      if (!lane || !ours) return lane && { entry, slot, agreement: "differs", scale: entry.scales[0], isGuess: true };
      const { agreement, scale } = compare(entry, ours);
      return {
        entry,
        slot,
        ours,
        agreement,
        scale,
        isGuess: lane.isWeak || (agreedBits({ entry, ours, agreement }) === 0 && (isRowGuess || lane.isBare)),
      };
    };
    return isLoose(own[0])
      ? placeLooseRow(own, choicesOf, cross)
      : own.flatMap((entry) => cross(entry, entry.slot) ?? []);
  });
  const agreeing = new Map(
    crossings.filter(agreedBits).map((crossing) => [crossing.entry.number.text, agreedBits(crossing)]),
  );
  return { candidate, rows, slots, crossings, bits: [...agreeing.values()].reduce((sum, bits) => sum + bits, 0) };
}

/** Where our cell has several numbers too, those of a printed cell stay within it and keep their order. */
function withCellsKept(
  pairs: Map<number, LanePair>,
  open: number[],
  printed: Matrix,
  ours: Matrix,
): Map<number, LanePair> {
  const ourSlots = groupBy(ours.slots.keys(), (slot) => `${ours.slots[slot].column} ${ours.slots[slot].isDf}`);
  const kept = new Map(pairs);
  for (const slots of groupBy(open, (slot) => `${printed.slots[slot].column} ${printed.slots[slot].isDf}`).values()) {
    const first = pairs.get(slots[0]);
    const { column, isDf } = ours.slots[first?.ours ?? -1] ?? {};
    const within = ourSlots.get(`${column} ${isDf}`) ?? [];
    if (!first || slots.length < 2 || within.length < slots.length) continue;
    const found = slots.flatMap((slot) =>
      within.includes(pairs.get(slot)?.ours ?? -1) ? (pairs.get(slot) as LanePair) : [],
    );
    const lanes =
      found.length === slots.length
        ? found.sort((a, b) => a.ours - b.ours)
        : within.map((own) => ({ ...first, ours: own }));
    for (const [at, slot] of slots.entries()) kept.set(slot, lanes[at]);
  }
  return kept;
}

/** Adds guesses for the rows that an attempt left unpaired, but that another has shown to have one of our names. */
export function withRowsNamed(own: Attempt, open: PrintedEntry[], names: Map<number, string>): Attempt {
  const { candidate, rows, slots, crossings } = own;
  const taken = new Set([...rows.values()].map(({ ours }) => ours));
  const byName = groupBy(
    [...candidate.table.rows.keys()].filter((row) => !taken.has(row)),
    (row) => rowName(candidate.table, row),
  );
  const compare = comparer(candidate);
  const guesses = open.flatMap((entry): Crossing[] => {
    const [row, other] = rows.has(entry.row) ? [] : (byName.get(names.get(entry.row) ?? "\0") ?? []);
    const ours = other === undefined && candidate.matrix.entries[row]?.[slots.get(entry.slot)?.ours ?? -1];
    return ours ? [{ entry, slot: entry.slot, ours, ...compare(entry, ours), isGuess: true }] : [];
  });
  return { ...own, crossings: [...crossings, ...guesses] };
}
