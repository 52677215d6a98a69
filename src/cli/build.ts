import type { Command } from "commander";
import { command, type JobsOption, jobsOption, type OnOption, onOption } from "./options.ts";

export function register(program: Command): void {
  command(program, "build", "run, audit and render the report into site/dist", "build")
    .addOption(jobsOption())
    .addOption(onOption())
    .action(async (options: JobsOption & OnOption) => {
      const { build, findRoot } = await import("./site.ts");
      await build(findRoot(), options);
    });
}
