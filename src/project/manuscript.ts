// Computes a project and writes its manuscript in one format.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { findPart, manuscriptName } from "../config/downloads.ts";
import type { PaperSize } from "../config/paper.ts";
import { loadPipeline, type Pipeline } from "../config/pipeline.ts";
import { loadSite } from "../config/site.ts";
import type { Problem } from "../core/errors.ts";
import { projectPath } from "../core/files.ts";
import { checkOutput, writeOutput } from "../core/output-file.ts";
import { refuseUnsealed } from "../core/seal.ts";
import { warmCitations } from "../document/citations/engine.ts";
import { checkFolder, writeExport } from "../print/export-folder.ts";
import { type FileFormat, type FolderFormat, printFile, printFolder } from "../print/print.ts";
import { warmFormat } from "../print/warm.ts";
import type { Results } from "../runner/results.ts";
import { resolveReport } from "./report.ts";

/** Paths are from the working folder. What is not given comes from site.yaml. */
export interface ManuscriptOptions {
  output?: string;
  part?: string;
  paper?: PaperSize;
  template?: string;
}

export async function writeManuscript(
  root: string,
  format: FileFormat | FolderFormat,
  { output, part, paper, template }: ManuscriptOptions,
  compute: (pipeline: Pipeline) => Promise<Results>,
): Promise<{ path: string; warnings: Problem[] }> {
  const isFile = format === "pdf" || format === "docx";
  const path = output ?? join(root, "site", `${manuscriptName(part)}${isFile ? "." : "-"}${format}`);
  if (!output) mkdirSync(join(root, "site"), { recursive: true });
  if (isFile) checkOutput(path, format);
  else checkFolder(path);
  // site/report.pdf has always been recount's, also before it marked its files.
  if (isFile && (output || format !== "pdf")) refuseUnsealed(path);

  const { print, pages } = loadSite(root);
  if (part !== undefined) findPart(pages, part);
  const configured = format === "markdown" ? undefined : print.templates[format];
  const chosen = template ? { file: projectPath(root, process.cwd(), template) } : configured;
  const options = { part, paper: paper ?? print.paper, template: chosen };
  warmCitations(root);
  warmFormat(root, format);
  const pipeline = loadPipeline(root);
  const report = await resolveReport(pipeline, await compute(pipeline));
  if (isFile) writeOutput(path, format, await printFile(root, report, format, options));
  else writeExport(path, await printFolder(root, report, format, options));
  return { path, warnings: report.warnings };
}
