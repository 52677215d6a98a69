import type { Pipeline } from "../config/pipeline.ts";
import { Cache } from "../runner/cache/cache.ts";
import { History } from "../runner/plan/history.ts";
import { planSteps } from "./compute.ts";

/** Removes the results that no task can use again, and counts them. */
export async function clean(pipeline: Pipeline): Promise<number> {
  const tasks = (await planSteps(pipeline)).tasks();
  const keys = new Set(tasks.flatMap(({ key }) => key ?? []));
  // A task that waits has no key yet. What it needs may come out as before, so any of its results may still serve.
  const undecided = new Set(tasks.flatMap(({ key, name }) => (key ? [] : name)));
  const cache = new Cache(pipeline.root);
  const removed = cache.prune(
    keys,
    undecided,
    tasks.map(({ name }) => name),
  );
  cache.hashes.save();
  const history = new History(pipeline.root);
  history.keepOnly(new Set(pipeline.steps.keys()));
  history.save();
  return removed;
}
