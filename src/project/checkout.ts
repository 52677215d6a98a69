import { chmodSync, constants, copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { tasksOf } from "../config/matrix.ts";
import type { Pipeline } from "../config/pipeline.ts";
import { argumentsOf, inputsOf } from "../config/task-paths.ts";
import { type Problem, throwIfAny } from "../core/errors.ts";
import { isFile, listFiles, statOf } from "../core/files.ts";
import { tryGit } from "../core/git.ts";
import { hash } from "../core/hash.ts";
import { placeFile } from "../core/move-file.ts";
import { CHECKOUT_LIST, listText, notOurs, OwnFiles, readList } from "../core/own-files.ts";
import { removeWithEmptyParents } from "../core/own-folder.ts";
import { Store } from "../core/store.ts";
import { FileHashes } from "../runner/cache/file-hashes.ts";
import type { TaskOutcome } from "../runner/outcome.ts";
import type { Results } from "../runner/results.ts";

const LONGEST_SCRIPT = 1_000_000;
/** A page declares no outputs, so the store remembers which page made each copy. */
const PAGES_KEY = hash("pages of copies");

/** Keeps copies of outputs at their paths in the project. */
export class Checkout {
  readonly written: string[] = [];
  readonly removed: string[] = [];
  /** Copies that no step makes any longer, but that someone has changed or put to use. */
  readonly kept: string[] = [];
  upToDate = 0;
  readonly #pipeline: Pipeline;
  readonly #copies: Map<string, string>;
  readonly #store: Store;
  readonly #pageByCopy: Map<string, string>;
  readonly #own = new OwnFiles(CHECKOUT_LIST);

  constructor(pipeline: Pipeline) {
    this.#pipeline = pipeline;
    this.#copies = new Map(readList(join(pipeline.root, CHECKOUT_LIST)));
    this.#store = new Store(pipeline.root, "state");
    this.#pageByCopy = new Map(JSON.parse(this.#store.readText(PAGES_KEY) ?? "[]"));
  }

  /** Every script, and each page whose files were copied before. */
  usualNames(): string[] {
    const pages = new Set(this.#pageByCopy.values());
    const steps = [...this.#pipeline.steps.values()];
    return steps.filter(({ id, action }) => action.type === "script" || pages.has(id)).map(({ id }) => id);
  }

  /** To be done before anything is computed, as a glob would take such a copy for data. */
  removeUndeclared(): void {
    const undeclared = [...this.#copies.keys()].filter((path) => !this.#makerOf(path));
    if (undeclared.length === 0) return;
    const isInUse = usesOf(this.#pipeline);
    for (const path of undeclared) this.#remove(path, isInUse(path));
    this.#save();
  }

  /** Copies the outputs of these steps or tasks, or none of them if one is in the way. */
  copy(results: Results, names: string[], force: boolean): void {
    const { root, steps } = this.#pipeline;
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
        if (!made.has(path) && makers.has(this.#makerOf(path) ?? "")) this.#remove(path);
      }
      for (const { name, result } of tasks.filter((task) => steps.get(task.name)?.kind === "page")) {
        for (const path of Object.keys(result?.files ?? {})) this.#pageByCopy.set(path, name);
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

  /** A folder may hold several manuscripts, so a page counts for as long as its file is there. */
  #makerOf(path: string): string | undefined {
    const { root, outputs } = this.#pipeline;
    const page = this.#pageByCopy.get(path);
    return outputs.at(path)?.task.name ?? (page && isFile(join(root, page)) ? page : undefined);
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
    this.#pageByCopy.delete(path);
  }

  #save(): void {
    placeFile(join(this.#pipeline.root, CHECKOUT_LIST), (temporary) =>
      writeFileSync(temporary, listText([...this.#copies])),
    );
    this.#store.write(PAGES_KEY, JSON.stringify([...this.#pageByCopy]));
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
