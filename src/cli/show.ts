import type { Command } from "commander";
import { UserError } from "../core/errors.ts";
import { toJson } from "../core/json.ts";
import { descend } from "../runner/look-up.ts";
import type { TaskOutcome } from "../runner/outcome.ts";
import { parseValuePath } from "../runner/value-path.ts";
import { command, type JobsOption, jobsOption } from "./options.ts";
import { print } from "./output.ts";

export function register(program: Command): void {
  const description = "print an experiment's result, or a part of it, as JSON, computing it first if it is stale";
  command(program, "show <path>", description, "show figure-1", 'show "by-size[n=5]"', 'show "coef[term=dose].est"')
    .addOption(jobsOption())
    .option("--json", "the output is always JSON")
    .action(show);
}

async function show(path: string, { jobs }: JobsOption): Promise<void> {
  const { computeNamed, openPipeline } = await import("./project.ts");
  const pipeline = openPipeline();
  const { task: name, fields } = parseValuePath(path, (experiment) => !!pipeline.steps.get(experiment)?.matrix);
  const results = await computeNamed(pipeline, [name], { jobs });
  if (fields.length > 0) {
    const refuse = (cause: string, remedy: string): never => {
      throw new UserError({ cause: `"${path}" ${cause}.`, remedy });
    };
    const whole = results.value(name);
    if (whole === undefined) refuse("names a script, which gives files and no value", `List them with: show ${name}`);
    return print(toJson(descend(whole, fields, refuse).value, 2));
  }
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
