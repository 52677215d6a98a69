// What a command would find in the project if it were run by hand, after the steps that come before it.

import { readdirSync } from "node:fs";
import { posix, resolve } from "node:path";
import { withNeeds } from "../../config/graph.ts";
import type { Output } from "../../config/outputs.ts";
import { isWithin } from "../../config/path-pattern.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import type { Step } from "../../config/step.ts";
import { statOf } from "../../core/files.ts";
import { isSpelled } from "../code.ts";
import type { Outcomes } from "../outcome.ts";
import { filesMadeBefore } from "../pages/made-files.ts";
import { isHiddenFromCommands, isNeverInput, OWN_FOLDERS, walkFolder } from "../plan/walk.ts";

/** A `listing` has what is in a folder, and a `deep listing` all below it. `words` has the paths that they could spell. */
export interface Question {
  kind: "path" | "listing" | "deep listing" | "words";
  /** A path from the project's root, or words with spaces between. */
  target: string;
}

export class ProjectView {
  readonly #pipeline: Pipeline;
  readonly #outcomes: Outcomes;
  readonly #places: Map<Step, number>;
  readonly #answers = new Map<string, string[]>();
  readonly #upstream = new Map<Step, Set<Step>>();

  constructor(pipeline: Pipeline, outcomes: Outcomes) {
    this.#outcomes = outcomes;
    this.#pipeline = pipeline;
    this.#places = new Map([...pipeline.steps.values()].map((step, place) => [step, place]));
  }

  /** Sorted paths from the root, of files on disk and of earlier steps' outputs. A folder's ends in a slash. */
  answer(step: Step, question: Question): string[] {
    const id = `${question.kind} ${question.target}`;
    if (!this.#answers.has(id)) this.#answers.set(id, this.#onDisk(question));
    const made = this.#outputsFor(question).filter(({ output }) => this.#comesBefore(output.step, step));
    const paths = [...(this.#answers.get(id) as string[]), ...made.map(({ path }) => path)];
    return [...new Set([...paths, ...this.#writtenByPages(step, question)])].sort();
  }

  /** No pipeline declares these, so only a later page can see them. */
  #writtenByPages(step: Step, { kind, target }: Question): string[] {
    if (step.kind !== "page" || kind === "words") return [];
    return [...filesMadeBefore(this.#pipeline, step, this.#outcomes)]
      .filter(([path, file]) => file.step.kind === "page" && isWithin(path, target))
      .flatMap(([path]) => folderSeen(path, { kind, target }) ?? path)
      .filter((path) => path !== "/");
  }

  #onDisk({ kind, target }: Question): string[] {
    const { root } = this.#pipeline;
    const isHidden = (path: string): boolean => isHiddenFromCommands(this.#pipeline, path);
    if (kind === "words") {
      const words = new Set(target.split(" "));
      const skips = (path: string): boolean => isHidden(path) || !isSpelled(posix.basename(path), words);
      return walkFolder(root, "", skips).flatMap((path) => this.#unlessOurs(path));
    }
    if (isHidden(target) || isNeverInput(root, target)) return [];
    const isFolder = statOf(resolve(root, target))?.isDirectory();
    if (kind === "path") return isFolder === undefined ? [] : this.#unlessOurs(isFolder ? `${target}/` : target);
    if (!isFolder) return [];
    if (kind === "deep listing") return walkFolder(root, target, isHidden).flatMap((path) => this.#unlessOurs(path));
    const entries = readdirSync(resolve(root, target)).map((name) => posix.join(target, name));
    return entries.flatMap((path) => this.#onDisk({ kind: "path", target: path }));
  }

  /** `checkout` makes the folders of outputs, and `adopt` and `build` recount's own, and neither should rerun a task. */
  #unlessOurs(path: string): string[] {
    const { root, outputs } = this.#pipeline;
    const folder = path.replace(/\/$/, "");
    const mayBeOurs =
      folder !== path && (OWN_FOLDERS.includes(folder.split("/")[0]) || outputs.below(folder).length > 0);
    const isOurs = (found: string): boolean => isHiddenFromCommands(this.#pipeline, found);
    return path === "./" || (mayBeOurs && walkFolder(root, folder, isOurs).every((found) => found.endsWith("/")))
      ? []
      : [path];
  }

  #outputsFor({ kind, target }: Question): { output: Output; path: string }[] {
    const { outputs } = this.#pipeline;
    const named = (output: Output): { output: Output; path: string } => ({
      output,
      path: output.path + (output.written.endsWith("/") ? "/" : ""),
    });
    if (kind === "words") {
      const words = new Set(target.split(" "));
      return outputs
        .below("")
        .filter(({ path }) => isSpelled(path, words))
        .map(named);
    }
    const holder = outputs.at(target);
    if (holder) return [holder.path === target ? named(holder) : { output: holder, path: `${holder.path}/` }];
    return outputs.below(target).map((output) => {
      const path = folderSeen(output.path, { kind, target });
      return path ? { output, path } : named(output);
    });
  }

  /** By hand, steps would run in the order in which they are declared, but for their needs. */
  #comesBefore(other: Step, step: Step): boolean {
    if (other === step || this.#upstreamOf(other).has(step)) return false;
    return this.#upstreamOf(step).has(other) || (this.#places.get(other) ?? 0) < (this.#places.get(step) ?? 0);
  }

  #upstreamOf(step: Step): Set<Step> {
    if (!this.#upstream.has(step)) this.#upstream.set(step, new Set(withNeeds(this.#pipeline.steps, [step])));
    return this.#upstream.get(step) as Set<Step>;
  }
}

/** Of a path below the question's target: the folder that the answer has in its place, if it lies too deep. */
function folderSeen(path: string, { kind, target }: Question): string | undefined {
  const depth = (target === "" ? 0 : target.split("/").length) + Number(kind === "listing");
  const parts = path.split("/");
  return kind !== "deep listing" && parts.length > depth ? `${parts.slice(0, depth).join("/")}/` : undefined;
}
