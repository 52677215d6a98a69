import type { Command } from "commander";
import { counted } from "../core/text.ts";
import { command, type JobsOption, jobsOption } from "./options.ts";
import { print } from "./output.ts";

export function register(program: Command): void {
  const description = "copy scripts' outputs to their paths, computing them first if they are stale";
  command(program, "checkout [names...]", description, "checkout", "checkout fit --force")
    .option("--force", "replace files that recount did not write")
    .addOption(jobsOption())
    .action(checkout);
}

async function checkout(given: string[], { force = false, jobs }: JobsOption & { force?: boolean }): Promise<void> {
  const [{ computeNamed, openPipeline }, { checkOut, scriptNames }] = await Promise.all([
    import("./project.ts"),
    import("../project/checkout.ts"),
  ]);
  const pipeline = openPipeline();
  const names = given.length > 0 ? given : scriptNames(pipeline);
  const results = await computeNamed(pipeline, names, { jobs });
  const { written, upToDate } = checkOut(pipeline.root, results, names, force);
  if (written.length + upToDate === 0) return print("There are no outputs to copy.");
  const rest = upToDate > 0 ? `; ${upToDate} already up to date` : "";
  print([...written, `Wrote ${counted(written.length, "file")}${rest}.`].join("\n"));
}
