// The report without its web pages, for the manuscript and the record.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Pipeline } from "../config/pipeline.ts";
import { INDEX_PAGE, loadSite } from "../config/site.ts";
import { collect, throwIfAny } from "../core/errors.ts";
import { byPlace, Document } from "../document/document.ts";
import { Memo } from "../document/memo.ts";
import { RenderCache } from "../document/renderers/cache.ts";
import type { Report } from "../document/report.ts";
import type { Run } from "../record/run.ts";
import type { Results } from "../runner/results.ts";

/** What only the site holds, so that a link to it cannot be checked here. */
const WEB_ONLY = /^(assets|scripts|styles|provenance|downloads)\/|^data\/tasks-/;

function open(pipeline: Pipeline, results: Results): Document {
  return new Document(loadSite(pipeline.root), pipeline, results, new RenderCache(pipeline.root), new Memo());
}

/** Resolves every page, or throws every problem in them, those of failed tasks included. */
export async function resolveReport(pipeline: Pipeline, results: Results): Promise<Report> {
  const document = open(pipeline, results);
  await document.cite();
  const { report, problems } = document.report((path) => WEB_ONLY.test(path));
  document.materials.cache.save();
  throwIfAny(problems.sort(byPlace));
  return report;
}

/** What the finished pages take from the results and from files. A fault in a page does not stop this, as it would a build. */
export function takenByReport(pipeline: Pipeline, results: Results): Run["report"] {
  const hasPages = existsSync(join(pipeline.root, "content", INDEX_PAGE));
  const document = hasPages ? collect([], () => open(pipeline, results)) : undefined;
  const report = document?.report(() => true).report;
  document?.materials.cache.save();
  return report ?? { quotes: [], displays: [], shownFiles: [] };
}
