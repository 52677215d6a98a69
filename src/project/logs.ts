import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import type { Pipeline } from "../config/pipeline.ts";
import type { Step } from "../config/step.ts";
import { UserError } from "../core/errors.ts";
import { Cache } from "../runner/cache/cache.ts";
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
  const logs = tasks.flatMap(({ name: task, key }): TaskLog[] => {
    if (name !== step.id && name !== task) return [];
    const found = key ? cache.read(key) : "missing";
    const failure = cache.readFailure(task);
    // An edit that has been undone leaves a failure that is no longer this task's.
    const failed = failure && (typeof found === "string" || failure.key === key) ? failure : undefined;
    const finished = typeof found === "string" ? undefined : found;
    if (!failed && !finished) return [];
    const { log } = failed ?? finished ?? {};
    const printed = (): Readable =>
      log && log.text === undefined ? createReadStream(cache.blobs.path(log)) : Readable.from([log?.text ?? ""]);
    return [
      {
        task,
        printed,
        remarks: failed
          ? [`failed: ${failed.cause.split("\n")[0]}`]
          : [
              ...(finished?.warnings ?? []),
              ...(finished?.failures ?? []).map(({ cause }) => `failed: ${cause.split("\n")[0]}`),
            ],
      },
    ];
  });
  if (logs.length > 0) return logs;
  throw new UserError({ cause: `${name} has not run as it now stands.`, remedy: `Run it with: recount run "${name}"` });
}
