// The check of a pipeline's own paper, for the commands that publish, audit and record it.
import { resolve } from "node:path";
import type { PaperReport } from "../../audit/paper/report.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import { isFile, readBytes } from "../../core/files.ts";
import { hash } from "../../core/hash.ts";
import type { Results } from "../../runner/results.ts";

interface Kept {
  pipeline: Pipeline;
  files: string[];
  hashes: string;
  report: Promise<PaperReport>;
}

const reports = new WeakMap<Results, Kept>();

/** Undefined if the pipeline names no paper, or if a step has no result yet. */
export async function paperFor(pipeline: Pipeline, results: Results): Promise<PaperReport | undefined> {
  if (pipeline.papers.length === 0 || ![...pipeline.steps.keys()].every((id) => results.has(id))) return undefined;
  const kept = reports.get(results);
  if (kept?.pipeline === pipeline && kept.hashes === hashesOf(kept.files)) return kept.report;
  const { readNamedPapers, reportOn } = await import("../../audit/paper/pipeline-paper.ts");
  const papers = await readNamedPapers(pipeline);
  const files = papers.flatMap((paper) => paper.files.map((file) => resolve(pipeline.root, file)));
  const report = reportOn(pipeline, results, papers);
  reports.set(results, { pipeline, files, hashes: hashesOf(files), report });
  return report;
}

function hashesOf(files: string[]): string {
  return files.map((file) => isFile(file) && hash(readBytes(file))).join();
}
