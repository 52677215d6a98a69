import { resolve } from "node:path";
import type { Pipeline } from "../config/pipeline.ts";
import type { Step } from "../config/step.ts";
import type { Problem } from "../core/errors.ts";
import { decodeResult } from "../core/result.ts";
import type { Blob } from "./cache/blobs.ts";
import type { Cache } from "./cache/cache.ts";
import type { Manifest } from "./cache/manifest.ts";
import { readUnchanged } from "./job-file.ts";
import { allTasks, failures, type Outcomes, type StepOutcome, type TaskOutcome } from "./outcome.ts";
import { filesMadeBy, type MadeFile } from "./pages/made-files.ts";
import { type HashedFile, type Provenance, provenanceOf } from "./provenance.ts";

export type { HashedFile, Provenance };

/** What a run or a plan has left, as the audit and the pages read it. A value is read when it is first asked for. */
export class Results {
  /** By step id, each after its needs. */
  readonly steps: Outcomes;
  readonly #pipeline: Pipeline;
  readonly #cache: Cache;
  readonly #tasks: Map<string, TaskOutcome>;
  readonly #values = new Map<string, unknown>();
  readonly #matrices = new Map<string, unknown>();
  readonly #provenances = new Map<string, Provenance>();
  #ofPages?: Map<string, MadeFile>;
  #usedFiles?: Map<string, HashedFile>;

  constructor(pipeline: Pipeline, outcomes: Outcomes, cache: Cache) {
    this.steps = outcomes;
    this.#pipeline = pipeline;
    this.#cache = cache;
    this.#tasks = new Map(allTasks(outcomes).map((task) => [task.name, task]));
  }

  tasks(): TaskOutcome[] {
    return [...this.#tasks.values()];
  }

  failures(): Problem[] {
    return failures(this.steps);
  }

  /** Whether all of the step's tasks have finished. */
  has(id: string): boolean {
    return this.steps.get(id)?.hash !== undefined;
  }

  /** The value of a step or of one task. A script has none, nor has a task that did not finish. */
  value<T = unknown>(name: string): T | undefined {
    const { step, tasks = [], hash } = this.steps.get(name) ?? {};
    const isMatrix = step?.matrix && step.action.type !== "script" && hash;
    if (!isMatrix) return this.#valueOfTask(name) as T | undefined;
    if (!this.#matrices.has(name)) {
      const entries = tasks.map((task) => ({ params: task.params, result: this.#valueOfTask(task.name) }));
      this.#matrices.set(name, entries);
    }
    return this.#matrices.get(name) as T;
  }

  #valueOfTask(name: string): unknown {
    if (!this.#values.has(name)) this.#values.set(name, this.valueIn(this.#tasks.get(name)?.result));
    return this.#values.get(name);
  }

  /** Decodes afresh, and keeps nothing. */
  valueIn(manifest: Manifest | undefined): unknown {
    return manifest?.value && decodeResult(this.#cache.blobs.readText(manifest.value));
  }

  /** The step that outputs this path. Such a path always means that step's result, never a copy on disk. */
  producerOf(path: string): Step | undefined {
    return this.#pipeline.outputs.at(path)?.step ?? this.#writtenByPage(path)?.step;
  }

  #writtenByPage(path: string): MadeFile | undefined {
    this.#ofPages ??= filesMadeBy([...this.steps.values()].filter(({ step }) => step.kind === "page"));
    return this.#ofPages.get(path);
  }

  isPrinted(path: string): boolean {
    return this.#pipeline.outputs.at(path)?.isPrinted === true;
  }

  /** Of an output, and 0 if there is none at the path. */
  sizeOf(path: string): number {
    return this.#tasks.get(this.#pipeline.outputs.at(path)?.task.name ?? "")?.result?.files[path]?.size ?? 0;
  }

  /** The very bytes that the run read or wrote at this path; undefined if it did neither. */
  readFile(path: string): Buffer | undefined {
    const output = this.#pipeline.outputs.at(path);
    if (output) {
      const file = this.#tasks.get(output.task.name)?.result?.files[path];
      return file && this.#cache.blobs.read(file);
    }
    const written = this.#writtenByPage(path);
    if (written) return this.#cache.blobs.read(written);
    this.#usedFiles ??= new Map(
      [...this.steps.keys()].flatMap((id) => this.provenance(id).used.map((file) => [file.path, file])),
    );
    const file = this.#usedFiles.get(path);
    return file && readUnchanged({ ...file, source: this.#cache.snapshot(file) ?? resolve(this.#pipeline.root, path) });
  }

  readBlob(blob: Blob): Buffer {
    return this.#cache.blobs.read(blob);
  }

  /** Where an output's bytes lie in the cache, to be copied or streamed and never written. */
  storedAt(file: Blob): string {
    return this.#cache.blobs.path(file);
  }

  provenance(id: string): Provenance {
    if (!this.#provenances.has(id)) {
      this.#provenances.set(id, provenanceOf(this.steps.get(id) as StepOutcome, this.#pipeline, this.#cache));
    }
    return this.#provenances.get(id) as Provenance;
  }
}
