import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import type { Pipeline } from "../config/pipeline.ts";
import type { Step } from "../config/step.ts";
import { UserError } from "../core/errors.ts";
import type { Blob } from "../runner/cache/blobs.ts";
import { Cache } from "../runner/cache/cache.ts";
import type { TaskOutcome } from "../runner/outcome.ts";
import { planSteps } from "./compute.ts";

export interface TaskLog {
  task: string;
  printed(): Readable;
  /** What recount has to add: a warning, or why the task failed. */
  remarks: string[];
}

/** What each task printed when it last ran, whether it finished or failed. `name` is the step's or one task's. */
export async function logsOf(pipeline: Pipeline, step: Step, name: string): Promise<TaskLog[]> {
  const tasks = (await planSteps(pipeline, [step])).steps.get(step.id)?.tasks ?? [];
  const cache = new Cache(pipeline.root);
  const logs = tasks.flatMap((task) => (name === step.id || name === task.name ? (logOf(task, cache) ?? []) : []));
  if (logs.length > 0) return logs;
  throw new UserError({ cause: `${name} has not run as it now stands.`, remedy: `Run it with: recount run "${name}"` });
}

function logOf({ name: task, key, result }: TaskOutcome, cache: Cache): TaskLog | undefined {
  const failure = cache.readFailure(task);
  // An edit that has been undone, to the code or to the data, leaves a failure that is no longer this task's.
  if (failure && (!result || failure.forcedKey === key)) {
    return { task, printed: () => streamOf(failure.log, cache), remarks: [failedRemark(failure)] };
  }
  // If something that it read has changed since, its last run is still the newest with its key.
  const finished = result ?? (key ? cache.read(key) : "missing");
  if (typeof finished === "string") return undefined;
  const { log, warnings = [], failures = [] } = finished;
  return { task, printed: () => streamOf(log, cache), remarks: [...warnings, ...failures.map(failedRemark)] };
}

function streamOf(log: Blob | undefined, { blobs }: Cache): Readable {
  return log && log.text === undefined ? createReadStream(blobs.path(log)) : Readable.from([log?.text ?? ""]);
}

function failedRemark({ cause }: { cause: string }): string {
  return `failed: ${cause.split("\n")[0]}`;
}
