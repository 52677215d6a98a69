// The report without its web pages, for the manuscript and the record.

import { hasPages } from "../config/pages/page-list.ts";
import type { Pipeline } from "../config/pipeline.ts";
import { loadSite } from "../config/site.ts";
import { byPlace, throwIfAny } from "../core/errors.ts";
import { Document } from "../document/document.ts";
import { Memo } from "../document/memo.ts";
import { RenderCache } from "../document/renderers/cache.ts";
import type { Report } from "../document/report.ts";
import type { Run } from "../record/run.ts";
import type { Results } from "../runner/results.ts";
import { paperFor } from "./check/paper-for.ts";
import { reviewFor } from "./review/review-for.ts";

/** What only the site holds, so that a link to it cannot be checked here. */
const WEB_ONLY = /^(assets|scripts|styles|provenance|downloads)\/|^data\/tasks-/;

/** Resolves every page, or throws every problem in them, those of failed tasks included. */
export async function resolveReport(pipeline: Pipeline, results: Results, isAnonymous?: boolean): Promise<Report> {
  const { root } = pipeline;
  const examined = { review: await reviewFor(pipeline, results), paper: await paperFor(pipeline, results) };
  const document = new Document(
    { ...loadSite(pipeline), isAnonymous },
    pipeline,
    results,
    new RenderCache(root),
    new Memo(),
    examined,
  );
  await document.cite();
  const { report, problems } = document.report((path) => WEB_ONLY.test(path));
  document.materials.cache.save();
  throwIfAny(problems.sort(byPlace));
  return report;
}

/** What the finished pages take from the results and from files. A fault in a page could hide some of that, and so is thrown. */
export async function takenByReport(pipeline: Pipeline, results: Results): Promise<Run["report"]> {
  if (!hasPages(pipeline)) return { quotes: [], displays: [], shownFiles: [], shownOutputs: [] };
  return resolveReport(pipeline, results);
}
