// Planning says what is stale, and why. It reads manifests, and computes nothing.

import { sortedRecord } from "../../config/matrix.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import type { Step } from "../../config/step.ts";
import { collect, type Problem } from "../../core/errors.ts";
import { hash } from "../../core/hash.ts";
import { encodeResult } from "../../core/result.ts";
import type { Cache } from "../cache/cache.ts";
import { type Manifest, resultHash } from "../cache/manifest.ts";
import { LoadedChecker } from "../loaded/check.ts";
import type { Outcomes, StepOutcome, TaskOutcome } from "../outcome.ts";
import { type Given, resolveFiles } from "./given.ts";
import { History, type KeyParts, keyPartsOf } from "./history.ts";
import { keyMaker } from "./key.ts";
import type { Recipe } from "./recipe.ts";
import type { Selection } from "./task-files.ts";

export interface StepPlan {
  /** In the order of the recipe's. */
  tasks: TaskOutcome[];
  keyParts: KeyParts;
}

type Selected = Given & { problem?: Problem };

export class Planner {
  readonly history: History;
  /** The steps that have been settled. */
  readonly outcomes: Outcomes = new Map();
  readonly #pipeline: Pipeline;
  readonly #cache: Cache;
  readonly #loaded: LoadedChecker;
  readonly #tasks = new Map<string, TaskOutcome>();

  constructor(pipeline: Pipeline, cache: Cache) {
    this.#pipeline = pipeline;
    this.#cache = cache;
    this.#loaded = new LoadedChecker(pipeline, cache, this.outcomes);
    this.history = new History(pipeline.root);
  }

  /** Every step that it needs must have been settled. */
  plan(recipe: Recipe): StepPlan {
    const { step } = recipe;
    // What a page needs is among its probes.
    const upstream = (step.kind === "page" ? [] : step.needs).map((id) => this.outcomes.get(id) as StepOutcome);
    const absent = upstream.filter((need) => !need.hash);
    // What a script gives comes as files, so a task depends on just those that it takes.
    const values = upstream.filter((need) => need.hash && isValue(need));
    const needs = sortedRecord(values.map((need) => [need.step.id, need.hash as string]));
    // A script hears of the seed only beside the values that it needs.
    const seed = !givesValue(step) && !upstream.some(isValue) ? undefined : this.#pipeline.seed;
    const selected = this.#selectFiles(recipe, absent.length > 0);
    const keyParts = keyPartsOf(
      recipe,
      seed,
      needs,
      [...selected.values()].flatMap(({ files }) => files),
    );
    const explain = this.history.explainer(recipe, keyParts, absent.length > 0);
    const keyOf = keyMaker(recipe, seed, needs);

    const tasks = recipe.tasks.map((taskRecipe): TaskOutcome => {
      const { problem, ...given } = selected.get(taskRecipe.selection) as Selected;
      const task = { ...taskRecipe.task, ...given };
      if (absent.length > 0) return { ...task, ...whyNotYet(absent, explain(task, task.files)) };
      if (problem) return { ...task, status: "stale", reason: "an input is missing", problem };
      const key = keyOf(taskRecipe, given);
      const misfits: string[][] = [];
      const found = this.#cache.read(key, (manifest) => {
        const changes = this.#loaded.changes(step, manifest);
        if (step.runsTwice && !manifest.secondFiles) changes.push("it has not yet run twice");
        misfits.push(changes);
        return changes.length === 0;
      });
      if (found === "damaged") return { ...task, key, status: "stale", reason: "its cache entry is damaged" };
      if (found !== "missing") return { ...task, key, status: "cached", reason: "up to date", result: found };
      const changes = misfits[0] ?? explain(task, task.files);
      return { ...task, key, status: "stale", reason: changes.join("; ") || "not in the cache" };
    });
    return { tasks, keyParts };
  }

  /** Whether a result is still what its step would give, now that more steps have been settled. */
  holds(step: Step, result: Manifest): boolean {
    return this.#loaded.changes(step, result).length === 0;
  }

  /** Takes note of how a step's tasks have ended, for the steps that need it. */
  settle({ step, program }: Recipe, { tasks, keyParts }: StepPlan): void {
    const outcome: StepOutcome = { step, program, tasks };
    const hashes = tasks.flatMap(({ result }) => (result ? resultHash(result) : []));
    if (hashes.length === tasks.length) {
      outcome.hash = step.matrix ? hash(encodeResult(tasks.map(({ params }, at) => [params, hashes[at]]))) : hashes[0];
      this.history.record(step.id, keyParts);
    }
    if (step.kind === "page" && tasks[0].result) step.needs = this.#loaded.stepsReadBy(step, tasks[0].result);
    this.outcomes.set(step.id, outcome);
    if (step.action.type === "script") for (const task of tasks) this.#tasks.set(task.name, task);
  }

  #selectFiles({ step, tasks }: Recipe, isWaiting: boolean): Map<Selection, Selected> {
    const resultsOf = (id: string, name?: string): Manifest[] => {
      const made = name ? [this.#tasks.get(name)] : (this.outcomes.get(id)?.tasks ?? []);
      return made.flatMap((task) => task?.result ?? []);
    };
    const selections = [...new Set(tasks.map(({ selection }) => selection))];
    return new Map(
      selections.map((selection) => {
        const problems: Problem[] = [];
        const given = isWaiting
          ? undefined
          : collect(problems, () => resolveFiles(this.#pipeline, step, selection, resultsOf));
        return [selection, { files: selection.onDisk, ...given, problem: problems[0] }];
      }),
    );
  }
}

function givesValue({ action }: Step): boolean {
  return action.type !== "script" && action.type !== "page";
}

function isValue({ step }: StepOutcome): boolean {
  return givesValue(step);
}

function whyNotYet(absent: StepOutcome[], changes: string[]): Pick<TaskOutcome, "status" | "reason"> {
  const ids = absent.map(({ step }) => step.id);
  const names = ids.length > 4 ? `${ids.slice(0, 3).join(", ")} and ${ids.length - 3} more` : ids.join(", ");
  const isBroken = absent.some(({ tasks }) => tasks.some(({ status }) => status === "failed" || status === "skipped"));
  return isBroken
    ? { status: "skipped", reason: `needs ${names}, which has no result` }
    : { status: "waiting", reason: [...changes, `waits for ${names}`].join("; ") };
}
