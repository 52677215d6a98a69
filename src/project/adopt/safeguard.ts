// Where the system cannot keep a script from the package itself, adopt keeps a copy from which to put it back.
import { constants, copyFileSync, mkdirSync, statSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Problem } from "../../core/errors.ts";
import { statOf } from "../../core/files.ts";
import { removeFolder } from "../../core/folder.ts";
import { CACHE_FOLDER } from "../../core/store.ts";
import { listed } from "../../core/text.ts";
import { stampOf } from "../../runner/cache/file-hashes.ts";
import { canIsolate } from "../../runner/host/command/isolation.ts";
import type { Package } from "./package.ts";

/** It outlives an adopt that is killed. */
const BACKUP_FOLDER = `${CACHE_FOLDER}/originals`;
/** The change may have been the user's own. */
const DISPLACED_FOLDER = `${CACHE_FOLDER}/displaced`;

export class Safeguard {
  readonly #root: string;
  readonly #stamps = new Map<string, string>();

  constructor({ root, files }: Package) {
    this.#root = root;
    // An empty file has nothing to lose, and may be about to take adopt's own messages.
    for (const path of canIsolate() ? [] : [...files].filter((file) => statOf(join(root, file))?.size)) {
      copyWithTime(join(root, path), join(root, BACKUP_FOLDER, path));
      this.#stamps.set(path, stampOf(statSync(join(root, path))));
    }
  }

  close(): void {
    this.restore();
    removeFolder(join(this.#root, BACKUP_FOLDER));
  }

  /** Puts back each file that has changed, and says so. */
  restore(): Problem | undefined {
    const changed = [...this.#stamps].flatMap(([path, stamp]) => {
      const [file, displaced] = [join(this.#root, path), join(this.#root, DISPLACED_FOLDER, path)];
      const stats = statOf(file);
      if (stats && stampOf(stats) === stamp) return [];
      if (stats) copyWithTime(file, displaced);
      copyWithTime(join(this.#root, BACKUP_FOLDER, path), file);
      this.#stamps.set(path, stampOf(statSync(file)));
      return path;
    });
    if (changed.length === 0) return undefined;
    return {
      cause: `It changed ${listed(changed)} in the package itself. The originals are back, and its versions are in ${DISPLACED_FOLDER}.`,
    };
  }
}

function copyWithTime(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
  const { atime, mtime } = statSync(from);
  utimesSync(to, atime, mtime);
}
