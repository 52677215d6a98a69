// The check of a pipeline's own paper, for the commands that publish, audit and record it.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { PaperReport } from "../../audit/paper/report.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import { hash } from "../../core/hash.ts";
import type { Results } from "../../runner/results.ts";

const reports = new WeakMap<Results, { recipe: string; report: Promise<PaperReport> }>();

/** Undefined if the pipeline names no paper, or if a step has no result yet. */
export async function paperFor(pipeline: Pipeline, results: Results): Promise<PaperReport | undefined> {
  if (pipeline.papers.length === 0 || ![...pipeline.steps.keys()].every((id) => results.has(id))) return undefined;
  const { readNamedPapers, reportOn } = await import("../../audit/paper/pipeline-paper.ts");
  const papers = await readNamedPapers(pipeline);
  const recipe = papers
    .flatMap(({ files }) => files.map((file) => hash(readFileSync(resolve(pipeline.root, file)))))
    .join();
  if (reports.get(results)?.recipe !== recipe)
    reports.set(results, { recipe, report: reportOn(pipeline, results, papers) });
  return reports.get(results)?.report;
}
