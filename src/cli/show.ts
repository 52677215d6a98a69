import type { Command } from "commander";
import { toJson } from "../core/json.ts";
import { command, type JobsOption, jobsOption } from "./options.ts";
import { print } from "./output.ts";

export function register(program: Command): void {
  const description = "print an experiment's result as JSON, computing it first if it is stale";
  command(program, "show <name>", description, "show figure-1", 'show "by-size[n=5]"')
    .addOption(jobsOption())
    .option("--json", "the output is always JSON")
    .action(async (name: string, { jobs }: JobsOption) => {
      const [{ compute, openToCompute }, { findExperiment, namedTasks }] = await Promise.all([
        import("./project.ts"),
        import("../runner/select.ts"),
      ]);
      const pipeline = openToCompute(jobs, [name]);
      const step = findExperiment(pipeline, name);
      const wanted = namedTasks(pipeline, [name]);
      const results = await compute(pipeline, [step], { jobs, computes: (task) => wanted.has(task.name) });
      print(toJson(results.value(name), 2));
    });
}
