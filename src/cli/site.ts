// What the commands that build the site say of it.
import type { Project } from "../config/root.ts";
import { describeProblem, type Problem } from "../core/errors.ts";
import { projectPath } from "../core/files.ts";
import { distFolderOf } from "../project/site-folder.ts";
import { warn } from "./output.ts";

export function showWarnings(warnings: Problem[]): void {
  for (const text of new Set(warnings.map(describeProblem))) warn(text);
}

export function sayBuilt(project: Project, warnings: Problem[]): void {
  const { root, manuscript } = project;
  showWarnings(warnings);
  warn(`Built ${projectPath(manuscript ? process.cwd() : root, root, distFolderOf(project))}/index.html`);
}
