import type { Command } from "commander";

/** What each element of a job array runs. It is no command for users. */
export function register(program: Command): void {
  program.command("slurm-job <batch>", { hidden: true }).action(async (folder: string) => {
    const { workOn } = await import("../runner/slurm/element.ts");
    await workOn(folder);
  });
}
