import { dirname, join, posix } from "node:path";
import { exists, projectPath } from "../core/files.ts";
import { shellWord } from "../core/text.ts";

export const PIPELINE_FILE = "pipeline/pipeline.yaml";
export const QUARTO_FILES = ["_quarto.yml", "_quarto.yaml"];
/** The pages in which code is run. */
export const WITH_CODE = /\.(qmd|rmd|ipynb)$/i;
export const PAGE_FILE = /\.(md|qmd|rmd|ipynb)$/i;

export interface Project {
  root: string;
  /** From the root: a document that stands alone, or a _quarto.yml. Absent where the pages are those in content/. */
  manuscript?: string;
}

/** Where the site and the exports are written, from the root. */
export function siteFolderOf({ manuscript = "" }: Project): string {
  return posix.join(posix.dirname(manuscript), "site");
}

/** Several documents may stand in one folder, and each has a record of its own. */
export function recordFileOf(project: Project): string {
  const { manuscript } = project;
  if (!manuscript) return "pipeline/recount.lock";
  const name = PAGE_FILE.test(manuscript) ? posix.parse(manuscript).name : "recount";
  return `${siteFolderOf(project)}/${name}.lock`;
}

/** The words after `recount` that run a command on this project. A document's path starts at `from`. */
export function commandOn({ root, manuscript }: Project, command: string, from: string = process.cwd()): string {
  const named = manuscript && (PAGE_FILE.test(manuscript) ? manuscript : posix.dirname(manuscript));
  const path = named && projectPath(from, root, named);
  return path ? `${command} ${shellWord(path)}` : command;
}

/** That folder and each one above it, the nearest first. */
export function foldersUpFrom(start: string): string[] {
  return start === dirname(start) ? [start] : [start, ...foldersUpFrom(dirname(start))];
}

/** The nearest folder at or above `start` that holds a pipeline. */
export function pipelineRoot(start: string = process.cwd()): string | undefined {
  return foldersUpFrom(start).find((folder) => exists(join(folder, PIPELINE_FILE)));
}
