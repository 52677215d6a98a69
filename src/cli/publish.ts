import type { Command } from "commander";
import { counted } from "../core/text.ts";
import { command, documentArgument, type JobsOption, jobsOption } from "./options.ts";
import { print } from "./output.ts";

export function register(program: Command): void {
  command(program, "publish", "build, then push the site to the gh-pages branch", "publish --dry-run")
    .addArgument(documentArgument())
    .option("--remote <name>", "the git remote, or its URL", "origin")
    .option("--dry-run", "list what would change, and push nothing")
    .option("--force", "also remove or replace files on the branch that recount did not publish")
    .addOption(jobsOption())
    .action(
      async (
        document: string | undefined,
        options: JobsOption & { remote: string; dryRun?: boolean; force?: boolean },
      ) => {
        const [{ findProject, openPipeline, runAll }, { sayBuilt }, { buildSite }, { BRANCH, PagesBranch }] =
          await Promise.all([
            import("./project.ts"),
            import("./site.ts"),
            import("../project/build.ts"),
            import("../project/publish.ts"),
          ]);
        const branch = PagesBranch.open(findProject(document).root, options.remote);
        const { pipeline, report, files } = await buildSite(openPipeline(document), runAll({ jobs: options.jobs }));
        sayBuilt(pipeline, report.warnings);
        const changes = await branch.publish(files, options);
        const count = counted(changes.length, "changed file");
        if (changes.length === 0) print(`Nothing to publish: ${BRANCH} is up to date.`);
        else if (options.dryRun) print(`${changes.join("\n")}\nWould publish ${count} to ${BRANCH}.`);
        else print(`Published ${count} to ${BRANCH}.`);
      },
    );
}
