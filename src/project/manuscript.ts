// Computes a project and writes its manuscript in one format.

import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { findPart, manuscriptName } from "../config/downloads.ts";
import type { PaperSize } from "../config/paper-sizes.ts";
import { loadPipeline, type Pipeline } from "../config/pipeline.ts";
import { type Project, siteFolderOf } from "../config/root.ts";
import { loadSite } from "../config/site.ts";
import { type Problem, UserError } from "../core/errors.ts";
import { projectPath, statOf } from "../core/files.ts";
import { checkOutput, writeAtomically } from "../core/output-file.ts";
import { EXPORT_LIST, refuseToReplace } from "../core/own-files.ts";
import { writeOwnFolder } from "../core/own-folder.ts";
import { warmCitations } from "../document/citations/engine.ts";
import type { Report } from "../document/report.ts";
import { type FileFormat, type FolderFormat, type PrintOptions, printFile, printFolder } from "../print/print.ts";
import type { Half } from "../print/supplement.ts";
import { warmFormat } from "../print/warm.ts";
import type { Results } from "../runner/results.ts";
import { resolveReport } from "./report.ts";

const BIBTEX_MS = 1000;

/** Paths are from the working folder. What is not given comes from site.yaml. */
export interface ManuscriptOptions {
  output?: string;
  part?: string;
  paper?: PaperSize;
  template?: string;
  linestretch?: number;
  lineNumbers?: boolean;
  anonymous?: boolean;
  supplement?: "end" | "separate";
}

export async function writeManuscript(
  project: Project,
  format: FileFormat | FolderFormat,
  given: ManuscriptOptions,
  compute: (pipeline: Pipeline) => Promise<Results>,
): Promise<{ paths: string[]; warnings: Problem[] }> {
  const { output, part, paper, template, anonymous, supplement } = given;
  const { root } = project;
  const siteFolder = join(root, siteFolderOf(project));
  const isFile = format === "pdf" || format === "docx";
  const path =
    output ?? join(siteFolder, `${manuscriptName(part)}${anonymous ? "-anonymous" : ""}${isFile ? "." : "-"}${format}`);
  if (!output) mkdirSync(siteFolder, { recursive: true });
  const halves = new Map<string, Half | undefined>([[path, supplement === "separate" ? "main" : undefined]]);
  if (supplement === "separate")
    halves.set(path.replace(isFile ? /(\.\w+)?$/ : /[\\/]*$/, isFile ? "-supplement$&" : "-supplement"), "supplement");
  for (const each of halves.keys()) checkDestination(each, format);

  const config = loadSite(project);
  const { print, pages } = config;
  if (part !== undefined) findPart(pages, part);
  const configured = format === "markdown" ? undefined : print.templates[format];
  const chosen = template ? { file: projectPath(root, process.cwd(), template) } : configured;
  const { linestretch = print.linestretch, lineNumbers = print.lineNumbers } = given;
  const options = { project, part, paper: paper ?? print.paper, template: chosen, linestretch, lineNumbers };
  warmCitations(project, config);
  warmFormat(format);
  const pipeline = loadPipeline(project);
  const report = await resolveReport(pipeline, await compute(pipeline), anonymous);
  const warnings = [...report.warnings];
  for (const [destination, half] of halves) {
    // Both halves are checked as a whole, and would say the same.
    const warn = half === "supplement" ? undefined : (found: Problem[]) => warnings.push(...found);
    await writeOne(root, report, format, destination, { ...options, half, warn });
  }
  return { paths: [...halves.keys()], warnings };
}

async function writeOne(
  root: string,
  report: Report,
  format: FileFormat | FolderFormat,
  path: string,
  options: PrintOptions,
): Promise<void> {
  if (format === "pdf" || format === "docx") {
    const printed = await printFile(root, report, format, options);
    // Someone may have saved their notes in it during a long run.
    checkDestination(path, format);
    writeAtomically(path, printed);
  } else {
    const remedy = "Rename it, and it stays beside the export; or choose another folder with --output.";
    const folder = {
      folder: resolve(path),
      list: EXPORT_LIST,
      remedy,
      disposable: isFromBibtex(path) ? ["main.bbl"] : [],
    };
    writeOwnFolder(folder, await printFolder(root, report, format, options));
  }
}

function checkDestination(path: string, format: FileFormat | FolderFormat): void {
  if (format === "pdf" || format === "docx") {
    checkOutput(path, format);
    refuseToReplace(path);
  } else if (statOf(path)?.isFile()) {
    throw new UserError({ cause: `${path} is a file, and this export is a folder.`, remedy: "Choose another name." });
  }
}

/** BibTeX writes main.bbl again whenever it is run, and its log after that. A later change is someone's own. */
function isFromBibtex(folder: string): boolean {
  const [list, log] = ["main.bbl", "main.blg"].map((name) => statOf(join(folder, name))?.mtimeMs);
  return list !== undefined && log !== undefined && list <= log + BIBTEX_MS;
}
