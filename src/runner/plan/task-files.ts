// Which files a task is given: those on disk at once, and other steps' outputs when they exist.

import { readdirSync } from "node:fs";
import { posix, resolve } from "node:path";
import type { Task } from "../../config/matrix.ts";
import type { Output } from "../../config/outputs.ts";
import { ancestors, isAboveRoot, literalPattern, type PathPattern } from "../../config/path-pattern.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import type { Step } from "../../config/step.ts";
import { argumentsOf, inputsOf, nameFrom, shippedOf, type TaskPath } from "../../config/task-paths.ts";
import { type Problem, UserError } from "../../core/errors.ts";
import { isFile, statOf } from "../../core/files.ts";
import type { FileHashes } from "../cache/file-hashes.ts";
import type { OutputFile } from "../cache/manifest.ts";
import { lockFilesOf } from "../programs.ts";
import { isDevice } from "../system-paths.ts";
import { DiskFiles } from "./disk-files.ts";
import { isGivenOnlyIfNamed, walkFolder } from "./walk.ts";

/** What R, Python and their tools look for as they start, in the working folder or above it. */
const START_UP_FILES = [".Rprofile", ".Renviron", "renv/activate.R", ".here", ".python-version", "matplotlibrc"];

export interface TaskFile extends OutputFile {
  /** From the project's root. */
  path: string;
  /** As the step wrote it, or else from the step's folder. */
  name: string;
  /** Why the task is given it. */
  role: "argument" | "input" | "in folder" | "start-up";
  isOutput?: boolean;
}

export interface Request extends TaskPath {
  role: TaskFile["role"];
}

/** Tasks that name the same paths share one. */
export interface Selection {
  onDisk: TaskFile[];
  emptyFolders: string[];
  /** The requests that other steps' outputs answer. */
  awaited: { request: Request; pattern: PathPattern; outputs: Output[] }[];
}

export class FileSelector {
  readonly #pipeline: Pipeline;
  readonly #disk: DiskFiles;
  readonly #listings = new Map<string, string[]>();
  readonly #knownStartUpFiles = new Map<string, string[]>();
  readonly #selections = new Map<string, Selection>();

  constructor(pipeline: Pipeline, hashes: FileHashes) {
    this.#pipeline = pipeline;
    this.#disk = new DiskFiles(pipeline.root, hashes);
  }

  /** `runsInPlace` is a program that the command names, but that must not be copied. */
  select(step: Step, task: Task, runsInPlace?: string): Selection {
    const { root } = this.#pipeline;
    const withRole = (role: Request["role"], paths: TaskPath[]): Request[] => paths.map((path) => ({ ...path, role }));
    const named = argumentsOf(root, step, task).filter(({ path }) => resolve(root, path) !== runsInPlace);
    const requests = [
      ...withRole(
        "argument",
        named.filter(({ path }) => this.#isFileArgument(path)),
      ),
      ...withRole("input", inputsOf(root, step, task)),
    ];
    const shipped = shippedOf(root, step, task);
    const id = JSON.stringify([step.id, [...requests, ...shipped].map(({ written }) => written)]);
    if (!this.#selections.has(id)) this.#selections.set(id, this.#select(step, requests, shipped));
    return this.#selections.get(id) as Selection;
  }

  #select(step: Step, requests: Request[], shipped: TaskPath[]): Selection {
    const { root, outputs } = this.#pipeline;
    const files = new Map<string, TaskFile>();
    const emptyFolders: string[] = [];
    const add = (path: string, role: TaskFile["role"], name: string): void => {
      if (path.endsWith("/")) emptyFolders.push(path);
      const file = files.has(path) ? undefined : this.#disk.at(path, name, role);
      if (file) files.set(path, file);
    };
    for (const { path, written, place } of shipped) {
      add(path, "input", written);
      if (!files.has(path)) throw new UserError({ place, cause: `${path} does not exist.` });
    }
    const awaited: Selection["awaited"] = [];
    for (const request of requests) {
      const pattern = request.role === "input" ? outputs.pattern(request.path) : literalPattern(request.path);
      const made = outputs.matching(pattern).filter((output) => step.needs.includes(output.step.id));
      const found = this.#list(request.path, pattern);
      if (made.length > 0) awaited.push({ request, pattern, outputs: made });
      else if (found.length === 0 && request.role === "input") throw new UserError(this.#nothingAt(request, pattern));
      for (const path of found)
        add(path, path === request.path ? request.role : "input", nameOf(root, step, path, request));
    }
    if (step.action.type !== "function" && step.action.type !== "file") {
      const [program = ""] = "argv" in step.action ? step.action.argv : [];
      for (const path of this.#startUpFiles(step.folder, program)) add(path, "start-up", nameFrom(root, step, path));
    }
    if (step.action.type === "script" && !step.inputs) {
      for (const path of this.#list(step.folder, literalPattern(step.folder)))
        add(path, "in folder", nameFrom(root, step, path));
    }
    return { onDisk: [...files.values()], emptyFolders, awaited };
  }

  /** `/` is more likely a separator than the whole disk. */
  #isFileArgument(path: string): boolean {
    const { root, outputs } = this.#pipeline;
    if (isAboveRoot(path) || isDevice(resolve(root, path))) return false;
    return statOf(resolve(root, path)) !== undefined || outputs.matching(literalPattern(path)).length > 0;
  }

  /** What is on disk. A copy of an output is never read in its place. */
  #list(path: string, { base, isDeep, matches }: PathPattern): string[] {
    const { root, outputs } = this.#pipeline;
    if (outputs.at(base)) return [];
    if (statOf(resolve(root, path))?.isFile()) return [path];
    const skips = (found: string, isFolder: boolean): boolean =>
      isGivenOnlyIfNamed(this.#pipeline, found) || !!outputs.at(found) || (isFolder ? !isDeep : !matches(found));
    if (!this.#listings.has(path)) {
      this.#listings.set(
        path,
        walkFolder(root, base, skips).filter((found) => base === path || !found.endsWith("/")),
      );
    }
    return this.#listings.get(path) as string[];
  }

  #startUpFiles(folder: string, program: string): string[] {
    const id = `${folder}\0${program}`;
    if (!this.#knownStartUpFiles.has(id)) {
      const { root } = this.#pipeline;
      const present = [...new Set([...ancestors(folder), ""])].flatMap((above) => {
        const projects = readdirSync(resolve(root, above)).filter((name) => name.endsWith(".Rproj"));
        const paths = [...START_UP_FILES, ...lockFilesOf(program), ...projects].map((name) => posix.join(above, name));
        return paths.filter((path) => isFile(resolve(root, path)));
      });
      this.#knownStartUpFiles.set(id, present);
    }
    return this.#knownStartUpFiles.get(id) as string[];
  }

  #nothingAt({ path, place }: Request, { base }: PathPattern): Problem {
    const fault = base === path ? "does not exist" : "matches no file";
    const remedy =
      'Check the path, which starts at the file that names it or at its "folder". If a step writes it, list it under that step\'s "outputs".';
    return { place, cause: `${path} ${fault}.`, remedy };
  }
}

export function nameOf(root: string, step: Step, path: string, request?: Request): string {
  return path === request?.path ? request.written : nameFrom(root, step, path);
}
