import type { Command } from "commander";
import { findProjectRoot } from "../config/root.ts";
import { command, type JobsOption, jobsOption, type OnOption, onOption } from "./options.ts";

export function register(program: Command): void {
  command(program, "build", "run, audit and render the report into site/dist", "build")
    .addOption(jobsOption())
    .addOption(onOption())
    .action(async (options: JobsOption & OnOption) => {
      const { build } = await import("./site.ts");
      await build(findProjectRoot(), options);
    });
}
