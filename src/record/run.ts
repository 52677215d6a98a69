// A finished run, as the record sees it.

import type { AuditedClaim, AuditedObservation } from "../audit/audit.ts";
import { auditEntries, cellId } from "../audit/entries.ts";
import { withNeeds } from "../config/graph.ts";
import type { Pipeline } from "../config/pipeline.ts";
import { describeAction, type Step } from "../config/step.ts";
import { hash } from "../core/hash.ts";
import { encodeResult } from "../core/result.ts";
import type { Table } from "../core/types.ts";
import type { Quoted } from "../runner/look-up.ts";
import type { TaskOutcome } from "../runner/outcome.ts";
import type { Results } from "../runner/results.ts";
import { type Fingerprint, fingerprintFile, fingerprintValue, shorten, shortHash } from "./fingerprint.ts";
import { emptyRecord, type RunRecord } from "./record.ts";
import { type TableCells, toTableCells } from "./table-cells.ts";

export interface Run {
  pipeline: Pipeline;
  results: Results;
  audited: AuditedClaim[];
  observed: AuditedObservation[];
  /** What the pages take from the results. */
  published: { quotes: Quoted[]; displays: { step: string }[]; outputs: { path: string }[] };
}

/** One task's value, or one file of a script. */
export interface Result {
  /** Its name in the record. */
  id: string;
  /** Its name for the user. */
  name: string;
  step: Step;
  path?: string;
  /** The exact hash of its fingerprint. */
  exact: string;
  /** Reads the whole of it, so it is called only when needed. */
  fingerprint(): Fingerprint;
}

/** The most characters of a table or figure that the record keeps. Nobody reads the cells of a larger one. */
const LARGEST_KEPT = { table: 100_000, figure: 20_000 };

export function toRecord(run: Run): RunRecord {
  return { ...publishedPart(run), hashes: new Map(resultsOf(run).map(({ id, fingerprint }) => [id, fingerprint()])) };
}

/** The record without its hashes. */
export function publishedPart({ results, audited, observed, published }: Run): RunRecord {
  const record = emptyRecord();
  for (const { id, verdict } of auditEntries(audited)) record.verdicts.set(id, verdict);
  for (const { claim, found, table, cells } of [...audited, ...observed] as AuditedClaim[]) {
    for (const cell of cells ?? [])
      if (!cell.unchecked && !cell.range) record.findings.set(cellId(claim.name, cell), cell.recomputed);
    if (cells || claim.unchecked) continue;
    const kept = table && keptCells(table, LARGEST_KEPT.table);
    record.findings.set(claim.name, { found, ...(kept && { table: kept }) });
  }
  for (const { path, value } of published.quotes) record.quoted.set(path, value);
  for (const { step } of published.displays) {
    // The value of a figure or table holds only what is published, and a picture's has no rows.
    const { rows } = results.value(step) as Partial<Table>;
    const kept = rows && keptCells({ rows }, LARGEST_KEPT[step.startsWith("table:") ? "table" : "figure"]);
    if (kept) record.shown.set(step, kept);
  }
  return record;
}

function keptCells(table: Table, largest: number): TableCells | undefined {
  const cells = toTableCells(table);
  return encodeResult(cells).length <= largest ? cells : undefined;
}

/** Every result of an experiment, figure or table, each after those that it rests on. */
export function resultsOf(run: Run): Result[] {
  const origins = new Map<Step, string>();
  function originOf(step: Step): string {
    const known = origins.get(step) ?? origin(run, step);
    origins.set(step, known);
    return known;
  }

  function fileResult(step: Step, file: { path: string; hash: string; size: number }): Result {
    const output = run.pipeline.outputs.at(file.path);
    // The names of the files in a folder may be data, such as one for each patient.
    const recordedPath = !output || output.path === file.path ? file.path : `${output.path}/#${shortHash(file.path)}`;
    const read = (): Buffer => run.results.readFile(file.path) as Buffer;
    const fingerprint = (): Fingerprint => fingerprintFile(file, read, output && (() => originOf(output.step)));
    return {
      id: `file:${recordedPath}`,
      name: file.path,
      step,
      path: file.path,
      exact: shorten(file.hash),
      fingerprint,
    };
  }

  function ofTask(step: Step, { name, result, files }: TaskOutcome): Result[] {
    if (!result?.value)
      return Object.entries(result?.files ?? {}).map(([path, file]) => fileResult(step, { ...file, path }));
    const ofValue = (fullHash: string, read: () => unknown): Result[] => [
      { id: name, name, step, exact: shorten(fullHash), fingerprint: () => fingerprintValue(fullHash, read()) },
    ];
    if (step.kind === "experiment") return ofValue(result.value.hash, () => run.results.valueIn(result));
    const isPicture = step.kind === "figure" && step.action.type === "file";
    if (isPicture) return [{ ...fileResult(step, files[0]), id: name, name, path: undefined }];
    // Its values alone: labels, colours and layout are no results.
    const { rows } = run.results.value(name) as Table;
    return ofValue(hash(encodeResult(rows)), () => rows);
  }

  return [...run.results.steps.values()].flatMap(({ step, tasks }) =>
    step.kind === "claim" ? [] : tasks.flatMap((task) => ofTask(step, task)),
  );
}

/** Covers the commands, code and data behind a step, but no program's version, which differs between machines. */
function origin({ pipeline, results }: Run, step: Step): string {
  const parts = withNeeds(pipeline.steps, [step]).map((one) => {
    const files = results.provenance(one.id).used.filter(({ path }) => !results.producerOf(path));
    return [describeAction(one), one.params, one.matrix, files.map((file) => `${file.path} ${file.hash}`).sort()];
  });
  return shortHash(JSON.stringify([pipeline.seed, parts]));
}
