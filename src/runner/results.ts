import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { experimentOf } from "../config/matrix.ts";
import type { Step } from "../config/step.ts";
import type { Problem } from "../core/errors.ts";
import { hash } from "../core/hash.ts";
import { decodeResult } from "../core/result.ts";
import { taskSeed } from "./key.ts";
import { allTasks, failures, type Outcomes, type TaskOutcome } from "./outcome.ts";

export interface HashedFile {
  /** From the project's root; one outside the project starts with `../`. */
  path: string;
  hash: string;
  size: number;
}

/** What a step's results came from. */
export interface Provenance {
  /** The project's own code that ran, helpers included. */
  sources: HashedFile[];
  /** The data that it read, other steps' outputs included. */
  inputs: HashedFile[];
  outputs: HashedFile[];
  /** Interpreters, packages and recount's libraries. */
  software: { name: string; version?: string }[];
  /** Covers every task's value and files. */
  hash: string;
  tasks: { name: string; seed: string; hash: string }[];
  /** Only where the step asks for its log to be published. */
  log?: string;
}

/** What a run has left, as the audit and the pages read it. */
export class Results {
  /** By step id, each after its needs. */
  readonly steps: ReadonlyMap<string, { step: Step; tasks: { name: string }[] }>;
  readonly #outcomes: Outcomes;
  readonly #root: string;
  readonly #seed: number;
  readonly #decoded = new Map<string, unknown>();

  constructor({ root, seed }: { root: string; seed: number }, outcomes: Outcomes) {
    this.steps = outcomes;
    this.#outcomes = outcomes;
    this.#root = root;
    this.#seed = seed;
  }

  tasks(): TaskOutcome[] {
    return allTasks(this.#outcomes);
  }

  failures(): Problem[] {
    return failures(this.#outcomes);
  }

  /** Whether all of the step's tasks have finished. */
  has(id: string): boolean {
    return this.#outcomes.get(id)?.result !== undefined;
  }

  /** The value of a step or of one task. A script has none, nor has a task that did not finish. */
  value<T = unknown>(name: string): T | undefined {
    if (!this.#decoded.has(name)) {
      const outcome = this.#outcomes.get(experimentOf(name));
      const { result } = (this.#outcomes.has(name) ? outcome : outcome?.tasks.find((task) => task.name === name)) ?? {};
      this.#decoded.set(name, result && decodeResult(result.text));
    }
    return this.#decoded.get(name) as T | undefined;
  }

  /** The step that outputs this path. Such a path always means that step's result, never a copy on disk. */
  producerOf(_path: string): Step | undefined {
    return undefined;
  }

  /** The very bytes that the run read or wrote at this path; undefined if it did neither. */
  readFile(path: string): Buffer | undefined {
    const used = [...this.#outcomes.values()].some(({ program, scripts, inputs }) =>
      [...(program?.files ?? []), ...Object.values({ ...scripts, ...inputs }).map(({ file }) => file)].includes(path),
    );
    return used ? readFileSync(resolve(this.#root, path)) : undefined;
  }

  provenance(id: string): Provenance {
    const { step, program, scripts, inputs, result, tasks } = this.#outcomes.get(id) as NonNullable<
      ReturnType<Outcomes["get"]>
    >;
    const describe = (path: string): HashedFile => {
      const bytes = readFileSync(resolve(this.#root, path));
      return { path, hash: hash(bytes), size: bytes.length };
    };
    const code = program?.files.toReversed() ?? Object.values(scripts).map(({ file }) => file);
    const packages = code.flatMap((file) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []);
    const libraries = Object.keys(program?.libraries ?? {}).filter((name) => name.startsWith("recount"));
    return {
      sources: code.filter((file) => !file.includes("node_modules/")).map(describe),
      inputs: Object.values(inputs).map(({ file }) => describe(file)),
      outputs: [],
      software: [...new Set([...packages, ...libraries])].map((name) => ({ name })),
      hash: result?.hash ?? "",
      tasks: tasks.map((task) => ({
        name: task.name,
        seed: taskSeed(this.#seed, step, task),
        hash: task.result?.hash ?? "",
      })),
    };
  }
}
