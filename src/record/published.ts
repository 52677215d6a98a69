// What a finished report publishes, beside its quoted values and the prose that its author typed. Each thing is taken
// whole, as its step or file gave it, so that no part of it, such as a heading, can change unseen.

import type { AuditedClaim } from "../audit/audit.ts";
import type { ReportedPart } from "../audit/paper/report.ts";
import { type Step, stepId } from "../config/step.ts";
import type { Place } from "../core/errors.ts";
import { hash } from "../core/hash.ts";
import type { Table } from "../core/types.ts";
import type { FigureValue } from "../displays/figure/value.ts";
import type { WrittenTable } from "../displays/steps/table.ts";
import type { Display, ShownFile, ShownOutput } from "../document/report.ts";
import { Privacy, unnamedFiles } from "../web/pages/privacy.ts";
import { logContent } from "./file-content.ts";
import { ofShownOutput } from "./page-outputs.ts";
import { fileEntry, madeBy, ofValue, originOf, type RecordItem, runTimesOf } from "./results.ts";
import type { Run } from "./run.ts";

export interface Published extends RecordItem {
  kind: "table" | "figure" | "file" | "finding" | "log" | "output";
  place?: Place;
}

export function publishedIn(run: Run): Published[] {
  const { report, audited, observed } = run;
  const all = [
    ...report.displays.map((display) => ofDisplay(run, display)),
    ...report.shownOutputs.flatMap((output) => ofOutput(run, output)),
    ...report.shownFiles.map((file) => ofFile(run, file)),
    ...[...audited, ...observed].flatMap((item) => ofClaim(run, item as AuditedClaim)),
    ...(run.paper?.parts ?? []).map(ofPaperPart),
    ...logsOf(run),
  ];
  // What is shown twice counts once, where it comes first.
  return [...new Map(all.toReversed().map((item) => [item.id, item])).values()].reverse();
}

function ofDisplay(run: Run, { step: id, label, place }: Display): Published {
  const step = run.pipeline.steps.get(id) as Step;
  const named = { id, name: label, place };
  const asFile = (path: string): Published => ofFile(run, { path, bytes: run.results.readFile(path) as Buffer });
  if (step.kind === "table") {
    const table = run.results.value(id) as Table | WrittenTable;
    return { ...("written" in table ? asFile(table.written) : ofValue(table)), ...named, kind: "table" };
  }
  const figure = run.results.value(id) as FigureValue;
  if ("picture" in figure) return { ...asFile(figure.picture.path), ...named, kind: "figure" };
  // Another version of recount may draw the same values a little differently, as another machine's fonts do.
  const { rows, columns = [], alt, returned: _unpublished, ...drawing } = figure;
  const values = { rows, columns, alt };
  const look = hash(JSON.stringify(drawing));
  const content = () => ({ says: [values], looks: [look] });
  return {
    ...named,
    kind: "figure",
    exact: hash(ofValue(values).exact + look),
    content,
    origin: () => originOf(run, step),
  };
}

function ofOutput(run: Run, output: ShownOutput): Published[] {
  const { step: page, name: own, place } = output;
  const step = run.pipeline.steps.get(page);
  const name = own.startsWith(`${page}: `) ? own : `${page}: ${own}`;
  const fingerprinted = ofShownOutput(output, runTimesOf(run, step));
  return fingerprinted
    ? [{ id: `output:${name}`, name, kind: "output", place, ...fingerprinted, ...madeBy(run, step) }]
    : [];
}

function ofFile(run: Run, { path, bytes, place }: ShownFile): Published {
  return { ...fileEntry(run, { path, hash: hash(bytes), size: bytes.length }, () => bytes), kind: "file", place };
}

/** All that a claim's function returned, and each number as the paper prints it. */
function ofClaim({ results }: Run, { claim, cells = [], unexamined = [] }: AuditedClaim): Published[] {
  if (claim.unchecked) return [];
  const id = stepId("claim", claim.name);
  const printed = cells.map((cell) => cell.printed + "*".repeat(cell.stars?.printed ?? 0));
  const value = [results.value(id) ?? null, [...printed, ...unexamined.map((number) => number.printed)]];
  return [{ id, name: claim.name, kind: "finding", place: claim.locate(), ...ofValue(value) }];
}

function ofPaperPart({ id, steps, numbers }: ReportedPart): Published {
  const shown = numbers.map(({ text, where, verdict, ours, source, note }) => [
    text,
    where,
    verdict,
    ours ?? "",
    source ?? "",
    note ?? "",
  ]);
  const value = [steps.map(({ id, script = id }) => script), shown];
  return { id: stepId("claim", id), name: id, kind: "finding", ...ofValue(value) };
}

function logsOf(run: Run): Published[] {
  const { pipeline, results } = run;
  const steps = [...results.steps.values()].flatMap(({ step }) => (step.publishesLog ? step : []));
  if (steps.length === 0) return [];
  const privacy = new Privacy(pipeline.root, unnamedFiles(pipeline, results));
  return steps.map((step) => {
    const log = privacy.publishedLog(results, step) ?? "";
    const named = { id: `log:${step.id}`, name: step.id, place: step.locate("log") };
    return {
      ...named,
      kind: "log",
      exact: hash(log),
      content: () => logContent(log, runTimesOf(run, step)),
      isUnordered: true,
      ...madeBy(run, step),
    };
  });
}
