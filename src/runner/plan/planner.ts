// Planning says what is stale, and why. It reads manifests, and computes nothing.
import { sortedRecord } from "../../config/matrix.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import { collect, type Problem } from "../../core/errors.ts";
import { hash } from "../../core/hash.ts";
import { encodeResult } from "../../core/result.ts";
import type { Cache } from "../cache/cache.ts";
import { type OutputFile, resultHash } from "../cache/manifest.ts";
import { LoadedChecker } from "../loaded/check.ts";
import type { Outcomes, StepOutcome, TaskOutcome } from "../outcome.ts";
import { History, type KeyParts, keyPartsOf } from "./history.ts";
import { keyMaker } from "./key.ts";
import type { Recipe } from "./recipe.ts";
import { resolveFiles, type Selection, type TaskFile } from "./task-files.ts";

export interface StepPlan {
  /** In the order of the recipe's. */
  tasks: TaskOutcome[];
  keyParts: KeyParts;
}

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
    this.#loaded = new LoadedChecker(pipeline.root, cache);
    this.history = new History(pipeline.root);
  }

  /** Every step that it needs must have been settled. */
  plan(recipe: Recipe): StepPlan {
    const { step } = recipe;
    const { seed } = this.#pipeline;
    const upstream = step.needs.map((id) => this.outcomes.get(id) as StepOutcome);
    const absent = upstream.filter((need) => !need.hash);
    // What a script gives comes as files, so a task depends on just those that it takes.
    const values = upstream.filter((need) => need.hash && need.step.action.type !== "script");
    const needs = sortedRecord(values.map((need) => [need.step.id, need.hash as string]));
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
      const { files, problem } = selected.get(taskRecipe.selection) as { files: TaskFile[]; problem?: Problem };
      const task = { ...taskRecipe.task, files };
      if (absent.length > 0) return { ...task, ...whyNotYet(absent, explain(task, files)) };
      if (problem) return { ...task, status: "stale", reason: "an input is missing", problem };
      const key = keyOf(taskRecipe, files);
      const found = this.#cache.read(key);
      if (found === "damaged") return { ...task, key, status: "stale", reason: "its cache entry is damaged" };
      const changes = found === "missing" ? explain(task, files) : this.#loaded.changes(found);
      if (found !== "missing" && changes.length === 0) {
        return { ...task, key, status: "cached", reason: "up to date", result: found };
      }
      return { ...task, key, status: "stale", reason: changes.join("; ") || "not in the cache" };
    });
    return { tasks, keyParts };
  }

  /** Takes note of how a step's tasks have ended, for the steps that need it. */
  settle({ step, program }: Recipe, { tasks, keyParts }: StepPlan): void {
    const outcome: StepOutcome = { step, program, tasks };
    const hashes = tasks.flatMap(({ result }) => (result ? resultHash(result) : []));
    if (hashes.length === tasks.length) {
      outcome.hash = step.matrix ? hash(encodeResult(tasks.map(({ params }, at) => [params, hashes[at]]))) : hashes[0];
      this.history.record(step.id, keyParts);
    }
    this.outcomes.set(step.id, outcome);
    if (step.action.type === "script") for (const task of tasks) this.#tasks.set(task.name, task);
  }

  #selectFiles({ step, tasks }: Recipe, isWaiting: boolean): Map<Selection, { files: TaskFile[]; problem?: Problem }> {
    const outputsOf = (id: string, name?: string): [string, OutputFile][] => {
      const made = name ? [this.#tasks.get(name)] : (this.outcomes.get(id)?.tasks ?? []);
      return made.flatMap((task) => Object.entries(task?.result?.files ?? {}));
    };
    const selections = [...new Set(tasks.map(({ selection }) => selection))];
    return new Map(
      selections.map((selection) => {
        const problems: Problem[] = [];
        const files = isWaiting
          ? undefined
          : collect(problems, () => resolveFiles(this.#pipeline.root, step, selection, outputsOf));
        return [selection, { files: files ?? selection.onDisk, problem: problems[0] }];
      }),
    );
  }
}

function whyNotYet(absent: StepOutcome[], changes: string[]): Pick<TaskOutcome, "status" | "reason"> {
  const ids = absent.map(({ step }) => step.id);
  const names = ids.length > 4 ? `${ids.slice(0, 3).join(", ")} and ${ids.length - 3} more` : ids.join(", ");
  const isBroken = absent.some(({ tasks }) => tasks.some(({ status }) => status === "failed" || status === "skipped"));
  return isBroken
    ? { status: "skipped", reason: `needs ${names}, which has no result` }
    : { status: "waiting", reason: [...changes, `waits for ${names}`].join("; ") };
}
