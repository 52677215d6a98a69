import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { PaperCheck } from "../../audit/paper/check.ts";
import { toEntry } from "../../audit/paper/describe.ts";
import { PIPELINE_FILE, pipelineRoot } from "../../config/root.ts";
import { describeProblem, throwIfAny, UserError } from "../../core/errors.ts";
import { isFile, isPdf, projectPath } from "../../core/files.ts";
import { toJson } from "../../core/json.ts";
import { checkOutput, writeOutput } from "../../core/output-file.ts";
import { type Paper, readPaper } from "../../formats/paper/paper.ts";
import { checkAgainst } from "../../project/check/against.ts";
import { markedPdf } from "../../project/check/marked-pdf.ts";
import { checkPage } from "../../web/check/page.ts";
import type { CheckOptions } from "../check.ts";
import { print, warn } from "../output.ts";
import { checkSummary } from "./summary.ts";

export async function runCheck(files: string[], options: CheckOptions): Promise<void> {
  const { against, output = [], json } = options;
  const check = against ? await checkFiles(files, against, output) : await checkProject(files, options);
  if (check.numbers.length === 0)
    throw new UserError({
      place: { file: check.papers[0].file },
      cause: "No number was found in the paper.",
      remedy: "Check that this is the right file, and that it has text.",
    });
  print(json ? toJson(check.numbers.map(toEntry), 2) : checkSummary(check, !against));
  for (const warning of check.warnings) warn(describeProblem(warning));
  await write(output, check, !against);
  if (!json && output.length === 0) {
    const marked = check.papers.some(({ file }) => isPdf(file)) ? ", or --output marked.pdf" : "";
    warn(`\nTo see every number with its source, add --output check.html${marked}.`);
  }
  if (check.numbers.some(({ verdict }) => verdict === "not-reproduced")) process.exitCode = 1;
}

async function readPapers(folder: string, files: string[]): Promise<Paper[]> {
  const papers: Paper[] = [];
  for (const file of new Set(files.map((each) => projectPath(folder, resolve(each)))))
    papers.push(await readPaper(folder, file));
  return papers;
}

async function checkFiles(files: string[], against: string[], outputs: string[]): Promise<PaperCheck> {
  if (files.length === 0)
    throw new UserError({
      cause: "No paper is named.",
      remedy: "Name it first: recount check paper.pdf --against results/",
    });
  const folder = process.cwd();
  const papers = await readPapers(folder, files);
  checkOutputs(outputs, papers, folder);
  return checkAgainst(papers, against, folder);
}

async function checkProject(files: string[], { output = [], jobs }: CheckOptions): Promise<PaperCheck> {
  const [{ openPipeline, runAll }, { checkComputed, readNamedPapers }] = await Promise.all([
    import("../project.ts"),
    import("../../audit/paper/pipeline-paper.ts"),
  ]);
  const pipeline = openPipeline(projectRoot());
  const papers = files.length > 0 ? await readPapers(pipeline.root, files) : await readNamedPapers(pipeline);
  if (papers.length === 0) {
    throw new UserError({
      cause: "No paper is named.",
      remedy: `Name it, as in recount check paper.pdf, or add "paper:" to ${PIPELINE_FILE}.`,
    });
  }
  checkOutputs(output, papers, pipeline.root);
  const results = await runAll({ jobs })(pipeline);
  throwIfAny(results.failures());
  const check = await checkComputed(pipeline, results, papers);
  // In an adopted package a failure is a finding, and stops nothing.
  const failed = results.tasks().filter(({ result }) => result?.failures?.length);
  const warnings = failed.map(({ name }) => ({
    cause: `${name} failed, so what it should compute cannot be found.`,
    remedy: `See why with: recount log ${name}`,
  }));
  return { ...check, warnings: [...check.warnings, ...warnings] };
}

function projectRoot(): string {
  const root = pipelineRoot();
  if (root) return root;
  throw new UserError({
    cause: `There is nothing to check against: no ${PIPELINE_FILE} is in this folder or any above it.`,
    remedy: "Name the outputs, as in --against results/. Or run the paper's scripts first, with: recount adopt",
  });
}

function checkOutputs(outputs: string[], papers: Paper[], folder: string): void {
  const own = papers.flatMap(({ files }) => files.map((file) => resolve(folder, file)));
  for (const output of outputs) {
    if (!isPdf(output) && !/\.html?$/i.test(output)) {
      throw new UserError({
        cause: `"${output}" ends in neither .pdf nor .html.`,
        remedy: "Choose .pdf for a marked copy, or .html for a page.",
      });
    }
    if (isFile(output) && own.some((file) => isFile(file) && realpathSync(file) === realpathSync(output))) {
      throw new UserError({ cause: `${output} is the paper, so it was not replaced.`, remedy: "Choose another name." });
    }
    checkOutput(output, isPdf(output) ? "pdf" : "html");
  }
  if (outputs.filter(isPdf).length > papers.filter(({ file }) => isPdf(file)).length) {
    throw new UserError({
      cause: "Only a paper that is a PDF can be marked, and each only once.",
      remedy: "For a page that shows any paper, use: --output check.html",
    });
  }
}

/** The first PDF that is asked for marks the first paper that is one, and so on. */
async function write(outputs: string[], check: PaperCheck, wasRun: boolean): Promise<void> {
  const unmarked = check.papers.filter(({ file }) => isPdf(file));
  for (const output of outputs) {
    if (isPdf(output)) writeOutput(output, "pdf", await markedPdf(check, unmarked.shift() as Paper));
    else writeOutput(output, "html", checkPage(check, wasRun));
    warn(`Wrote ${output}.`);
  }
}
