// Hands the runner its cache, its executor, and what figures and tables mean.
import { availableParallelism } from "node:os";
import type { Pipeline } from "../config/pipeline.ts";
import type { Step } from "../config/step.ts";
import { Cache } from "../runner/cache/cache.ts";
import { GuardedExecutor } from "../runner/guarded-executor.ts";
import type { Executor } from "../runner/job.ts";
import { Pool } from "../runner/local/pool.ts";
import type { Adapters } from "../runner/plan/program.ts";
import type { Results } from "../runner/results.ts";
import { plan, type RunOptions, run } from "../runner/run.ts";

const adapters: Adapters = {
  figure: { forFunction: "draw.js", forFile: "picture.js" },
  table: { forFunction: "table.js", forFile: "table.js" },
};

/** Where tasks run, and how many at once. */
export interface Placement {
  on?: "local" | "slurm";
  jobs?: number;
}

export interface ComputeOptions extends RunOptions, Placement {
  /** Stands between the runner and its executor. */
  through?(executor: Executor): Executor;
}

export async function computeSteps(
  pipeline: Pipeline,
  targets: Step[],
  options: ComputeOptions = {},
): Promise<Results> {
  const cache = new Cache(pipeline.root);
  const say = (text: string): void => options.observer?.log(text);
  const executor = new GuardedExecutor(await executorFor(pipeline, options, say), cache, say);
  return run(pipeline, targets, { cache, adapters, executor: options.through?.(executor) ?? executor }, options);
}

/** What is up to date and what is stale, with nothing computed. */
export function planSteps(pipeline: Pipeline, targets: Step[] = [...pipeline.steps.values()]): Promise<Results> {
  return plan(pipeline, targets, { cache: new Cache(pipeline.root), adapters });
}

async function executorFor(
  { root }: Pipeline,
  { on, jobs }: Placement,
  say: (text: string) => void,
): Promise<Executor> {
  if (on !== "slurm") return new Pool(jobs ?? availableParallelism(), say);
  const { SlurmExecutor } = await import("../runner/slurm/executor.ts");
  return new SlurmExecutor(root, jobs, say);
}
