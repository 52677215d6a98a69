// Where the system cannot keep a script from the package itself, adopt keeps a copy from which to put it back.
import { randomUUID } from "node:crypto";
import { constants, copyFileSync, mkdirSync, statSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "../../core/errors.ts";
import { statOf } from "../../core/files.ts";
import { removeFolder } from "../../core/folder.ts";
import { CACHE_FOLDER } from "../../core/store.ts";
import { listed } from "../../core/text.ts";
import { stampOf } from "../../runner/cache/file-hashes.ts";
import { canIsolate } from "../../runner/host/command/isolation.ts";
import type { Package } from "./package.ts";

export class Safeguard {
  readonly #root: string;
  /** Each adopt has its own, which outlives one that is killed. */
  readonly #folder = `${CACHE_FOLDER}/originals-${randomUUID().slice(0, 8)}`;
  readonly #stamps = new Map<string, string>();

  constructor({ root, files }: Package) {
    this.#root = root;
    // An empty file has nothing to lose, and may be about to take adopt's own messages.
    for (const path of canIsolate() ? [] : [...files].filter((file) => statOf(join(root, file))?.size)) {
      copyWithTime(join(root, path), join(root, this.#folder, path));
      this.#stamps.set(path, stampOf(statSync(join(root, path))));
    }
  }

  /** Puts back each file that has changed, and then throws. The change may have been the user's own, so it is kept. */
  check(): void {
    const displaced = this.#folder.replace("originals", "displaced");
    const changed = [...this.#stamps].flatMap(([path, stamp]) => {
      const file = join(this.#root, path);
      const stats = statOf(file);
      if (stats && stampOf(stats) === stamp) return [];
      if (stats) copyWithTime(file, join(this.#root, displaced, path));
      copyWithTime(join(this.#root, this.#folder, path), file);
      return path;
    });
    if (changed.length === 0) return;
    throw new UserError({
      cause: `${listed(changed)} changed in the package itself while a script ran. The originals are back.`,
      remedy: `If the change was yours, take it from ${displaced} and adopt again. If not, have the script use relative paths.`,
    });
  }

  close(): void {
    removeFolder(join(this.#root, this.#folder));
  }
}

function copyWithTime(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
  const { atime, mtime } = statSync(from);
  utimesSync(to, atime, mtime);
}
