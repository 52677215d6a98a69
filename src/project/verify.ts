import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { audit, observe } from "../audit/audit.ts";
import type { Pipeline } from "../config/pipeline.ts";
import { commandOn, type Project, recordFileOf } from "../config/root.ts";
import type { Step } from "../config/step.ts";
import { throwIfAny, UserError } from "../core/errors.ts";
import { writeAtomically } from "../core/output-file.ts";
import { type Comparison, compareWithRecord } from "../record/compare.ts";
import { compareValues } from "../record/compare-values.ts";
import { variesByItself } from "../record/file-content.ts";
import { type RunRecord, readRecord, recordText } from "../record/record.ts";
import { type Run, toRecord } from "../record/run.ts";
import { withSecondRun } from "../record/second-run.ts";
import { Cache } from "../runner/cache/cache.ts";
import type { Results } from "../runner/results.ts";
import type { RunOptions } from "../runner/run.ts";
import { paperFor } from "./check/paper-for.ts";
import { takenByReport } from "./report.ts";
import { reviewFor } from "./review/review-for.ts";
import { distFolderOf } from "./site-folder.ts";

/** Brings all of a pipeline's steps up to date. */
export type Compute = (pipeline: Pipeline, options?: Pick<RunOptions, "forces">) => Promise<Results>;

/** The results with their verdicts, and what the pages take from them. */
export async function examineRun(pipeline: Pipeline, results: Results): Promise<Run> {
  const [audited, observed] = [audit(pipeline, results), observe(pipeline, results)];
  const [review, paper] = [await reviewFor(pipeline, results), await paperFor(pipeline, results)];
  return { pipeline, results, audited, observed, review, paper, report: await takenByReport(pipeline, results) };
}

export function requireRecord(project: Project): RunRecord {
  const recorded = readRecord(project);
  if (recorded) return recorded;
  const remedy = `Write it with: ${commandOn(project, "recount verify --update")}`;
  throw new UserError({ place: { file: recordFileOf(project) }, cause: "There is no record yet.", remedy });
}

export async function verifyRun(recorded: RunRecord, run: Run, compute: Compute): Promise<Comparison[]> {
  const { pipeline, results } = run;
  async function runAgain(steps: Set<Step>): Promise<Run> {
    const again = await compute(pipeline, { forces: (_task, step) => steps.has(step) });
    // The cache goes back to the results that the site shows.
    const cache = new Cache(pipeline.root);
    for (const { id } of steps) {
      for (const { key, result } of results.steps.get(id)?.tasks ?? []) if (key && result) cache.write(key, result);
    }
    throwIfAny(again.failures());
    return examineRun(pipeline, again);
  }
  const comparisons = await withSecondRun(await compareWithRecord(recorded, run), recorded, run, runAgain);
  return comparisons.map(({ id: _id, ...comparison }) => comparison);
}

export async function updateRecord(run: Run): Promise<RunRecord> {
  const record = await toRecord(run);
  const path = join(run.pipeline.root, recordFileOf(run.pipeline));
  mkdirSync(dirname(path), { recursive: true });
  writeAtomically(path, recordText(record));
  return record;
}

/** The tasks whose cached result was not what they gave when they ran again, each with where it differed. */
export function replacedInCache(results: Results): string[] {
  return results.tasks().flatMap(({ name, result, replaced }) => {
    if (!replaced || !result) return [];
    // A page's outputs may hold random ids, and its record says whether they differ.
    if (results.steps.get(name)?.step.kind === "page") return [];
    if (!result.value) {
      const paths = Object.keys({ ...replaced.files, ...result.files });
      // A PDF or the like differs on every run, and to name it each time would bury a true warning.
      const changed = paths.filter(
        (path) => !variesByItself(path) && replaced.files[path]?.hash !== result.files[path]?.hash,
      );
      return changed.length > 0 ? `${name}: ${changed.join(", ")}` : [];
    }
    const { status } = compareValues(results.valueIn(replaced), results.valueIn(result), "unpublished");
    return status === "different" ? name : [];
  });
}

/** A site that was built earlier may show numbers that these results have replaced. Gives whether there was one. */
export async function refreshSite(pipeline: Pipeline, results: Results): Promise<boolean> {
  if (!existsSync(join(pipeline.root, distFolderOf(pipeline), "index.html"))) return false;
  const { buildSite } = await import("./build.ts");
  await buildSite(pipeline, async () => results);
  return true;
}
