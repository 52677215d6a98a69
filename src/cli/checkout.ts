import type { Command } from "commander";
import { counted } from "../core/text.ts";
import { command, type JobsOption, jobsOption } from "./options.ts";
import { print } from "./output.ts";

export function register(program: Command): void {
  const description = "copy what scripts or pages write into the project, computing it first if it is stale";
  command(program, "checkout [names...]", description, "checkout", "checkout fit --force")
    .option("--force", "replace files that recount did not write")
    .addOption(jobsOption())
    .action(checkout);
}

async function checkout(given: string[], { force = false, jobs }: JobsOption & { force?: boolean }): Promise<void> {
  const [{ computeNamed, openWithSteps }, { Checkout }] = await Promise.all([
    import("./project.ts"),
    import("../project/checkout.ts"),
  ]);
  const { pipeline, ids } = openWithSteps(given);
  const checkout = new Checkout(pipeline);
  checkout.removeUndeclared();
  const names = ids.length > 0 ? ids : checkout.usualNames();
  try {
    checkout.copy(await computeNamed(pipeline, names, { jobs }), names, force);
  } finally {
    for (const path of checkout.removed) print(`Removed ${path}, which no step makes any longer.`);
    for (const path of checkout.kept) print(`Kept ${path}: no step makes it any longer, but it is changed or in use.`);
  }
  const { written, upToDate } = checkout;
  if (written.length + upToDate === 0) return print("There are no outputs to copy.");
  const rest = upToDate > 0 ? `; ${upToDate} already up to date` : "";
  print([...written, `Wrote ${counted(written.length, "file")}${rest}.`].join("\n"));
}
