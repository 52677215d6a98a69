// What the commands that work on a project have in common.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { experimentOf } from "../config/matrix.ts";
import { loadPipeline, type Pipeline } from "../config/pipeline.ts";
import { findRoot } from "../config/root.ts";
import type { Step } from "../config/step.ts";
import { throwIfAny } from "../core/errors.ts";
import type { Outcomes } from "../runner/outcome.ts";
import { startHostsEarly } from "../runner/pool.ts";
import { Results } from "../runner/results.ts";
import { type RunOptions, run } from "../runner/run.ts";
import { CACHE_FOLDER } from "../runner/store.ts";
import { Progress } from "./progress.ts";

export { stepsOfKind } from "../config/pipeline.ts";

export function openPipeline(): Pipeline {
  return loadPipeline(findRoot());
}

/** For a command that will compute, perhaps only the tasks that are named. With no cache it is sure to need its hosts. */
export function openToCompute(jobs?: number, names: string[] = [], root: string = findRoot()): Pipeline {
  if (!existsSync(join(root, CACHE_FOLDER))) startHostsEarly(jobs);
  return loadPipeline(root, names.map(experimentOf));
}

export async function runWithProgress(pipeline: Pipeline, targets: Step[], options: RunOptions): Promise<Results> {
  const observer = new Progress();
  const interrupt = (): never => {
    observer.log("Interrupted. Finished results are kept.\n");
    observer.finish();
    process.exit(130);
  };
  process.on("SIGINT", interrupt);
  try {
    return new Results(pipeline, await run(pipeline, targets, { ...options, observer }));
  } finally {
    process.off("SIGINT", interrupt);
    observer.finish();
  }
}

/** As `runWithProgress`, for a command that cannot go on after a failure. */
export async function compute(pipeline: Pipeline, targets: Step[], options: RunOptions): Promise<Results> {
  const results = await runWithProgress(pipeline, targets, options);
  throwIfAny(results.failures());
  return results;
}

/** Every step's state, with nothing computed. */
export function inspect(pipeline: Pipeline, targets: Step[] = [...pipeline.steps.values()]): Promise<Outcomes> {
  return run(pipeline, targets, { jobs: 0, computes: () => false });
}
