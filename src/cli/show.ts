import type { Command } from "commander";
import { toJson } from "../core/json.ts";
import type { TaskOutcome } from "../runner/outcome.ts";
import { command, type JobsOption, jobsOption } from "./options.ts";
import { print } from "./output.ts";

export function register(program: Command): void {
  const description = "print an experiment's result as JSON, computing it first if it is stale";
  command(program, "show <name>", description, "show figure-1", 'show "by-size[n=5]"')
    .addOption(jobsOption())
    .option("--json", "the output is always JSON")
    .action(show);
}

async function show(name: string, { jobs }: JobsOption): Promise<void> {
  const { computeNamed, openPipeline } = await import("./project.ts");
  const results = await computeNamed(openPipeline(), [name], { jobs });
  const resultOf = ({ result }: TaskOutcome): unknown =>
    result?.value
      ? results.valueIn(result)
      : { files: Object.entries(result?.files ?? {}).map(([path, { size, hash }]) => ({ path, size, hash })) };
  const single = results.tasks().find((task) => task.name === name);
  if (single) return print(toJson(resultOf(single), 2));
  // A task at a time, as a whole matrix may be longer than any string.
  const tasks = results.steps.get(name)?.tasks ?? [];
  print("[");
  for (const [index, task] of tasks.entries()) {
    const item = toJson({ params: task.params, result: resultOf(task) }, 2);
    print(`  ${item.replaceAll("\n", "\n  ")}${index < tasks.length - 1 ? "," : ""}`);
  }
  print("]");
}
