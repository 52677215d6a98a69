import type { Task } from "../config/matrix.ts";
import { describeProblem, type Problem } from "../core/errors.ts";
import type { Recipe } from "./recipe.ts";
import type { Entry } from "./store.ts";

const MOST_FAILURES_PER_STEP = 5;

export interface TaskOutcome extends Task {
  key: string;
  /** `stale` was not this run's to compute; `waiting` needs a stale result, and `skipped` a failed one. */
  status: "computed" | "cached" | "failed" | "skipped" | "stale" | "waiting";
  reason: string;
  result?: Entry;
  problem?: Problem;
}

export interface StepOutcome extends Recipe {
  tasks: TaskOutcome[];
  /** Present when every task has one. */
  result?: Entry;
  /** Whether a task failed, here or upstream. */
  isBroken: boolean;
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
      cause: `${name}${others > 0 ? ` and ${others} more` : ""} failed: ${problem.cause}`,
    }));
  });
}
