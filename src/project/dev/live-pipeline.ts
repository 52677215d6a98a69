// Keeps a pipeline's results up to date while its files are edited, and always has something to show.

import { loadPipeline, type Pipeline } from "../../config/pipeline.ts";
import type { Project } from "../../config/root.ts";
import { describeProblem, explainFailure } from "../../core/errors.ts";
import { Cache } from "../../runner/cache/cache.ts";
import { failureCause, type TaskOutcome } from "../../runner/outcome.ts";
import { Results } from "../../runner/results.ts";
import type { Observer } from "../../runner/run.ts";
import { computeSteps, planSteps } from "../compute.ts";

/** How soon a long run's finished results are shown. Each time costs a plan. */
const REFRESH_MS = 1500;
/** What stops the pipeline from loading may be put right where no watcher looks, as by installing a package. */
const RETRY_MS = 1000;
const MOST_NAMES = 3;

/** What the pages are to show. */
export interface Snapshot {
  pipeline: Pipeline;
  /** Where a step has no current result, its last one. */
  results: Results;
  outdated: Set<string>;
}

export interface LiveOptions {
  jobs?: number;
  /** Reports one run. */
  observe(): Observer & { finish(): void };
  /** The snapshot or the errors have changed. */
  changed(): void;
  progressed(text: string): void;
}

interface Run {
  /** The tasks that it has started or queued, and not finished. */
  pending: Map<string, TaskOutcome>;
  done: number;
  /** Whether a file has changed since it began. It then starts nothing new. */
  isSuperseded: boolean;
  controller: AbortController;
  ended?: Promise<void>;
}

export class LivePipeline {
  snapshot?: Snapshot;
  readonly #project: Project;
  readonly #options: LiveOptions;
  readonly #runs = new Set<Run>();
  /** The tasks that have failed since the last edit, by name. They are not tried again until the next. */
  readonly #failed = new Map<string, TaskOutcome>();
  #loadError = "";
  /** What was last shown, since the last edit. */
  #shown?: string;
  #queue = Promise.resolve();
  #isQueued = false;
  #timer?: NodeJS.Timeout;

  constructor(project: Project, options: LiveOptions) {
    this.#project = project;
    this.#options = options;
  }

  get errors(): string {
    const failed = [...this.#failed.values()].flatMap(({ name, problem }) =>
      problem ? { ...problem, cause: failureCause(name, problem) } : [],
    );
    // One fault may fail every task of a matrix.
    const places = new Map(failed.toReversed().map((problem) => [JSON.stringify(problem.place), problem]));
    return this.#loadError || [...places.values()].reverse().map(describeProblem).join("\n");
  }

  /** To be called at the start, and after any edit that could change a result. */
  restart(): void {
    for (const run of this.#runs) run.isSuperseded = true;
    this.#failed.clear();
    this.#shown = undefined;
    this.#reconcileSoon();
  }

  async stop(): Promise<void> {
    // With this set, nothing further is queued.
    this.#isQueued = true;
    for (const { controller } of this.#runs) controller.abort();
    await Promise.all([...this.#runs].map(({ ended }) => ended));
  }

  #reconcileSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#isQueued) return;
    this.#isQueued = true;
    this.#queue = this.#queue.then(() => {
      this.#isQueued = false;
      return this.#reconcile();
    });
  }

  #reconcileIn(milliseconds: number): void {
    this.#timer ??= setTimeout(() => this.#reconcileSoon(), milliseconds);
  }

  /** Cancels the runs whose work is outdated, and starts one for whatever is stale and not yet running. */
  async #reconcile(): Promise<void> {
    try {
      const pipeline = loadPipeline(this.#project);
      const plan = await planSteps(pipeline);
      // A file changed meanwhile, so this plan is already old.
      if (this.#isQueued) return;
      const wanted = new Set(plan.tasks().map(({ key }) => key));
      for (const { pending, isSuperseded, controller } of this.#runs) {
        if (isSuperseded && [...pending.values()].some(({ key }) => !wanted.has(key))) controller.abort();
      }
      const hasCurrentRun = [...this.#runs].some(({ isSuperseded }) => !isSuperseded);
      if (!hasCurrentRun && plan.tasks().some((task) => task.status === "stale" && this.#mayStart(task)))
        this.#start(pipeline);
      this.#show(pipeline, plan);
    } catch (error) {
      // Runs go on: a slip in the middle of an edit should not cost an hour's simulation.
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    this.#reconcileIn(RETRY_MS);
    if (this.#loadError === explainFailure(error)) return;
    this.#loadError = explainFailure(error);
    this.#shown = undefined;
    // Without a plan, nothing says which results the edits have outdated.
    this.snapshot &&= { ...this.snapshot, outdated: new Set(this.snapshot.results.steps.keys()) };
    this.#options.changed();
  }

  #mayStart({ name }: { name: string }): boolean {
    const isRunning = [...this.#runs].some(
      ({ pending, controller }) => pending.has(name) && !controller.signal.aborted,
    );
    return !isRunning && !this.#failed.has(name);
  }

  #start(pipeline: Pipeline): void {
    const run: Run = { pending: new Map(), done: 0, isSuperseded: false, controller: new AbortController() };
    this.#runs.add(run);
    run.ended = this.#compute(pipeline, run);
  }

  async #compute(pipeline: Pipeline, run: Run): Promise<void> {
    const reporter = this.#options.observe();
    const { signal } = run.controller;
    const computes = (task: { name: string }): boolean => {
      if (run.isSuperseded || !this.#mayStart(task)) return false;
      run.pending.set(task.name, task as TaskOutcome);
      this.#reportProgress();
      return true;
    };
    const settled = (task: TaskOutcome): void => {
      if (signal.aborted) return;
      reporter.settled(task);
      if (!run.pending.delete(task.name)) return;
      run.done++;
      if (task.status === "failed" && !run.isSuperseded) this.#failed.set(task.name, task);
      this.#reportProgress();
      this.#reconcileIn(REFRESH_MS);
    };
    const observer: Observer = { start: (total) => reporter.start(total), log: (text) => reporter.log(text), settled };
    const outcome = await computeSteps(pipeline, [...pipeline.steps.values()], {
      jobs: this.#options.jobs,
      signal,
      computes,
      observer,
    }).catch((error: unknown) => ({ error }));
    reporter.finish();
    this.#runs.delete(run);
    this.#reportProgress();
    if (signal.aborted) return;
    if (!(outcome instanceof Results)) return this.#fail(outcome.error);
    if (run.isSuperseded || outcome.tasks().some(({ status }) => status === "stale")) return this.#reconcileSoon();
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#show(pipeline, outcome);
  }

  #show(pipeline: Pipeline, latest: Results): void {
    this.#loadError = "";
    // Pages should not reload for every task of a long matrix.
    const shown = JSON.stringify([this.errors, ...[...latest.steps.values()].map(({ hash }) => hash)]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const last = this.snapshot?.results.steps;
    const outdated = new Set([...latest.steps.keys()].filter((id) => !latest.has(id)));
    const outcomes = new Map(latest.steps);
    for (const id of outdated) {
      const earlier = last?.get(id);
      if (earlier?.hash) outcomes.set(id, earlier);
    }
    const results = outdated.size > 0 ? new Results(pipeline, outcomes, new Cache(pipeline.root)) : latest;
    this.snapshot = { pipeline, results, outdated };
    this.#options.changed();
  }

  #reportProgress(): void {
    const runs = [...this.#runs].filter(({ controller }) => !controller.signal.aborted);
    const names: string[] = [];
    for (const { pending } of runs) for (const name of pending.keys()) if (names.push(name) >= MOST_NAMES) break;
    const done = runs.reduce((total, run) => total + run.done, 0);
    const left = runs.reduce((total, run) => total + run.pending.size, 0);
    const list = names.slice(0, MOST_NAMES).join(", ") + (left > MOST_NAMES ? ", …" : "");
    this.#options.progressed(left > 0 ? `Computing ${list} (${done} of ${done + left} tasks done)` : "");
  }
}
