// A finished run, and the record that is made of it.
import type { AuditedClaim, AuditedObservation } from "../audit/audit.ts";
import { auditEntries, cellId } from "../audit/entries.ts";
import { type PaperReport, paperEntries } from "../audit/paper/report.ts";
import { type Review, reviewEntries } from "../audit/review.ts";
import type { Pipeline } from "../config/pipeline.ts";
import { encodeResult } from "../core/result.ts";
import type { Table } from "../core/types.ts";
import type { Report } from "../document/report.ts";
import type { Results } from "../runner/results.ts";
import { type Fingerprint, fingerprintOf } from "./fingerprint.ts";
import { publishedIn } from "./published.ts";
import { emptyRecord, type RunRecord } from "./record.ts";
import { type RecordItem, resultsOf } from "./results.ts";
import type { Tolerance } from "./rounding.ts";
import { type TableCells, toTableCells } from "./table-cells.ts";

export interface Run {
  pipeline: Pipeline;
  results: Results;
  audited: AuditedClaim[];
  observed: AuditedObservation[];
  review?: Review;
  paper?: PaperReport;
  /** What the finished report has taken from the results and from files. */
  report: Pick<Report, "quotes" | "displays" | "shownFiles" | "shownOutputs">;
}

/** The most characters of a table or figure that the record keeps. Nobody reads the cells of a larger one. */
const LARGEST_KEPT = { table: 100_000, figure: 20_000 };

export async function toRecord(run: Run): Promise<RunRecord> {
  return {
    ...keptInFull(run),
    published: await fingerprints(publishedIn(run), "published"),
    hashes: await fingerprints(resultsOf(run), "unpublished"),
  };
}

async function fingerprints(entries: RecordItem[], tolerance: Tolerance): Promise<Map<string, Fingerprint>> {
  const byId = new Map<string, Fingerprint>();
  // One at a time, as each may be large.
  for (const entry of entries) byId.set(entry.id, await fingerprintOf(entry, tolerance));
  return byId;
}

/** The record without its hashes. These parts let `verify` and `diff` say where something changed, and from what. */
export function keptInFull({ results, audited, observed, review, paper, report }: Run): RunRecord {
  const record = emptyRecord();
  for (const { id, verdict } of [...auditEntries(audited), ...reviewEntries(review)]) record.verdicts.set(id, verdict);
  for (const { claim, found, table, cells } of [...audited, ...observed] as AuditedClaim[]) {
    for (const cell of cells ?? [])
      if (!cell.unchecked && !cell.range) record.findings.set(cellId(claim.name, cell), cell.recomputed);
    if (cells || claim.unchecked) continue;
    const kept = table && keptCells(table, LARGEST_KEPT.table);
    record.findings.set(claim.name, { found, ...(kept && { table: kept }) });
  }
  for (const { id, verdict, found } of paperEntries(paper)) {
    record.verdicts.set(id, verdict);
    record.findings.set(id, { found });
  }
  for (const { path, value } of report.quotes) record.quoted.set(path, value);
  for (const { step } of report.displays) {
    // A picture has no rows.
    const { rows, columns } = results.value(step) as Partial<Table>;
    const kept = rows && keptCells({ rows }, LARGEST_KEPT[step.startsWith("table:") ? "table" : "figure"]);
    if (kept) record.shown.set(step, { ...kept, ...(columns && { columns }) });
  }
  return record;
}

function keptCells(table: Table, largest: number): TableCells | undefined {
  const cells = toTableCells(table);
  return encodeResult(cells).length <= largest ? cells : undefined;
}
