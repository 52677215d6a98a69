import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { withNeeds } from "../config/graph.ts";
import type { Task } from "../config/matrix.ts";
import type { Pipeline } from "../config/pipeline.ts";
import type { Step } from "../config/step.ts";
import type { Cache } from "./cache/cache.ts";
import { resultHash } from "./cache/manifest.ts";
import { Dispatcher } from "./dispatch.ts";
import type { Executor } from "./job.ts";
import type { StepOutcome, TaskOutcome } from "./outcome.ts";
import { filesMadeBefore, isRendered } from "./pages/made-files.ts";
import { Planner, type StepPlan } from "./plan/planner.ts";
import type { Adapters } from "./plan/program.ts";
import { gatherRecipes, type Recipe } from "./plan/recipe.ts";
import { Results } from "./results.ts";

/** What the runner is handed, so that it need not know of figures, or of where tasks run. */
export interface RunContext {
  cache: Cache;
  adapters: Adapters;
}

export interface Observer {
  start(total: number): void;
  settled(task: TaskOutcome): void;
  /** What a task has printed. */
  log(text: string): void;
}

export interface RunOptions {
  /** Which stale tasks to compute; the others stay `stale`. All by default. */
  computes?: (task: Task) => boolean;
  /** Which tasks to compute even when they are cached. */
  forces?: (task: Task, step: Step) => boolean;
  observer?: Observer;
  /** Ends the running tasks, and rejects with its reason. Finished tasks are kept. */
  signal?: AbortSignal;
}

/** The state of the targets and of all that they need, with nothing computed. */
export async function plan(pipeline: Pipeline, targets: Step[], { cache, adapters }: RunContext): Promise<Results> {
  const planner = new Planner(pipeline, cache);
  for (const recipe of await gatherRecipes(pipeline, withNeeds(pipeline.steps, targets), adapters, cache.hashes)) {
    planner.settle(recipe, planner.plan(recipe));
  }
  cache.hashes.save();
  return new Results(pipeline, planner.outcomes, cache);
}

/** Brings the targets and all that they need up to date. A task's failure is an outcome, not an exception. */
export async function run(
  pipeline: Pipeline,
  targets: Step[],
  { cache, adapters, executor }: RunContext & { executor: Executor },
  { computes = () => true, forces, observer, signal }: RunOptions = {},
): Promise<Results> {
  const steps = withNeeds(pipeline.steps, targets);
  const planner = new Planner(pipeline, cache);
  const dispatcher = new Dispatcher(pipeline, cache, executor, planner.outcomes);

  // A step is planned only when its needs have ended, as a rerun that gives the same result spares what follows.
  async function attempt(recipe: Recipe, settled: (task: TaskOutcome) => void): Promise<StepPlan> {
    const { tasks, keyParts } = planner.plan(recipe);
    const ended = tasks.map(async (planned, index) => {
      const isForced = planned.key !== undefined && forces?.(planned, recipe.step);
      let task = planned;
      if (isForced || (planned.status === "stale" && computes(planned))) {
        const ending = await dispatcher.compute(recipe, recipe.tasks[index], planned, isForced);
        const { result: cached, reason } = planned;
        const isReplaced = cached && ending.result && resultHash(cached) !== resultHash(ending.result);
        task = { ...planned, ...ending, reason: cached ? "forced" : reason, replaced: isReplaced ? cached : undefined };
      }
      settled(task);
      return task;
    });
    return { tasks: await Promise.all(ended), keyParts };
  }

  async function runStep(recipe: Recipe): Promise<void> {
    planner.settle(recipe, await attempt(recipe, (task) => observer?.settled(task)));
  }

  // Pages run side by side. One runs again if it turns out to have needed a file that an earlier one has since written.
  async function runPage(recipe: Recipe, earlier: Promise<unknown>): Promise<void> {
    const { step } = recipe;
    // Those that are up to date end within this turn.
    await Promise.race([earlier, nextTurn()]);
    const seen = filesMadeBefore(pipeline, step, planner.outcomes);
    let plan = await attempt(recipe, () => {});
    await earlier;
    const unseen = [...filesMadeBefore(pipeline, step, planner.outcomes)].filter(
      ([path, { hash }]) => seen.get(path)?.hash !== hash,
    );
    const [{ result }] = plan.tasks;
    const isOutdated = result
      ? unseen.length > 0 && !planner.holds(step, result)
      : unseen.some(([path]) => !isRendered(path));
    if (isOutdated) plan = await attempt(recipe, () => {});
    observer?.settled(plan.tasks[0]);
    planner.settle(recipe, plan);
  }

  try {
    const recipes = await gatherRecipes(pipeline, steps, adapters, cache.hashes);
    signal?.throwIfAborted();
    dispatcher.jobs.takeSnapshots(recipes);
    observer?.start(recipes.reduce((total, { tasks }) => total + tasks.length, 0));
    const pending = new Map<string, Promise<void>>();
    const ofType = (type: string): Promise<unknown> =>
      Promise.all(steps.flatMap(({ id, action }) => (action.type === type && pending.get(id)) || []));
    for (const recipe of recipes) {
      if (recipe.step.kind === "page") {
        // Which outputs a page reads is not known until it has run.
        const earlier = ofType("page");
        pending.set(
          recipe.step.id,
          ofType("script").then(() => runPage(recipe, earlier)),
        );
        continue;
      }
      const needs = Promise.all(recipe.step.needs.map((id) => pending.get(id)));
      pending.set(
        recipe.step.id,
        needs.then(() => runStep(recipe)),
      );
    }
    await Promise.race([Promise.all(pending.values()), ...(signal ? [once(signal, "abort")] : [])]);
    signal?.throwIfAborted();
  } finally {
    await executor.close();
    planner.history.save();
    cache.hashes.save();
  }
  return new Results(pipeline, new Map(steps.map(({ id }) => [id, planner.outcomes.get(id) as StepOutcome])), cache);
}
