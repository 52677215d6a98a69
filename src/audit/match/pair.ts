// Pairs a printed table's numbers with ours. It is pure, and never fails: what finds no pair is listed.
import { groupBy } from "../../core/group.ts";
import type { Block, Table } from "../../formats/numbers/blocks.ts";
import type { Candidate } from "./candidate.ts";
import { compareNumbers } from "./compare.ts";
import type { Crossing, PrintedEntry } from "./crossing.ts";
import type { Hints } from "./hints.ts";
import { entriesOf, headingsIn, type Matrix, matrixOf, rowName } from "./matrix.ts";
import { statisticOf } from "./names.ts";
import type { NumberPair, PrintedAt } from "./number-pair.ts";
import { type LabelPair, pairLabels } from "./pair-labels.ts";
import { attemptsOn, luckOf } from "./rounds.ts";
import { withinOneModel } from "./same-model.ts";
import { AS_IT_IS, PERCENT, statedScales } from "./scales.ts";
import { statementFinder } from "./statements.ts";
import { unplacedRows } from "./unplaced-rows.ts";

export type { Hints, LabelPair, NumberPair };

export interface Pairing {
  /** In reading order, as `unpaired` are. Labels hold no pairs. */
  pairs: NumberPair[];
  unpaired: PrintedAt[];
  labels: LabelPair[];
  /** The loose rows whose columns only the values of their numbers could tell. */
  unplaced: Set<number>;
  /** How unlikely the agreement is by chance, in bits, beyond the luck of so many numbers. Under 10 proves little. */
  evidence: number;
}

/** A longer column is no model's, so which of its rows is nearest does not matter. */
const LONGEST_COLUMN = 200;

/** A printed table may draw on several of ours, as on one for each model, and on the lines beside them. */
export function pairTable(table: Table, ours: Block[], hints: Hints): Pairing {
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
    pairs: withinOneModel(entries.flatMap((entry) => pairs.get(entry) ?? [])),
    unpaired: entries.flatMap((entry) => (pairs.has(entry) ? [] : printedAt(entry, printed))),
    labels: attempts.flatMap((own, at) =>
      pairLabels(
        printed,
        own,
        used[at].map(({ entry, slot }) => ({ row: entry.row, slot })),
      ),
    ),
    unplaced: unplacedRows(printed, attempts),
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
    const words = `${headings[column]}; ${labels[row]}${cell.text.includes("‰") ? "; ‰" : ""}`;
    const stated = told ? [told] : (scalesOf?.(number, words) ?? statedScales(words));
    return [
      {
        number,
        cell,
        row,
        slot,
        scales: number.isPercent && !told && !stated.includes(PERCENT) ? [...stated, PERCENT] : stated,
      },
    ];
  });
}

function printedAt({ number, cell, row, slot }: PrintedEntry, { slots }: Matrix): PrintedAt {
  return { printed: number, cell, row, column: slots[slot].column };
}

function toPair(
  { entry, slot, ours, agreement, scale }: Crossing,
  printed: Matrix,
  { source, placeOf, modelRows }: Candidate,
): NumberPair {
  const place = ours && placeOf(ours.number);
  return {
    printed: entry.number,
    cell: entry.cell,
    row: entry.row,
    column: printed.slots[slot].column,
    ours: ours?.number,
    block: source,
    passage: place && source.rows[place.row].cells[place.column],
    place,
    isOfModel: ours && modelRows?.has(ours.row),
    agreement,
    scale,
  };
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
  // A statistic may also stand in some other table, as degrees of freedom do in an analysis of variance.
  const isTerm = printed.table.rows.map((_, row) => !statisticOf(rowName(printed.table, row)));
  const ofTerms = inOrder.some(({ row }) => isTerm[row]) ? inOrder.filter(({ row }) => isTerm[row]) : inOrder;
  const [byRow, byColumn] = [groupBy(inOrder, ({ row }) => row), groupBy(ofTerms, ({ column }) => column)];
  const rowsOfBlock = groupBy(inOrder, ({ block }) => block);
  return open.flatMap((entry): [PrintedEntry, NumberPair][] => {
    const at = printedAt(entry, printed);
    if (printed.table.rows[at.row].isLoose) return [];
    const [label, heading] = [rowName(printed.table, at.row), headingsIn(printed.table, at.column).at(-1) ?? ""].map(
      (name) => renamed?.get(name) ?? name,
    );
    const inColumn = byColumn.get(at.column) ?? [];
    const above =
      inColumn.length > LONGEST_COLUMN ? inColumn[0] : (inColumn.findLast(({ row }) => row <= at.row) ?? inColumn[0]);
    const beside = byRow.get(at.row)?.[0].block;
    // A line can give a column only where each row has a table of its own.
    const isOwn = !beside || rowsOfBlock.get(beside)?.every(({ row }) => row === at.row);
    const statement = find(label, above?.block) ?? (isOwn ? find(heading, beside) : undefined);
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
