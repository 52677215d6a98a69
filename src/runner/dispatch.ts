// Turns a planned task into a job, and the executor's reply into a stored result.
import { resolve } from "node:path";
import { sortedRecord } from "../config/matrix.ts";
import { paramsJson } from "../config/params.ts";
import type { Pipeline } from "../config/pipeline.ts";
import type { Step } from "../config/step.ts";
import { collect, type Problem } from "../core/errors.ts";
import { encodeResult } from "../core/result.ts";
import type { Blob } from "./cache/blobs.ts";
import type { Cache } from "./cache/cache.ts";
import type { Manifest } from "./cache/manifest.ts";
import type { Assignment, Executor, JobFile, Need, Reply } from "./job.ts";
import { checkListings } from "./loaded/listings.ts";
import { LoadedRecorder } from "./loaded/record.ts";
import type { Outcomes, StepOutcome, TaskOutcome } from "./outcome.ts";
import { packageFolders } from "./plan/executable.ts";
import { taskSeed } from "./plan/key.ts";
import { packageOf } from "./plan/program.ts";
import type { Recipe, TaskRecipe } from "./plan/recipe.ts";
import type { TaskFile } from "./plan/task-files.ts";

/** Scripts and small data are what people edit during a run. A larger file that changes fails its task. */
const LARGEST_SNAPSHOT = 4_000_000;
const MOST_SNAPSHOTS = 1000;

type Ending = Pick<TaskOutcome, "status" | "result" | "problem">;

export class Dispatcher {
  readonly #pipeline: Pipeline;
  readonly #cache: Cache;
  readonly #executor: Executor;
  readonly #outcomes: Outcomes;
  readonly #recorder: LoadedRecorder;
  readonly #assignments = new Map<Recipe, Assignment>();
  readonly #jobFiles = new Map<TaskFile[], JobFile[]>();
  readonly #packageFolders = new Map<string, string[]>();

  constructor(pipeline: Pipeline, cache: Cache, executor: Executor, outcomes: Outcomes) {
    this.#pipeline = pipeline;
    this.#cache = cache;
    this.#executor = executor;
    this.#outcomes = outcomes;
    this.#recorder = new LoadedRecorder(pipeline, cache);
  }

  takeSnapshots(recipes: Recipe[]): void {
    const code = recipes.flatMap(({ program }) => program?.files ?? []).filter(({ path }) => !packageOf(path));
    const selections = new Set(recipes.flatMap(({ tasks }) => tasks.map(({ selection }) => selection)));
    const files = new Map(
      [...code, ...[...selections].flatMap(({ onDisk }) => onDisk)].map((file) => [file.path, file]),
    );
    const small = [...files.values()].filter(({ size }) => size <= LARGEST_SNAPSHOT).sort((a, b) => a.size - b.size);
    for (const file of small.slice(0, MOST_SNAPSHOTS)) this.#cache.takeSnapshot(file.path, file);
  }

  async compute(recipe: Recipe, { command }: TaskRecipe, task: TaskOutcome): Promise<Ending> {
    const { step } = recipe;
    const { key, name } = task;
    if (!key) return { status: "failed", problem: task.problem };
    const reply = await this.#executor.run({
      assignment: this.#assignment(recipe),
      key,
      params: command ? paramsJson(step, task) : encodeResult(task.params),
      seed: taskSeed(this.#pipeline.seed, step, task),
      files: this.#locate(task.files),
      command,
    });
    const problems: Problem[] = "problem" in reply ? [reply.problem] : [];
    const result = collect(problems, () => this.#toManifest(step, task, reply, command?.argv[0]));
    if (result) {
      this.#cache.write(key, result);
      return { status: "computed", result };
    }
    this.#cache.writeFailure(name, { key, cause: problems[0].cause, log: reply.log });
    return {
      status: "failed",
      result: undefined,
      problem: { ...problems[0], place: problems[0].place ?? step.locate() },
    };
  }

  #toManifest(step: Step, task: TaskOutcome, reply: Reply, program = ""): Manifest | undefined {
    if ("problem" in reply) return undefined;
    const { trace, ...rest } = reply;
    if (trace) checkListings(this.#pipeline, step, task.files, trace.lines);
    return { task: task.name, ...rest, loaded: trace && this.#recorder.record(trace, program) };
  }

  #assignment(recipe: Recipe): Assignment {
    if (!this.#assignments.has(recipe)) {
      const { root } = this.#pipeline;
      const { folder, cpus, memory, timeout, listedNeeds } = recipe.step;
      const needs = listedNeeds
        .map((id) => this.#outcomes.get(id) as StepOutcome)
        .filter(({ step }) => step.action.type !== "script");
      if (!recipe.program && !this.#packageFolders.has(folder))
        this.#packageFolders.set(folder, packageFolders(root, folder));
      this.#assignments.set(recipe, {
        root,
        folder,
        blobFolder: this.#cache.blobs.folder,
        cpus,
        memory,
        timeout,
        taskCount: recipe.tasks.length,
        needs: sortedRecord(needs.map((need) => [need.step.id, toNeed(need)])),
        program: recipe.program,
        packageFolders: this.#packageFolders.get(folder) ?? [],
      });
    }
    return this.#assignments.get(recipe) as Assignment;
  }

  #locate(files: TaskFile[]): JobFile[] {
    if (!this.#jobFiles.has(files)) {
      const located = files.map((file): JobFile => {
        const { path, name, hash, isExecutable } = file;
        const source = file.isOutput
          ? this.#cache.blobs.path(file)
          : (this.#cache.snapshot(file) ?? resolve(this.#pipeline.root, path));
        const state = this.#cache.hashes.of(source);
        return { path, name, hash, isExecutable, source, stamp: state?.hash === hash ? state.stamp : undefined };
      });
      this.#jobFiles.set(files, located);
    }
    return this.#jobFiles.get(files) as JobFile[];
  }
}

function toNeed({ step, tasks }: StepOutcome): Need {
  const values = tasks.map(({ params, result }) => ({ params: encodeResult(params), value: result?.value as Blob }));
  return step.matrix ? values : values[0].value;
}
