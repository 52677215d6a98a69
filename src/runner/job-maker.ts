// Makes the jobs that an executor is given, with each file's bytes located.

import { resolve } from "node:path";
import { sortedRecord } from "../config/matrix.ts";
import { paramsJson } from "../config/params.ts";
import { ancestors } from "../config/path-pattern.ts";
import type { Pipeline } from "../config/pipeline.ts";
import type { Step } from "../config/step.ts";
import { nameFrom } from "../config/task-paths.ts";
import { hash } from "../core/hash.ts";
import { encodeResult } from "../core/result.ts";
import type { Blob } from "./cache/blobs.ts";
import type { Cache } from "./cache/cache.ts";
import type { Assignment, Command, Job, JobFile, Need } from "./job.ts";
import type { Outcomes, StepOutcome, TaskOutcome } from "./outcome.ts";
import { filesMadeBefore } from "./pages/made-files.ts";
import { DiskFiles } from "./plan/disk-files.ts";
import { packageFolders } from "./plan/executable.ts";
import { taskSeed } from "./plan/key.ts";
import { packageOf } from "./plan/program.ts";
import type { Recipe, TaskRecipe } from "./plan/recipe.ts";
import type { TaskFile } from "./plan/task-files.ts";

/** Scripts and small data are what people edit during a run. A larger file that changes fails its task. */
const LARGEST_SNAPSHOT = 4_000_000;
const MOST_SNAPSHOTS = 1000;

export class JobMaker {
  readonly #pipeline: Pipeline;
  readonly #cache: Cache;
  readonly #outcomes: Outcomes;
  readonly #disk: DiskFiles;
  readonly #assignments = new Map<Recipe, Assignment>();
  readonly #jobFiles = new Map<TaskFile[], JobFile[]>();
  readonly #packageFolders = new Map<string, string[]>();

  constructor(pipeline: Pipeline, cache: Cache, outcomes: Outcomes) {
    this.#pipeline = pipeline;
    this.#cache = cache;
    this.#outcomes = outcomes;
    this.#disk = new DiskFiles(pipeline.root, cache.hashes);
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

  make(recipe: Recipe, { command }: TaskRecipe, task: TaskOutcome & { key: string }): Job {
    const { step } = recipe;
    if (!this.#jobFiles.has(task.files)) this.#jobFiles.set(task.files, this.#locate(task.files));
    return {
      assignment: this.#assignment(recipe),
      key: task.key,
      params: command ? paramsJson(step, task) : encodeResult(task.params),
      seed: taskSeed(this.#pipeline.seed, step, task),
      files: this.#jobFiles.get(task.files) as JobFile[],
      command: command && { ...command, emptyFolders: [...command.emptyFolders, ...(task.madeFolders ?? [])] },
    };
  }

  /** The job with these paths too. Another step's output gets a stand-in, except for a page. */
  widen(step: Step, job: Job, paths: string[]): Job {
    const { root, outputs } = this.#pipeline;
    const command = job.command as Command;
    const made = step.kind === "page" ? filesMadeBefore(this.#pipeline, step, this.#outcomes) : new Map();
    const given = new Set(job.files.map(({ path }) => path));
    const wanted = new Set(paths.map((path) => path.replace(/\/$/, "")));
    const taken = [...made].filter(([path]) => !given.has(path) && ancestors(path).some((one) => wanted.has(one)));
    const filled = new Set(taken.flatMap(([path]) => ancestors(path)));
    const others = paths.filter((path) => !filled.has(path.replace(/\/$/, "")));
    const isMade = (path: string): boolean => !!outputs.at(path.replace(/\/$/, ""));
    const onDisk = others.filter((path) => !isMade(path));
    const files: TaskFile[] = [
      ...onDisk.flatMap((path) => this.#disk.at(path, nameFrom(root, step, path), "input") ?? []),
      ...taken.map(([path, file]) => ({ ...file, path, name: path, role: "input", isOutput: true })),
    ];
    return {
      ...job,
      key: hash(JSON.stringify([job.key, paths, files.map((file) => file.hash)])),
      files: [...job.files, ...this.#locate(files)],
      command: {
        ...command,
        emptyFolders: [...command.emptyFolders, ...onDisk.filter((path) => path.endsWith("/"))],
        standIns: [...(command.standIns ?? []), ...others.filter(isMade)],
      },
    };
  }

  #assignment(recipe: Recipe): Assignment {
    if (!this.#assignments.has(recipe)) {
      const { folder, cpus, memory, timeout, listedNeeds } = recipe.step;
      const { command } = recipe.tasks[0];
      const needs = listedNeeds
        .map((id) => this.#outcomes.get(id) as StepOutcome)
        .filter(({ step }) => step.action.type !== "script");
      this.#assignments.set(recipe, {
        root: this.#pipeline.root,
        folder,
        blobFolder: this.#cache.blobs.folder,
        cpus,
        memory,
        timeout,
        taskCount: recipe.tasks.length,
        needs: sortedRecord(needs.map((need) => [need.step.id, toNeed(need)])),
        program: recipe.program,
        packageFolders: command
          ? [...this.#packagesFor(folder, command.executable), ...(command.page?.commit ? [".git"] : [])]
          : [],
      });
    }
    return this.#assignments.get(recipe) as Assignment;
  }

  #packagesFor(folder: string, executable: string | undefined): string[] {
    const id = `${folder}\0${executable}`;
    if (!this.#packageFolders.has(id))
      this.#packageFolders.set(id, packageFolders(this.#pipeline.root, folder, executable));
    return this.#packageFolders.get(id) as string[];
  }

  /** By hand, outputs would be newer than all else, and in the order of their steps. */
  #locate(files: TaskFile[]): JobFile[] {
    const { root, steps, outputs } = this.#pipeline;
    const made = files.filter(({ isOutput }) => isOutput);
    const order = made.length > 1 ? new Map([...steps.values()].map((step, place) => [step, place])) : undefined;
    const turnOf = ({ path }: TaskFile): number => order?.get(outputs.at(path)?.step as Step) ?? 0;
    made.sort((a, b) => turnOf(a) - turnOf(b) || a.modifiedAt - b.modifiedAt);
    const start = Date.now() - made.length;
    const times = new Map(made.map((file, rank) => [file, start + rank]));
    return files.map((file) => {
      const { path, name, hash, size, isExecutable, link } = file;
      const source = file.isOutput ? this.#cache.blobs.path(file) : (this.#cache.snapshot(file) ?? resolve(root, path));
      const state = this.#cache.hashes.of(source);
      const [modifiedAt, stamp] = [times.get(file) ?? file.modifiedAt, state?.hash === hash ? state.stamp : undefined];
      return { path, name, hash, size, isExecutable, link, modifiedAt, source, stamp };
    });
  }
}

function toNeed({ step, tasks }: StepOutcome): Need {
  const values = tasks.map(({ params, result }) => ({ params: encodeResult(params), value: result?.value as Blob }));
  return step.matrix ? values : values[0].value;
}
