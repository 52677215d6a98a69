import { chmodSync, constants, copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { tasksOf } from "../config/matrix.ts";
import type { Pipeline } from "../config/pipeline.ts";
import { argumentsOf, inputsOf } from "../config/task-paths.ts";
import { type Problem, throwIfAny } from "../core/errors.ts";
import { isFile, listFiles, statOf } from "../core/files.ts";
import { tryGit } from "../core/git.ts";
import { placeFile } from "../core/move-file.ts";
import { CHECKOUT_LIST, listText, notOurs, OwnFiles, readList } from "../core/own-files.ts";
import { removeWithEmptyParents } from "../core/own-folder.ts";

import { FileHashes } from "../runner/cache/file-hashes.ts";
import type { TaskOutcome } from "../runner/outcome.ts";
import type { Results } from "../runner/results.ts";

const LONGEST_SCRIPT = 1_000_000;

export function scriptNames({ steps }: Pipeline): string[] {
  return [...steps.values()].filter(({ action }) => action.type === "script").map(({ id }) => id);
}

/** Keeps copies of outputs at their paths in the project. */
export class Checkout {
  readonly written: string[] = [];
  readonly removed: string[] = [];
  /** Copies that no step makes any longer, but that someone has changed or put to use. */
  readonly kept: string[] = [];
  upToDate = 0;
  readonly #pipeline: Pipeline;
  readonly #copies: Map<string, string>;
  readonly #own = new OwnFiles(CHECKOUT_LIST);

  constructor(pipeline: Pipeline) {
    this.#pipeline = pipeline;
    this.#copies = new Map(readList(join(pipeline.root, CHECKOUT_LIST)));
  }

  /** To be done before anything is computed, as a glob would take such a copy for data. */
  removeUndeclared(): void {
    const { outputs } = this.#pipeline;
    const undeclared = [...this.#copies.keys()].filter((path) => !outputs.at(path));
    if (undeclared.length === 0) return;
    const isInUse = usesOf(this.#pipeline);
    for (const path of undeclared) this.#remove(path, isInUse(path));
    this.#save();
  }

  /** Copies the outputs of these steps or tasks, or none of them if one is in the way. */
  copy(results: Results, names: string[], force: boolean): void {
    const { root, outputs } = this.#pipeline;
    const tasks = [...new Set(names)].flatMap(
      (name): TaskOutcome[] => results.steps.get(name)?.tasks ?? results.tasks().filter((task) => task.name === name),
    );
    const made = new Map(tasks.flatMap(({ result }) => Object.entries(result?.files ?? {})));
    const hashes = new FileHashes(root);
    const behind = [...made].filter(([path, file]) => hashes.of(path)?.hash !== file.hash);
    throwIfAny(behind.flatMap(([path]) => this.#obstacleAt(path, force) ?? []));
    const makers = new Set(tasks.map(({ name }) => name));
    try {
      for (const path of this.#copies.keys()) {
        if (!made.has(path) && makers.has(outputs.at(path)?.task.name ?? "")) this.#remove(path);
      }
      for (const folder of tasks.flatMap(({ result }) => result?.folders ?? []))
        mkdirSync(join(root, folder), { recursive: true });
      for (const [path, file] of behind) {
        placeFile(join(root, path), (temporary) => {
          copyFileSync(results.storedAt(file), temporary, constants.COPYFILE_FICLONE);
          chmodSync(temporary, file.isExecutable ? 0o755 : 0o644);
        });
        this.#copies.set(path, file.hash);
        this.written.push(path);
      }
    } finally {
      this.#save();
    }
    this.upToDate = made.size - behind.length;
  }

  #obstacleAt(path: string, force: boolean): Problem | undefined {
    const file = join(this.#pipeline.root, path);
    if (statOf(file)?.isDirectory()) {
      return { place: { file: path }, cause: "A folder is in the way.", remedy: "Move it." };
    }
    const remedy = "Nothing was copied. Move it, or replace it with --force.";
    return !force && this.#own.isInTheWay(file) ? notOurs(path, remedy) : undefined;
  }

  #remove(path: string, isNeeded: boolean = false): void {
    const { root } = this.#pipeline;
    if (!isNeeded && this.#own.has(join(root, path))) {
      removeWithEmptyParents(root, path);
      this.removed.push(path);
    } else if (isFile(join(root, path))) this.kept.push(path);
    this.#copies.delete(path);
  }

  #save(): void {
    placeFile(join(this.#pipeline.root, CHECKOUT_LIST), (temporary) =>
      writeFileSync(temporary, listText([...this.#copies])),
    );
  }
}

/** A copy has become data if it is committed, or if a step, a script or a page names it. */
function usesOf({ root, steps }: Pipeline): (path: string) => boolean {
  const named = [...steps.values()].flatMap((step) =>
    tasksOf(step).flatMap((task) => [...inputsOf(root, step, task), ...argumentsOf(root, step, task)]),
  );
  const paths = new Set(named.map(({ path }) => path));
  const pages = listFiles(join(root, "content")).map((name) => `content/${name}`);
  const texts = [...paths, ...pages]
    .map((path) => resolve(root, path))
    .filter((file) => isFile(file) && statSync(file).size <= LONGEST_SCRIPT)
    .map((file) => readFileSync(file, "utf8"));
  const committed = new Set(tryGit(root, ["ls-files", "-z"]).stdout.split("\0"));
  return (path) => paths.has(path) || committed.has(path) || texts.some((text) => text.includes(basename(path)));
}
