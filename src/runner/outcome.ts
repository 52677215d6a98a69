import type { Task } from "../config/matrix.ts";
import { describeProblem, type Problem } from "../core/errors.ts";
import type { Manifest } from "./cache/manifest.ts";
import type { Given } from "./plan/given.ts";
import type { Recipe } from "./plan/recipe.ts";

const MOST_FAILURES_PER_STEP = 5;

export interface TaskOutcome extends Task, Given {
  /** A plan has only `cached`, `stale` and `waiting`, which needs a stale result. `skipped` needs a failed one. */
  status: "computed" | "cached" | "failed" | "skipped" | "stale" | "waiting";
  reason: string;
  /** Unknown until all that it needs has a result. */
  key?: string;
  result?: Manifest;
  /** What the cache held before the task was forced, if that differs from its result. */
  replaced?: Manifest;
  problem?: Problem;
}

export interface StepOutcome extends Pick<Recipe, "step" | "program"> {
  tasks: TaskOutcome[];
  /** Covers every task's result, and is present when each has one. */
  hash?: string;
}

/** By step id, each after its needs. */
export type Outcomes = Map<string, StepOutcome>;

export function allTasks(outcomes: Outcomes): TaskOutcome[] {
  return [...outcomes.values()].flatMap(({ tasks }) => tasks);
}

/** The failures, with those of a matrix that are alike given once. */
export function failures(outcomes: Outcomes): Problem[] {
  return [...outcomes.values()].flatMap(({ tasks }) => {
    const alike = new Map<string, { problem: Problem; name: string; others: number }>();
    for (const { problem, name } of tasks) {
      if (!problem) continue;
      const first = alike.get(describeProblem(problem));
      if (first) first.others++;
      else alike.set(describeProblem(problem), { problem, name, others: 0 });
    }
    return [...alike.values()].slice(0, MOST_FAILURES_PER_STEP).map(({ problem, name, others }) => ({
      ...problem,
      cause: failureCause(`${name}${others > 0 ? ` and ${others} more` : ""}`, problem),
    }));
  });
}

/** A page is named by the place already. */
export function failureCause(task: string, { place, cause }: Problem): string {
  return place?.file === task ? cause : `${task} failed: ${cause}`;
}
