// Turns a planned task into jobs, and the executor's reply into a stored result.

import type { Pipeline } from "../config/pipeline.ts";
import type { Step } from "../config/step.ts";
import { nameFrom } from "../config/task-paths.ts";
import { collect, type Problem, UserError } from "../core/errors.ts";
import { hash } from "../core/hash.ts";
import { listed } from "../core/text.ts";
import type { Blob } from "./cache/blobs.ts";
import type { Cache } from "./cache/cache.ts";
import type { Manifest } from "./cache/manifest.ts";
import type { Executor, Footprint, Job, Reply } from "./job.ts";
import { JobMaker } from "./job-maker.ts";
import { ProjectView } from "./loaded/project-view.ts";
import { LoadedRecorder } from "./loaded/record.ts";
import { presentIn, readStandIn, wantedBy } from "./loaded/wanted.ts";
import type { Outcomes, TaskOutcome } from "./outcome.ts";
import { PageJobs } from "./pages/jobs.ts";
import type { Recipe, TaskRecipe } from "./plan/recipe.ts";

/** Each run may show one more file that it lacks. */
const MOST_RUNS = 30;

type Ending = Pick<TaskOutcome, "status" | "result" | "problem">;

export class Dispatcher {
  readonly jobs: JobMaker;
  readonly #pipeline: Pipeline;
  readonly #cache: Cache;
  readonly #executor: Executor;
  readonly #view: ProjectView;
  readonly #recorder: LoadedRecorder;
  readonly #pages: PageJobs;

  constructor(pipeline: Pipeline, cache: Cache, executor: Executor, outcomes: Outcomes) {
    this.jobs = new JobMaker(pipeline, cache, outcomes);
    this.#pipeline = pipeline;
    this.#cache = cache;
    this.#executor = executor;
    this.#view = new ProjectView(pipeline, outcomes);
    this.#pages = new PageJobs(pipeline, cache, outcomes);
    this.#recorder = new LoadedRecorder(pipeline, cache, this.#view);
  }

  async compute(recipe: Recipe, taskRecipe: TaskRecipe, task: TaskOutcome, isForced?: boolean): Promise<Ending> {
    const { step } = recipe;
    const { key, name } = task;
    if (!key) return { status: "failed", problem: task.problem };
    const first = this.jobs.make(recipe, taskRecipe, { ...task, key });
    const problems: Problem[] = [];
    const page = step.kind === "page" ? this.#pages.start(step, first, !isForced) : undefined;
    const start = page ? this.jobs.widen(step, page.job, page.paths) : first;
    const { job, reply: own, added } = await this.#runAsByHand(step, start, problems);
    const record = (footprint: Footprint): Blob =>
      this.#recorder.record(step, { job, footprint, keyed: presentIn(first) });
    const reply = page && problems.length === 0 ? page.finish(own, record) : own;
    const result = problems.length > 0 ? undefined : collect(problems, () => toManifest(name, reply, record));
    if (!result) {
      this.#cache.writeFailure(name, { forcedKey: task.result && key, cause: problems[0].cause, log: reply.log });
      const problem = { ...problems[0], place: problems[0].place ?? step.locate() };
      return { status: "failed", result: undefined, problem };
    }
    if (added.length > 0 && !page) result.warnings = [...(result.warnings ?? []), this.#ranAgain(step, added)];
    if (step.runsTwice) {
      const again = await this.#executor.run({ ...job, key: hash(`${job.key} again`), isRepeat: true });
      result.secondFiles = "files" in again ? again.files : {};
    }
    this.#cache.write(key, result);
    return { status: "computed", result };
  }

  /** Runs a command until it lacks nothing that it would have found by hand. */
  async #runAsByHand(
    step: Step,
    first: Job,
    problems: Problem[],
  ): Promise<{ job: Job; reply: Reply; added: string[] }> {
    const added: string[] = [];
    for (let job = first, runs = 1; ; runs++) {
      const reply = await this.#executor.run(job);
      const { footprint } = reply;
      const misuse = footprint && readStandIn(this.#pipeline, step, job, footprint);
      const wanted = footprint && !misuse ? collect(problems, () => wantedBy(step, job, footprint, this.#view)) : [];
      if (misuse) problems.push(misuse);
      if (!wanted?.length) return { job, reply, added };
      added.push(...wanted);
      if (runs === MOST_RUNS) {
        problems.push({
          cause: `It keeps looking for more: ${listed(added)}.`,
          remedy: 'List its files under "inputs".',
        });
        return { job, reply, added };
      }
      job = this.jobs.widen(step, job, wanted);
    }
  }

  #ranAgain(step: Step, added: string[]): string {
    const files = added.filter(
      (path) => !path.endsWith("/") || !added.some((other) => other !== path && other.startsWith(path)),
    );
    const names = listed(files.map((path) => nameFrom(this.#pipeline.root, step, path)));
    return `may look for ${names}, and so ran again with that. To spare it a run, add that to its "inputs".`;
  }
}

function toManifest(task: string, reply: Reply, record: (footprint: Footprint) => Blob): Manifest {
  if ("problem" in reply) throw new UserError(reply.problem);
  const { footprint, savedChunks: _kept, ...rest } = reply;
  return { task, ...rest, loaded: footprint && record(footprint) };
}
