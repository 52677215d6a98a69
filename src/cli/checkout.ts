import type { Command } from "commander";
import { command, type JobsOption, jobsOption } from "./options.ts";
import { counted, print } from "./output.ts";

export function register(program: Command): void {
  const description = "copy scripts' outputs to their paths, computing them first if they are stale";
  command(program, "checkout [names...]", description, "checkout", "checkout fit --force")
    .option("--force", "replace files that recount did not write")
    .addOption(jobsOption())
    .action(checkout);
}

async function checkout(given: string[], { force = false, jobs }: JobsOption & { force?: boolean }): Promise<void> {
  const [{ computeNamed, openPipeline }, { checkOut }] = await Promise.all([
    import("./project.ts"),
    import("../project/checkout.ts"),
  ]);
  const pipeline = openPipeline();
  const scripts = [...pipeline.steps.values()].filter(({ action }) => action.type === "script");
  const names = given.length > 0 ? given : scripts.map(({ id }) => id);
  const results = await computeNamed(pipeline, names, { jobs });
  const tasks = names.flatMap(
    (name) => results.steps.get(name)?.tasks ?? results.tasks().filter((task) => task.name === name),
  );
  const total = tasks.reduce((count, { result }) => count + Object.keys(result?.files ?? {}).length, 0);
  const written = checkOut(pipeline.root, results, tasks, force);
  const rest = total > written.length ? `; ${total - written.length} already up to date` : "";
  print(
    [...written, total > 0 ? `Wrote ${counted(written.length, "file")}${rest}.` : "There are no outputs to copy."].join(
      "\n",
    ),
  );
}
