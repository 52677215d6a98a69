import { join } from "node:path";
import type { Pipeline } from "../config/pipeline.ts";
import { WITH_CODE } from "../config/root.ts";
import { isFile } from "../core/files.ts";
import { Cache } from "../runner/cache/cache.ts";
import { History } from "../runner/plan/history.ts";
import { planSteps } from "./compute.ts";

/** Removes the results that no task can use again, and counts them. */
export async function clean(pipeline: Pipeline): Promise<number> {
  const tasks = (await planSteps(pipeline)).tasks();
  const keys = new Set(tasks.flatMap(({ key }) => key ?? []));
  // A task that waits has no key yet. What it needs may come out as before, so any of its results may still serve.
  const undecided = new Set(tasks.flatMap(({ key, name }) => (key ? [] : name)));
  // Documents that are built one by one share a cache, in which each one's task is named by its path.
  const isOtherDocument = (task: string): boolean =>
    !pipeline.steps.has(task) && WITH_CODE.test(task) && isFile(join(pipeline.root, task));
  const cache = new Cache(pipeline.root);
  const removed = cache.prune(
    keys,
    (task) => undecided.has(task) || isOtherDocument(task),
    tasks.map(({ name }) => name),
  );
  cache.hashes.save();
  const history = new History(pipeline.root);
  history.keepOnly(new Set(pipeline.steps.keys()));
  history.save();
  return removed;
}
