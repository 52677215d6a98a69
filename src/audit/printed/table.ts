// Enters one printed table in the account: its cells, its labels and its notes.
import type { Claim, PrintedSpec } from "../../config/claim.ts";
import { groupBy } from "../../core/group.ts";
import type { Passage, Table } from "../../formats/numbers/blocks.ts";
import { exactNumber } from "../../formats/numbers/printed.ts";
import { allows } from "../match/compare.ts";
import { headingsIn } from "../match/matrix.ts";
import { isSameLabel, sharedWords, statisticOf } from "../match/names.ts";
import { type Hints, type LabelPair, type NumberPair, type Pairing, pairTable } from "../match/pair.ts";
import { numbersInSameWords } from "../match/pair-labels.ts";
import { AS_IT_IS, rescaled } from "../match/scales.ts";
import { compareStars, isPColumn, type Legend, legendIn } from "../match/stars.ts";
import type { CellName, Mismatch, Pair } from "../pair.ts";
import type { Ours } from "../recomputed.ts";
import { cellNames } from "./cell-names.ts";
import { type Ledger, OMITTED } from "./ledger.ts";
import { hintsFor, keyColumns, omittedCells, withKeys } from "./overrides.ts";
import { areCounting, whyNoResult } from "./words.ts";

interface Circumstances {
  claim: Claim;
  spec: PrintedSpec;
  ours: Ours;
  /** That of the whole file, for a table that has none. */
  legend?: Legend;
  /** Which of the file's tables it is, if there are several. */
  ordinal?: number;
}

/** A printed table once it has been paired. */
interface Paired extends Pairing {
  table: Table;
  hints: Hints;
  nameAt(row: number, column: number): CellName;
  isOmitted(row: number | undefined, column: number | undefined): boolean;
}

export function enterTable(
  ledger: Ledger,
  read: Table,
  { claim, spec, ours, legend, ordinal }: Circumstances,
): NumberPair[] {
  const keyNames = spec.keys.length > 0 ? spec.keys : (ours.keys ?? []);
  const keys = keyColumns(read, keyNames, ours);
  const table = withKeys(read, keys);
  const hints = hintsFor(table, claim, spec, ours, keys);
  const pairing = pairTable(table, ours.blocks, hints);
  const named = new Map(keys.flatMap((column, at) => (column === undefined ? [] : [[column, keyNames[at]] as const])));
  const names = cellNames(
    table,
    named,
    (column) => pairing.labels.find((label) => label.column === column && label.field)?.field,
  );
  const nameAt = (row: number, column: number): CellName => ({
    row: ordinal ? { table: String(ordinal), ...names.rows[row] } : names.rows[row],
    heading: names.columns[column],
    column: names.columns[column],
    line: table.rows[row].cells[column].position.line,
  });
  const paired = { ...pairing, table, hints, nameAt, isOmitted: omittedCells(table, spec.omit) };
  enterCells(ledger, paired, ours, legendIn([...table.notes, ...table.caption]) ?? legend);
  enterLabels(ledger, paired);
  for (const passage of [...table.caption, ...table.notes]) ledger.enterNote(passage, pairing.pairs);
  return pairing.pairs;
}

function enterCells(
  ledger: Ledger,
  { table, hints, pairs, nameAt, isOmitted }: Paired,
  ours: Ours,
  legend: Legend | undefined,
): void {
  const byNumber = new Map(pairs.map((pair) => [pair.printed, pair]));
  const stars = new Map(compareStars(pairs, legend).map(({ pair, ...counts }) => [pair, counts]));
  const [pairedRows, pairedColumns] = [
    new Set(pairs.map(({ row }) => row)),
    new Set(pairs.map(({ column }) => column)),
  ];
  const lacking = (row: number, column: number): string => {
    if (pairs.length === 0) return "We have no table with these labels or numbers.";
    return `We have no such ${pairedRows.has(row) ? (pairedColumns.has(column) ? "number" : "column") : "row"}.`;
  };

  for (const [row, { cells }] of table.rows.entries()) {
    for (const [column, cell] of cells.entries()) {
      if (table.columns[column].isLabel) continue;
      if (cell.fault) {
        if (isOmitted(row, column)) ledger.passOver([{ ...exactNumber(Number.NaN), ...cell }], OMITTED);
        else ledger.account.items.push({ ...nameAt(row, column), text: cell.text, unchecked: `It ${cell.fault}.` });
        continue;
      }
      // The cells of a loose row move together.
      const placed =
        cell.numbers.map((number) => byNumber.get(number)?.column).find((at) => at !== undefined) ?? column;
      const fields = hints.fieldsOf?.(placed) ?? [];
      const parts = partNames(
        cell,
        cell.numbers.map((number) => byNumber.get(number)),
        fields.map(({ name }) => name),
      );
      for (const [at, printed] of cell.numbers.entries()) {
        const pair = byNumber.get(printed);
        const whole = nameAt(row, placed);
        const name = {
          ...whole,
          column: parts[at] ? `${whole.heading}: ${parts[at]}` : whole.column,
          line: printed.position.line,
        };
        const reason = !pair && /^\p{L}{3}/u.test(cell.text) ? whyNoResult(printed, cell, "label") : undefined;
        if (hints.omits?.(printed)) ledger.passOver([printed], OMITTED);
        else if (reason) ledger.passOver([printed], reason);
        else if (!pair) ledger.account.items.push({ ...name, text: printed.text, unchecked: lacking(row, column) });
        else
          ledger.account.items.push({
            ...name,
            ...compared(pair, table, ours, fields.length > 0),
            stars: stars.get(pair),
          });
      }
    }
  }
}

/** Where a cell has several numbers, each goes by its field. */
function partNames({ numbers }: Passage, pairs: (NumberPair | undefined)[], told: string[]): string[] {
  if (numbers.length < 2 && (told.length < 2 || pairs[0]?.isOfModel)) return [];
  const names = pairs.map((pair, at) => {
    const isOwnCell =
      pair?.block.kind === "table" && pair.place && pair.passage?.numbers.length === 1 && !pair.isOfModel;
    return (
      (told.length > 1 && pair && told[at]) ||
      (isOwnCell && headingsIn(pair.block as Table, pair.place?.column ?? 0).at(-1)) ||
      `number ${at + 1}`
    );
  });
  return new Set(names).size === names.length ? names : names.map((_, at) => `number ${at + 1}`);
}

function compared(pair: NumberPair, table: Table, { returned }: Ours, isTold: boolean): Omit<Pair, keyof CellName> {
  const { printed, ours, agreement, scale, block, place, column, cell } = pair;
  const number = rescaled(ours ?? exactNumber(Number.NaN), scale);
  const isP =
    statisticOf(headingsIn(table, column).at(-1) ?? "") === "p" ||
    (block.kind === "table" && place && isPColumn(block, place.column));
  const mayBeNegative = cell.text === `(${printed.text})` && number.value < 0 && allows(printed, -number.value);
  return {
    printed,
    ours: {
      ...(ours && returned?.get(ours)),
      ...number,
      ...(mayBeNegative && { unchecked: "Its brackets may mean a minus." }),
    },
    agreement,
    ourLine: ours?.position.line,
    scale: isTold || scale === AS_IT_IS ? undefined : scale.name,
    isP,
  };
}

function enterLabels(ledger: Ledger, { table, pairs, labels, nameAt, isOmitted }: Paired): void {
  const { items, renamed } = ledger.account;
  const byPassage = groupBy(labels, ({ printed }) => printed);
  const [byRow, byColumn] = [groupBy(pairs, ({ row }) => row), groupBy(pairs, ({ column }) => column)];
  const entered = new Set<Passage>();
  const conflict = ({ printed, ours, row, column }: LabelPair): Mismatch => {
    const name = row === undefined || column < 0 ? ledger.nameOutside(printed.text, printed) : nameAt(row, column);
    return { ...name, text: printed.text, ourLabel: ours.text };
  };

  function enter(passage: Passage, row: number | undefined, column: number | undefined, isCounting: boolean): void {
    if (entered.has(passage) || !passage.text) return;
    entered.add(passage);
    const own = byPassage.get(passage) ?? [];
    const wrong = own.find(({ relation }) => relation === "conflict");
    const same = own.find(({ relation }) => relation === "same");
    const other = own[0]?.ours;
    const setting = column === undefined ? "note" : "label";
    const holdsResult =
      passage.numbers.some((number) => !whyNoResult(number, passage, setting)) && /\bn\s*=/i.test(passage.text);
    if (isOmitted(row, column)) ledger.passOver(passage.numbers, OMITTED);
    else if (wrong) items.push(conflict(wrong));
    else if (same && (numbersInSameWords(passage, same.ours) || (!holdsResult && row !== undefined))) return;
    else if (isCounting && /^\d+\.?$/.test(passage.text))
      ledger.passOver(passage.numbers, "It counts the rows or the columns.");
    else if (
      row !== undefined &&
      column !== undefined &&
      !byRow.has(row) &&
      table.rows[row].cells.some(({ numbers }, at) => numbers.length > 0 && !table.columns[at].isLabel)
    ) {
      ledger.passOver(passage.numbers, "It is in the label of a row that we lack.");
    } else
      ledger.enterWords(
        passage,
        setting,
        () => (row === undefined ? byColumn.get(column ?? 0) : byRow.get(row)) ?? [],
        other,
      );
    if (
      other &&
      !same &&
      !wrong &&
      row !== undefined &&
      !isSameLabel(passage.text, other.text) &&
      sharedWords(passage.text, other.text) === 0
    )
      renamed.push([passage.text, other.text]);
  }

  const areCounted = areCounting(table.columns.flatMap(({ headings }) => headings));
  for (const [column, { headings }] of table.columns.entries())
    for (const heading of headings) enter(heading, undefined, column, areCounted);
  const counting = table.columns.map(
    ({ isLabel }, column) => isLabel && areCounting(table.rows.map(({ cells }) => cells[column])),
  );
  for (const [row, { panel, cells }] of table.rows.entries()) {
    if (panel) enter(panel, row, undefined, false);
    for (const [column, cell] of cells.entries()) {
      if (table.columns[column].isLabel || (cell.numbers.length === 0 && byPassage.has(cell)))
        enter(cell, row, column, counting[column]);
    }
  }
}
