// Building the site, for the commands that go on to do something with it.
import { describeProblem, type Problem } from "../core/errors.ts";
import { type BuiltSite, buildSite } from "../project/build.ts";
import { SITE_FOLDER } from "../project/site-folder.ts";
import type { JobsOption, OnOption } from "./options.ts";
import { warn } from "./output.ts";
import { openPipeline, runAll } from "./project.ts";

export function showWarnings(warnings: Problem[]): void {
  for (const text of new Set(warnings.map(describeProblem))) warn(text);
}

export async function build(root: string, { jobs, on }: JobsOption & OnOption): Promise<BuiltSite> {
  const built = await buildSite(openPipeline(root), runAll({ jobs, on }));
  showWarnings(built.report.warnings);
  warn(`Built ${SITE_FOLDER}/index.html`);
  return built;
}
