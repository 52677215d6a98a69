import { existsSync } from "node:fs";
import { join } from "node:path";
import { audit, observe } from "../audit/audit.ts";
import type { Pipeline } from "../config/pipeline.ts";
import { RECORD_FILE } from "../config/root.ts";
import { UserError } from "../core/errors.ts";
import { writeAtomically } from "../core/output-file.ts";
import type { PlacedRun } from "../record/changes.ts";
import { type Comparison, compareWithRecord } from "../record/compare.ts";
import { compareValues } from "../record/compare-values.ts";
import { isUnsteady } from "../record/file-content.ts";
import { type RunRecord, readRecord, recordText } from "../record/record.ts";
import { toRecord } from "../record/run.ts";
import type { Results } from "../runner/results.ts";
import { quotedInReport } from "./report.ts";
import { SITE_FOLDER } from "./site-folder.ts";

/** The results with their verdicts, and what the pages take from them. */
export async function examineRun(pipeline: Pipeline, results: Results): Promise<PlacedRun> {
  const [audited, observed] = [audit(pipeline, results), observe(pipeline, results)];
  return { pipeline, results, audited, observed, published: await quotedInReport(pipeline, results) };
}

export function requireRecord(root: string): RunRecord {
  const recorded = readRecord(root);
  if (recorded) return recorded;
  const remedy = "Write it with: recount verify --update";
  throw new UserError({ place: { file: RECORD_FILE }, cause: "There is no record yet.", remedy });
}

export async function verifyResults(recorded: RunRecord, pipeline: Pipeline, results: Results): Promise<Comparison[]> {
  return compareWithRecord(recorded, await examineRun(pipeline, results));
}

export async function updateRecord(pipeline: Pipeline, results: Results): Promise<RunRecord> {
  const record = toRecord(await examineRun(pipeline, results));
  writeAtomically(join(pipeline.root, RECORD_FILE), recordText(record));
  return record;
}

/** The record of these results, and whether they differ from the one in the project. */
export async function recordOf(pipeline: Pipeline, results: Results): Promise<{ text: string; differs: boolean }> {
  const [run, recorded] = [await examineRun(pipeline, results), readRecord(pipeline.root)];
  const comparisons = recorded ? compareWithRecord(recorded, run) : [];
  return { text: recordText(toRecord(run)), differs: comparisons.some(({ status }) => status === "different") };
}

/** The tasks whose cached result was not what they gave when they ran again, each with where it differed. */
export function replacedInCache(results: Results): string[] {
  return results.tasks().flatMap(({ name, result, replaced }) => {
    if (!replaced || !result) return [];
    if (!result.value) {
      const paths = Object.keys({ ...replaced.files, ...result.files });
      // A PDF or the like differs on every run, and to name it each time would bury a true warning.
      const changed = paths.filter(
        (path) => !isUnsteady(path) && replaced.files[path]?.hash !== result.files[path]?.hash,
      );
      return changed.length > 0 ? `${name}: ${changed.join(", ")}` : [];
    }
    const { status } = compareValues(results.valueIn(replaced), results.valueIn(result));
    return status === "different" ? name : [];
  });
}

/** A site that was built earlier may show numbers that these results have replaced. Gives whether there was one. */
export async function refreshSite(pipeline: Pipeline, results: Results): Promise<boolean> {
  if (!existsSync(join(pipeline.root, SITE_FOLDER, "index.html"))) return false;
  const { buildSite } = await import("./build.ts");
  await buildSite(pipeline, async () => results);
  return true;
}
