// Enters one printed table in the account: its cells, its labels and its notes.
import type { Claim, PrintedSpec } from "../../config/claim.ts";
import type { Table } from "../../formats/numbers/blocks.ts";
import { type NumberPair, pairTable } from "../match/pair.ts";
import { type Legend, legendIn } from "../match/stars.ts";
import type { CellName } from "../pair.ts";
import type { Ours } from "../recomputed.ts";
import { cellNames } from "./cell-names.ts";
import { enterCells } from "./enter-cells.ts";
import { enterLabels } from "./enter-labels.ts";
import { withHeaderAsRow } from "./first-row.ts";
import type { Ledger } from "./ledger.ts";
import { hintsFor, keyColumns, omittedCells, withKeys } from "./overrides.ts";

interface Circumstances {
  claim: Claim;
  spec: PrintedSpec;
  ours: Ours;
  /** That of the whole file, for a table that has none. */
  legend?: Legend;
  /** Which of the file's tables it is, if there are several. */
  ordinal?: number;
}

export function enterTable(ledger: Ledger, read: Table, circumstances: Circumstances): NumberPair[] {
  const { claim, spec, ours, legend, ordinal } = circumstances;
  const keyNames = spec.keys.length > 0 ? spec.keys : (ours.keys ?? []);
  const keys = keyColumns(read, keyNames, ours);
  const table = withKeys(read, keys);
  const hints = hintsFor(table, claim, spec, ours, keys);
  const pairing = pairTable(table, ours.blocks, hints);
  const isHeaded = spec.keys.length > 0 || table.columns.some((_, column) => hints.fieldsOf?.(column));
  const headless = withHeaderAsRow(table, pairing, isHeaded);
  if (headless) return enterTable(ledger, headless, circumstances);
  const named = new Map(keys.flatMap((column, at) => (column === undefined ? [] : [[column, keyNames[at]] as const])));
  // Stata heads the labels of a regression with its outcome, so an output's heading is no name for them.
  const ourNameOf = (column: number): string | undefined =>
    spec.output ? undefined : pairing.labels.find((label) => label.column === column && label.field)?.field;
  const names = cellNames(table, named, ourNameOf);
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
