import { availableParallelism } from "node:os";
import { withNeeds } from "../config/graph.ts";
import { sortedRecord, type Task, tasksOf } from "../config/matrix.ts";
import type { Pipeline } from "../config/pipeline.ts";
import type { Step } from "../config/step.ts";
import { encodeResult } from "../core/result.ts";
import { History } from "./history.ts";
import { keyParts, taskKeys, taskSeed } from "./key.ts";
import type { Assignment } from "./messages.ts";
import type { Outcomes, StepOutcome, TaskOutcome } from "./outcome.ts";
import { Pool } from "./pool.ts";
import { gatherRecipes, type Recipe } from "./recipe.ts";
import { type Entry, Store, toEntry } from "./store.ts";

export interface Observer {
  start(total: number): void;
  settled(task: TaskOutcome): void;
  /** What a task has printed. */
  log(text: string): void;
}

export interface RunOptions {
  jobs?: number;
  /** Which stale tasks to compute; the others are reported as `stale`. All by default. */
  computes?: (task: Task) => boolean;
  /** Which tasks to compute even when they are cached. */
  forces?: (task: Task, step: Step) => boolean;
  /** Neither read nor write the cache. */
  uncached?: boolean;
  observer?: Observer;
}

/** Brings the targets and all that they need up to date. A task's failure is an outcome, not an exception. */
export async function run(pipeline: Pipeline, targets: Step[], options: RunOptions = {}): Promise<Outcomes> {
  const steps = withNeeds(pipeline.steps, targets);
  const runner = new Runner(pipeline, options);
  try {
    const recipes = await gatherRecipes(pipeline, steps);
    const tasks = steps.map(tasksOf);
    options.observer?.start(tasks.reduce((total, list) => total + list.length, 0));
    const pending = new Map<string, Promise<StepOutcome>>();
    recipes.forEach((recipe, index) => {
      const needs = Promise.all(recipe.step.needs.map((name) => pending.get(name) as Promise<StepOutcome>));
      pending.set(
        recipe.step.id,
        needs.then((settled) => runner.runStep(recipe, tasks[index], settled)),
      );
    });
    return new Map((await Promise.all(pending.values())).map((outcome) => [outcome.step.id, outcome]));
  } finally {
    runner.pool.close();
  }
}

class Runner {
  readonly pool: Pool;
  readonly #pipeline: Pipeline;
  readonly #options: RunOptions;
  readonly #results?: Store;
  readonly #history?: History;

  constructor(pipeline: Pipeline, options: RunOptions) {
    this.#pipeline = pipeline;
    this.#options = options;
    this.pool = new Pool(options.jobs ?? availableParallelism(), (text) => options.observer?.log(text));
    if (options.uncached) return;
    this.#results = new Store(pipeline.root, "results");
    this.#history = new History(pipeline.root);
  }

  async runStep(recipe: Recipe, tasks: Task[], needs: StepOutcome[]): Promise<StepOutcome> {
    const { step } = recipe;
    const { computes = () => true, forces, uncached, observer } = this.#options;
    const absent = needs.filter((need) => !need.result);
    // An absent result is taken to come out as it did last time, which is what `status` and `clean` must assume.
    const assumed = absent.length > 0 ? this.#history?.last(step)?.parts.needs : undefined;
    const needHashes = sortedRecord(needs.map(({ step: { id }, result }) => [id, result?.hash ?? assumed?.[id] ?? ""]));
    const parts = keyParts(recipe, this.#pipeline.seed, needHashes);
    const keys = taskKeys(parts, step, tasks);
    const stored = keys.map((key) => this.#results?.read(key) ?? "missing");
    const explain = stored.includes("missing") ? await this.#history?.explainer(recipe, parts) : undefined;
    const assignment = this.#assign(recipe, needs);

    const settle = async (task: Task, key: string, found: (typeof stored)[number]): Promise<TaskOutcome> => {
      const changes = found === "missing" ? (explain?.(task) ?? []) : [];
      if (absent.length > 0) {
        const names = absent.map((need) => need.step.id).join(", ");
        if (absent.some(({ isBroken }) => isBroken)) {
          return { ...task, key, status: "skipped", reason: `needs ${names}, which has no result` };
        }
        return { ...task, key, status: "waiting", reason: [...changes, `waits for ${names}`].join("; ") };
      }
      const forced = forces?.(task, step);
      if (typeof found === "object" && !forced) {
        return { ...task, key, status: "cached", reason: "up to date", result: found };
      }
      const fallback = found === "damaged" ? "its cache entry is damaged" : "not in the cache";
      const reason = uncached ? "without the cache" : forced ? "forced" : changes.join("; ") || fallback;
      if (!computes(task)) return { ...task, key, status: "stale", reason };
      return { ...task, key, reason, ...(await this.#compute(step, task, key, assignment)) };
    };

    const outcomes = await Promise.all(
      tasks.map(async (task, index) => {
        const outcome = await settle(task, keys[index], stored[index]);
        observer?.settled(outcome);
        return outcome;
      }),
    );
    const isComplete = outcomes.every(({ result }) => result);
    if (isComplete) await this.#history?.record(recipe, parts);
    return {
      ...recipe,
      tasks: outcomes,
      result: isComplete ? combine(step, outcomes) : undefined,
      isBroken: outcomes.some(({ status }) => status === "failed" || status === "skipped"),
    };
  }

  async #compute(
    step: Step,
    task: Task,
    key: string,
    assignment: Assignment,
  ): Promise<Pick<TaskOutcome, "status" | "result" | "problem">> {
    const seed = taskSeed(this.#pipeline.seed, step, task);
    const reply = await this.pool.run({ assignment, timeout: step.timeout, params: encodeResult(task.params), seed });
    if ("problem" in reply) {
      return { status: "failed", problem: { ...reply.problem, place: reply.problem.place ?? step.locate() } };
    }
    const result = toEntry(reply.result);
    this.#results?.write(key, result);
    return { status: "computed", result };
  }

  #assign({ step, program, scripts, inputs }: Recipe, needs: StepOutcome[]): Assignment {
    const { kind, memory, action, folder } = step;
    return {
      kind,
      memory,
      needs: sortedRecord(needs.map((need) => [need.step.id, need.result?.text ?? ""])),
      inputs,
      program,
      command: "command" in action ? { argv: action.command, root: this.#pipeline.root, folder, scripts } : undefined,
    };
  }
}

function combine(step: Step, tasks: TaskOutcome[]): Entry | undefined {
  if (!step.matrix) return tasks[0].result;
  const items = tasks.map(({ params, result }) => `{"params":${encodeResult(params)},"result":${result?.text}}`);
  return toEntry(`[${items.join()}]`);
}
