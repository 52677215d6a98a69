import { groupBy } from "../../core/group.ts";
import type { Passage } from "../../formats/numbers/blocks.ts";
import { isSameLabel, numberOf, sharedWords, statisticOf } from "../match/names.ts";
import type { LabelPair } from "../match/pair.ts";
import { numbersInSameWords } from "../match/pair-labels.ts";
import type { Mismatch } from "../pair.ts";
import { type Ledger, OMITTED, type Paired } from "./ledger.ts";
import { areCounting, whyNoResult } from "./words.ts";

export function enterLabels(ledger: Ledger, { table, pairs, labels, nameAt, isOmitted }: Paired): void {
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
      (row !== undefined || !goesWithoutSaying(passage.text, other.text)) &&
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

/** A column that is only numbered, as (1), plainly holds a model's estimates. */
function goesWithoutSaying(heading: string, ours: string): boolean {
  return numberOf(heading) !== undefined && statisticOf(ours) === "estimate";
}
