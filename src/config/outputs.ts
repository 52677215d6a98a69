import { posix, resolve } from "node:path";
import { describePlace, UserError } from "../core/errors.ts";
import { exists } from "../core/files.ts";
import { type Task, tasksOf } from "./matrix.ts";
import {
  ancestors,
  foldersOf,
  globPattern,
  isWithin,
  literalPattern,
  looksLikeGlob,
  type PathPattern,
} from "./path-pattern.ts";
import type { Step } from "./step.ts";
import { outputsOf, type TaskPath } from "./task-paths.ts";

/** Where an adopted script's text is kept, and what it draws with no file open. */
export function printedPaths(stdout: string): [text: string, plots: string] {
  return [stdout, stdout.replace(/(\.txt)?$/, ".pdf")];
}

export interface Output extends TaskPath {
  step: Step;
  task: Task;
  /** Whether it holds what an adopted script prints or draws on screen. A run by hand leaves no such file, so no folder or glob matches it. */
  isPrinted: boolean;
}

/** Every file and folder that some task writes. Such a path always means that task's result. */
export class Outputs {
  readonly #root: string;
  readonly #byPath = new Map<string, Output>();
  /** By each folder above them. */
  readonly #below = new Map<string, Output[]>();

  constructor(root: string) {
    this.#root = root;
  }

  add(step: Step): void {
    if (step.action.type !== "script") return;
    for (const task of tasksOf(step)) {
      const paths = outputsOf(this.#root, step, task);
      const printed: string[] = step.isAdopted && step.action.stdout ? printedPaths(paths[paths.length - 1].path) : [];
      for (const path of paths) this.#addOne({ ...path, step, task, isPrinted: printed.includes(path.path) });
    }
  }

  /** The output that is this path, or a folder that holds it. */
  at(path: string): Output | undefined {
    if (this.#byPath.size === 0) return undefined;
    for (const candidate of ancestors(path)) if (this.#byPath.has(candidate)) return this.#byPath.get(candidate);
    return undefined;
  }

  /** The outputs that lie in this folder, or deeper. */
  below(folder: string): Output[] {
    return this.#below.get(folder) ?? [];
  }

  /** A name such as `data[1].csv` is a glob only if nothing has that very name. */
  pattern(path: string): PathPattern {
    const isLiteral = !looksLikeGlob(path) || this.#byPath.has(path) || exists(resolve(this.#root, path));
    return isLiteral ? literalPattern(path) : globPattern(path);
  }

  /** The outputs that give, or may give, a file that matches. */
  matching({ base, isDeep, matches }: PathPattern): Output[] {
    const holder = this.at(base);
    if (holder) return [holder];
    const mayBeFolder = ({ written }: Output): boolean => written.endsWith("/") || posix.extname(written) === "";
    return this.below(base).filter((output) => matches(output.path) || (isDeep && mayBeFolder(output)));
  }

  #addOne(output: Output): void {
    const { path, written, place, step, task } = output;
    const refuse = (cause: string, remedy: string): never => {
      throw new UserError({ place, cause, remedy });
    };
    if (/[*?]/.test(written)) refuse(`The output ${written} is a glob.`, "Name each file, or a folder of their own.");
    if (!isWithin(path, "") || isWithin(step.folder, path)) {
      refuse(`The output ${written} is not inside the project.`, "Name a file or a subfolder, such as out/fit.rds.");
    }
    const other = this.at(path) ?? this.below(path)[0];
    if (other?.task === task && other.path === path) return;
    if (other) {
      refuse(
        `${task.name} outputs ${written}, and ${other.task.name} outputs ${other.written} (${describePlace(other.place)}).`,
        other.step === step && other.task !== task
          ? `Put the parameters in its name, as in {${Object.keys(step.matrix ?? {})[0]}}.`
          : "A path has one maker: give each its own, or make the two one step.",
      );
    }
    this.#byPath.set(path, output);
    for (const folder of output.isPrinted ? [] : foldersOf(path)) {
      if (!this.#below.has(folder)) this.#below.set(folder, []);
      this.#below.get(folder)?.push(output);
    }
  }
}
