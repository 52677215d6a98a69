// Building the site, for the commands that go on to do something with it.

import { describeProblem, type Problem } from "../core/errors.ts";
import { projectPath } from "../core/files.ts";
import { type BuiltSite, buildSite } from "../project/build.ts";
import { distFolderOf } from "../project/site-folder.ts";
import type { JobsOption, OnOption } from "./options.ts";
import { warn } from "./output.ts";
import { openPipeline, runAll } from "./project.ts";

export function showWarnings(warnings: Problem[]): void {
  for (const text of new Set(warnings.map(describeProblem))) warn(text);
}

export async function build(document: string | undefined, { jobs, on }: JobsOption & OnOption): Promise<BuiltSite> {
  const built = await buildSite(openPipeline(document), runAll({ jobs, on }));
  const { root } = built.pipeline;
  showWarnings(built.report.warnings);
  warn(
    `Built ${projectPath(built.pipeline.manuscript ? process.cwd() : root, root, distFolderOf(built.pipeline))}/index.html`,
  );
  return built;
}
