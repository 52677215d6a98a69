import { lstatSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { ancestors } from "../../config/path-pattern.ts";
import { isOutside, projectPath } from "../../core/files.ts";
import type { FileHashes } from "../cache/file-hashes.ts";
import type { Link } from "../cache/manifest.ts";
import type { TaskFile } from "./task-files.ts";

/** The project's own files, as a task is given them. */
export class DiskFiles {
  readonly #root: string;
  readonly #hashes: FileHashes;
  readonly #links = new Map<string, Link | undefined>();

  constructor(root: string, hashes: FileHashes) {
    this.#root = root;
    this.#hashes = hashes;
  }

  /** Undefined unless there is a file at that path. */
  at(path: string, name: string, role: TaskFile["role"]): TaskFile | undefined {
    const state = this.#hashes.of(path);
    if (!state) return undefined;
    const { hash, size, isExecutable, modifiedAt } = state;
    const links = isOutside(path) ? [] : ancestors(path).map((one) => this.#linkAt(one));
    return { path, name, role, hash, size, isExecutable, modifiedAt, link: links.findLast(Boolean) };
  }

  /** What lies behind a link out of the project is copied in its place, so that a script can write there. */
  #linkAt(at: string): Link | undefined {
    if (!this.#links.has(at)) {
      const absolute = resolve(this.#root, at);
      const to = lstatSync(absolute).isSymbolicLink() ? projectPath(this.#root, realpathSync(absolute)) : "..";
      this.#links.set(at, isOutside(to) ? undefined : { at, to });
    }
    return this.#links.get(at);
  }
}
