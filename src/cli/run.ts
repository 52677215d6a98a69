import { type Command, InvalidArgumentError } from "commander";
import { throwIfAny } from "../core/errors.ts";
import { toJson } from "../core/json.ts";
import { command, type JobsOption, jobsOption, type OnOption, onOption } from "./options.ts";
import { print, warn } from "./output.ts";

interface Options extends JobsOption, OnOption {
  force?: boolean;
  shard?: [number, number];
  json?: boolean;
}

export function register(program: Command): void {
  command(
    program,
    "run [names...]",
    "compute the experiments and pages that are stale",
    "run figure-1",
    "run --shard 2/4",
  )
    .option("--force", "compute the named experiments (or all) even if they are cached")
    .addOption(jobsOption())
    .addOption(onOption())
    .option("--shard <k/n>", "compute only part k of n", parseShard)
    .option("--json", "print each task's name, status and reason")
    .action(runExperiments);
}

async function runExperiments(names: string[], { force, jobs, on, shard, json }: Options): Promise<void> {
  const [{ openWithSteps, runWithProgress }, { selectTasks }] = await Promise.all([
    import("./project.ts"),
    import("../runner/select.ts"),
  ]);
  const { pipeline, ids } = openWithSteps(names);
  const { targets, includes, isNamed } = selectTasks(pipeline, ids.length > 0 ? ids : "all", shard);
  const forces = force ? isNamed : undefined;
  const results = await runWithProgress(pipeline, targets, { jobs, on, computes: includes, forces });
  const tasks = results.tasks().filter(includes);
  const waiting = tasks.filter(({ status }) => status === "waiting").length;
  if (waiting > 0) warn(`${waiting} more need other shards' results: merge the caches, then run or build again.`);
  if (json) {
    const rows = tasks.map(({ name, status, reason, problem }) => ({
      name,
      status: status === "waiting" ? "skipped" : status,
      reason,
      error: problem?.cause,
    }));
    print(toJson(rows, 2));
  }
  throwIfAny(results.failures());
}

function parseShard(text: string): [number, number] {
  const [shard, count] = /^\d+\/\d+$/.test(text) ? text.split("/").map(Number) : [0, 0];
  if (shard >= 1 && shard <= count) return [shard, count];
  throw new InvalidArgumentError("Give K/N with K from 1 to N, such as 2/4.");
}
