import type { Command } from "commander";
import { command, type JobsOption, jobsOption } from "./options.ts";

export function register(program: Command): void {
  command(program, "build", "run, audit and render the report into site/dist", "build")
    .addOption(jobsOption())
    .action(async (options: JobsOption) => {
      const { build, findRoot } = await import("./site.ts");
      await build(findRoot(), options);
    });
}
