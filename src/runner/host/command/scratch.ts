import { chmodSync, mkdirSync, readdirSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import { projectPath } from "../../../core/files.ts";
import { removeFolder } from "../../../core/folder.ts";
import { isBelow } from "../../system-paths.ts";

/**
 * Where a host's commands run, one after another. It mirrors the whole path of the project, so that relative paths lead
 * as they do there.
 */
export class Scratch {
  /** The host's own, which holds all the rest. */
  readonly folder: string;
  readonly root: string;
  /** What a command has for TMPDIR. */
  readonly temporary: string;
  readonly mirror: string;
  /** The project's folder as a command knows it: the true path where that shows the copy, or else the copy's own. */
  seenRoot: string;

  constructor(folder: string, root: string) {
    this.folder = folder;
    this.root = root;
    this.temporary = join(folder, "t");
    this.mirror = join(folder, "copy");
    this.seenRoot = this.path("");
    for (const made of [this.temporary, this.path("")]) mkdirSync(made, { recursive: true });
  }

  get isIsolated(): boolean {
    return this.seenRoot === this.root;
  }

  /** Where a path from the project's root lies here. */
  path(path: string): string {
    const absolute = resolve(this.root, path);
    return join(this.mirror, absolute.slice(parse(absolute).root.length));
  }

  /** A place for recount's own use. */
  ownFile(name: string): string {
    return join(this.folder, name);
  }

  /** The path from the project's root of what a command knows as `absolute`. Undefined unless that lies in the copy. */
  copyPath(absolute: string): string | undefined {
    return isBelow(absolute, this.isIsolated ? this.root : this.mirror)
      ? projectPath(this.seenRoot, absolute)
      : undefined;
  }

  /** The copy's own folder stays, since it may be mounted. */
  clear(): void {
    chmodSync(this.path(""), 0o755);
    empty(this.path(""));
    mkdirSync(this.temporary, { recursive: true });
    empty(this.temporary);
    if (this.isIsolated) return;
    for (let kept = this.path(""); kept !== this.mirror; kept = dirname(kept)) empty(dirname(kept), basename(kept));
  }
}

function empty(folder: string, but?: string): void {
  for (const name of readdirSync(folder)) if (name !== but) removeFolder(join(folder, name));
}
