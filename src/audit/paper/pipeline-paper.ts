// Checks a paper against what a pipeline computes.
import type { Pipeline } from "../../config/pipeline.ts";
import { UserError } from "../../core/errors.ts";
import { type Paper, readPaper } from "../../formats/paper/paper.ts";
import type { Results } from "../../runner/results.ts";
import { checkPapers, type PaperCheck } from "./check.ts";
import { computedOutputs } from "./computed.ts";
import { toReport } from "./publish.ts";
import type { PaperReport } from "./report.ts";

/** Always the files as they lie, even where a step writes to those paths. */
export async function readNamedPapers({ root, papers }: Pipeline): Promise<Paper[]> {
  const read: Paper[] = [];
  for (const { file, place } of papers) {
    read.push(
      await readPaper(root, file).catch((error) => {
        if (!(error instanceof UserError) || error.problems[0].place?.line) throw error;
        throw new UserError(
          error.problems.map((problem) => ({ ...problem, place, cause: `${file}: ${problem.cause}` })),
        );
      }),
    );
  }
  return read;
}

export async function reportOn(pipeline: Pipeline, results: Results, papers: Paper[]): Promise<PaperReport> {
  return toReport(await checkComputed(pipeline, results, papers), pipeline, results);
}

export async function checkComputed(pipeline: Pipeline, results: Results, papers: Paper[]): Promise<PaperCheck> {
  const { outputs, leftOut } = computedOutputs(pipeline, results, papers);
  const isOwn =
    pipeline.papers.length === 0 || papers.some(({ file }) => pipeline.papers.some((named) => named.file === file));
  const check = await checkPapers(papers, outputs, isOwn ? pipeline.corrections : []);
  return { ...check, leftOut: [...check.leftOut, ...leftOut] };
}
