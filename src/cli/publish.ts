import type { Command } from "commander";
import { findProjectRoot } from "../config/root.ts";
import { counted } from "../core/text.ts";
import { command, type JobsOption, jobsOption } from "./options.ts";
import { print } from "./output.ts";

export function register(program: Command): void {
  command(program, "publish", "build, then push the site to the gh-pages branch", "publish --dry-run")
    .option("--remote <name>", "the git remote, or its URL", "origin")
    .option("--dry-run", "list what would change, and push nothing")
    .option("--force", "also remove or replace files on the branch that recount did not publish")
    .addOption(jobsOption())
    .action(async (options: JobsOption & { remote: string; dryRun?: boolean; force?: boolean }) => {
      const [{ build }, { BRANCH, PagesBranch }] = await Promise.all([
        import("./site.ts"),
        import("../project/publish.ts"),
      ]);
      const root = findProjectRoot();
      const branch = PagesBranch.open(root, options.remote);
      const changes = await branch.publish((await build(root, options)).files, options);
      const count = counted(changes.length, "changed file");
      if (changes.length === 0) print(`Nothing to publish: ${BRANCH} is up to date.`);
      else if (options.dryRun) print(`${changes.join("\n")}\nWould publish ${count} to ${BRANCH}.`);
      else print(`Published ${count} to ${BRANCH}.`);
    });
}
