import type { Command } from "commander";
import { command, documentArgument, type JobsOption, jobsOption, type OnOption, onOption } from "./options.ts";

export function register(program: Command): void {
  command(program, "build", "run, audit and render the report into site/dist", "build", "build paper.qmd")
    .addArgument(documentArgument())
    .addOption(jobsOption())
    .addOption(onOption())
    .action(async (document: string | undefined, options: JobsOption & OnOption) => {
      const { build } = await import("./site.ts");
      await build(document, options);
    });
}
