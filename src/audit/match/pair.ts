// Pairs a printed table's numbers with ours. It is pure, and never fails: what finds no pair is listed.
import { groupBy } from "../../core/group.ts";
import type { Block, Cell, LocatedNumber, Passage, Table } from "../../formats/numbers/blocks.ts";
import { type Attempt, attempt, type Crossing, type PrintedEntry, rowName } from "./attempt.ts";
import { type Candidate, candidatesOf } from "./candidate.ts";
import { type Agreement, bitsOf, compareNumbers } from "./compare.ts";
import type { Hints } from "./hints.ts";
import { entriesOf, headingsIn, type Matrix, matrixOf, sampleOf, valueIndex } from "./matrix.ts";

import { type LabelPair, pairLabels } from "./pair-labels.ts";
import { AS_IT_IS, PERCENT, type Scale, statedScales } from "./scales.ts";
import { statementFinder } from "./statements.ts";

export type { Hints, LabelPair };

export interface PrintedAt {
  printed: LocatedNumber;
  cell: Cell;
  row: number;
  column: number;
}

export interface NumberPair extends PrintedAt {
  /** As it stands in `block`, before `scale`. Undefined if we have the row and the column, but no number there. */
  ours?: LocatedNumber;
  block: Block;
  /** Our cell or line. */
  passage?: Passage;
  /** Our row and column, if `block` is a table. */
  place?: { row: number; column: number };
  /** Whether ours belongs to a whole model, and not to the term in whose row it is. */
  isOfModel?: boolean;
  agreement: Agreement;
  scale: Scale;
}

export interface Pairing {
  /** In reading order, as `unpaired` are. Labels hold no pairs. */
  pairs: NumberPair[];
  unpaired: PrintedAt[];
  labels: LabelPair[];
  /** How unlikely the agreement is by chance, in bits, beyond the luck of so many numbers. Under 10 proves little. */
  evidence: number;
}

/** So many of our tables are tried in each round. */
const SHORTLIST = 5;
const LABEL_BITS = 3;
/** What a further table must show, beyond the luck of so many numbers. */
const ENOUGH_BITS = 6;
const MOST_ROUNDS = 200;

/** A printed table may draw on several of ours, as on one for each model, and on the lines beside them. */
export function pairTable(table: Table, ours: Block[], hints: Hints = {}): Pairing {
  const printed = matrixOf(table, (column) => !table.columns[column].isLabel);
  const entries = printedEntries(printed, hints);
  const attempts = attemptsOn(
    printed,
    entries,
    ours.filter((block) => block.kind === "table" && block.rows.length > 0) as Table[],
    hints,
  );
  const pairs = new Map<PrintedEntry, NumberPair>();
  const used = attempts.map((): Crossing[] => []);
  const take = (isWanted: (crossing: Crossing) => boolean): void => {
    for (const [at, { candidate, crossings }] of attempts.entries()) {
      for (const crossing of crossings) {
        if (pairs.has(crossing.entry) || !isWanted(crossing)) continue;
        pairs.set(crossing.entry, toPair(crossing, printed, candidate));
        used[at].push(crossing);
      }
    }
  };
  take(({ isGuess }) => !isGuess);
  const open = entries.filter((entry) => !pairs.has(entry));
  for (const [entry, pair] of pairStatements(printed, open, [...pairs.values()], ours, hints)) pairs.set(entry, pair);
  take(({ ours: found }) => found !== undefined);
  take(() => true);
  return {
    pairs: entries.flatMap((entry) => pairs.get(entry) ?? []),
    unpaired: entries.flatMap((entry) => (pairs.has(entry) ? [] : printedAt(entry, printed))),
    labels: attempts.flatMap((own, at) =>
      pairLabels(
        printed,
        own,
        used[at].map(({ entry, slot }) => ({ row: entry.row, slot })),
      ),
    ),
    evidence: attempts.reduce((sum, own) => sum + Math.max(0, own.bits - luckOf([own.candidate.source])), 0),
  };
}

function printedEntries(printed: Matrix, { omits, fieldsOf, scalesOf }: Hints): PrintedEntry[] {
  const { table, slots } = printed;
  const headings = table.columns.map((_, column) => headingsIn(table, column).join(" "));
  const labels = table.rows.map(({ panel }, row) => `${panel?.text ?? ""} ${rowName(table, row)}`.trim());
  return entriesOf(printed).flatMap((entry) => {
    const { number, cell, row, slot } = entry;
    if (cell.fault || omits?.(number)) return [];
    const { column, part } = slots[slot];
    const fields = fieldsOf?.(column);
    const told = fields?.[fields.length === 1 ? 0 : part]?.scale;
    const words = `${headings[column]}; ${labels[row]}`;
    const stated = told ? [told] : (scalesOf?.(number, words) ?? statedScales(words));
    return [
      { ...entry, scales: number.isPercent && !told && !stated.includes(PERCENT) ? [...stated, PERCENT] : stated },
    ];
  });
}

function luckOf(tables: Table[]): number {
  return Math.log2(tables.reduce((sum, { rows, columns }) => sum + rows.length * columns.length, 1));
}

/** Round by round, the view of ours that explains most of what is still open. */
function attemptsOn(printed: Matrix, entries: PrintedEntry[], tables: Table[], hints: Hints): Attempt[] {
  const candidates = new Map<Table, Candidate[]>();
  const shortlist = shortlister(printed, tables);
  const attempts: Attempt[] = [];
  const enough = luckOf(tables) + ENOUGH_BITS;
  const spent = new Set<LocatedNumber>();
  let fallback: Attempt | undefined;
  for (let open = entries; open.length > 0 && attempts.length < MOST_ROUNDS; ) {
    const tried = [
      ...new Set([...attempts.slice(-1).map(({ candidate }) => candidate.source), ...shortlist(open)]),
    ].flatMap((table) => {
      if (!candidates.has(table)) candidates.set(table, candidatesOf(printed, table, hints));
      return (candidates.get(table) ?? [])
        .map((candidate) => attempt(printed, open, candidate, spent))
        .filter((own) => keepsOrder(own));
    });
    const [best] = tried
      .map((own) => ({ own, score: scoreOf(own) }))
      .sort((a, b) => b.score - a.score)
      .map(({ own }) => own);
    const settled = new Set(best?.crossings.flatMap(({ entry, isGuess }) => (isGuess ? [] : entry)));
    const isOfSameTable = attempts.some(({ candidate }) => candidate.source === best?.candidate.source);
    if (
      !best ||
      settled.size === 0 ||
      (attempts.length > 0 && scoreOf(best) < (isOfSameTable ? luckOf([best.candidate.source]) + LABEL_BITS : enough))
    ) {
      if (attempts.length === 0) fallback = best;
      break;
    }
    attempts.push(best);
    for (const { ours, isGuess } of best.crossings) if (ours && !isGuess) spent.add(ours.number);
    // One table keeps one layout, or a label that contradicts a value could be got round.
    candidates.set(best.candidate.source, [best.candidate]);
    if (settled.size * MOST_ROUNDS < open.length) break;
    open = open.filter((entry) => !settled.has(entry));
  }
  return fallback ? [fallback] : attempts;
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

function printedAt({ number, cell, row, slot }: PrintedEntry, { slots }: Matrix, at: number = slot): PrintedAt {
  return { printed: number, cell, row, column: slots[at].column };
}

function toPair(
  { entry, slot, ours, agreement, scale }: Crossing,
  printed: Matrix,
  { source, placeOf, modelRows }: Candidate,
): NumberPair {
  const found = ours && {
    ours: ours.number,
    passage: ours.cell,
    place: placeOf(ours.cell),
    isOfModel: modelRows?.has(ours.row),
  };
  return { ...printedAt(entry, printed, slot), ...found, block: source, agreement, scale };
}

/** A row such as Observations is printed in a line beside the table that gave the rest of its column. */
function pairStatements(
  printed: Matrix,
  open: PrintedEntry[],
  pairs: NumberPair[],
  ours: Block[],
  { renamed }: Hints,
): [PrintedEntry, NumberPair][] {
  if (open.length === 0) return [];
  const find = statementFinder(ours);
  const inOrder = pairs.toSorted((a, b) => a.row - b.row);
  const [byRow, byColumn] = [groupBy(inOrder, ({ row }) => row), groupBy(inOrder, ({ column }) => column)];
  return open.flatMap((entry): [PrintedEntry, NumberPair][] => {
    const at = printedAt(entry, printed);
    if (printed.table.rows[at.row].isLoose) return [];
    const [label, heading] = [rowName(printed.table, at.row), headingsIn(printed.table, at.column).at(-1) ?? ""].map(
      (name) => renamed?.get(name) ?? name,
    );
    const inColumn = byColumn.get(at.column) ?? [];
    const above =
      inColumn.length > MOST_ROUNDS ? inColumn[0] : (inColumn.findLast(({ row }) => row <= at.row) ?? inColumn[0]);
    const statement = find(label, above?.block) ?? find(heading, byRow.get(at.row)?.[0].block);
    const { part, isDf } = printed.slots[entry.slot];
    const number = isDf
      ? statement?.degrees[entry.cell.numbers.indexOf(entry.number) - 1]
      : part === 0 && statement?.number;
    if (!statement || !number) return [];
    const { block, passage } = statement;
    return [
      [
        entry,
        {
          ...at,
          ours: number,
          block,
          passage,
          isOfModel: true,
          agreement: compareNumbers(entry.number, number),
          scale: AS_IT_IS,
        },
      ],
    ];
  });
}
