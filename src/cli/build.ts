import type { Command } from "commander";
import { command, documentArgument, type JobsOption, jobsOption, type OnOption, onOption } from "./options.ts";

export function register(program: Command): void {
  command(program, "build", "run, audit and render the report into site/dist", "build", "build paper.qmd")
    .addArgument(documentArgument())
    .addOption(jobsOption())
    .addOption(onOption())
    .action(async (document: string | undefined, { jobs, on }: JobsOption & OnOption) => {
      const [{ findProject, runAll }, { sayBuilt }, { updateSite }] = await Promise.all([
        import("./project.ts"),
        import("./site.ts"),
        import("../project/update-site.ts"),
      ]);
      const project = findProject(document);
      sayBuilt(project, await updateSite(project, runAll({ jobs, on })));
    });
}
