// Where the system cannot keep a command from the project itself, its files are backed up among the cache's snapshots.
import { constants, copyFileSync, lstatSync, realpathSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Problem, UserError } from "../core/errors.ts";
import { isFile, isOutside, isReadable, projectPath } from "../core/files.ts";
import { placeFile } from "../core/move-file.ts";
import { listText, readList } from "../core/own-files.ts";
import { CACHE_FOLDER } from "../core/store.ts";
import { listed } from "../core/text.ts";
import type { Cache } from "./cache/cache.ts";
import { walkFolder } from "./plan/walk.ts";

/** It outlives a run that is killed, so that the next can tell what that one changed. */
const LIST = `${CACHE_FOLDER}/originals.sha256`;

export class Safeguard {
  readonly #root: string;
  readonly #cache: Cache;
  readonly #say: (text: string) => void;
  readonly #originals = new Map<string, { hash: string; modifiedAt: number }>();

  /** Only a file that has no backup yet is read or copied. */
  constructor(root: string, cache: Cache, paths: Iterable<string>, say: (text: string) => void) {
    this.#root = root;
    this.#cache = cache;
    this.#say = say;
    this.#keepEarlierVersions(readList(join(root, LIST)));
    for (const path of paths) this.#backUp(path);
    placeFile(join(root, LIST), (temporary) => writeFileSync(temporary, listText(this.#hashes())));
  }

  get isEmpty(): boolean {
    return this.#originals.size === 0;
  }

  /** Puts back those of the paths that have changed. The change may have been the user's own, so it is kept. */
  restore(paths: string[] = [...this.#originals.keys()]): Problem | undefined {
    const folder = newFolder();
    const restored = paths.filter((path) => {
      const [original, file] = [this.#originals.get(path), join(this.#root, path)];
      const backup = original && this.#backupIfChanged(path, original.hash);
      if (!backup) return false;
      if (isFile(file)) copy(file, join(this.#root, folder, path));
      copy(backup, isFile(file) ? realpathSync(file) : file);
      utimesSync(file, new Date(), original.modifiedAt / 1000);
      return true;
    });
    if (restored.length === 0) return undefined;
    return {
      cause: `${listed(restored)} changed in the project itself while a script ran, and has been restored.`,
      remedy: `If the change was yours, take it from ${folder} and run again. If not, have the script use relative paths.`,
    };
  }

  /** A change that no task was blamed for is most likely the user's, and so stays. */
  close(): void {
    this.#keepEarlierVersions(this.#hashes());
    rmSync(join(this.#root, LIST), { force: true });
  }

  #backUp(path: string): void {
    const file = this.#cache.hashes.of(path);
    // An empty file has nothing to lose, and may be about to take recount's own messages.
    if (!file?.size) return;
    try {
      this.#cache.takeSnapshot(path, file);
    } catch (error) {
      throw new UserError({
        cause: `${path} could not be backed up (${(error as NodeJS.ErrnoException).code}), so no script may run.`,
        remedy: `Free some space, or make ${CACHE_FOLDER} a link to a larger disk.`,
      });
    }
    this.#originals.set(path, file);
  }

  #keepEarlierVersions(hashes: [path: string, hash: string][]): void {
    const folder = newFolder();
    const kept = hashes.flatMap(([path, hash]) => {
      const backup = this.#backupIfChanged(path, hash);
      if (backup) copy(backup, join(this.#root, folder, path));
      return backup ? path : [];
    });
    if (kept.length === 0) return;
    this.#say(`${listed(kept)} changed while scripts ran. If that was not you, the earlier version is in ${folder}.\n`);
  }

  #hashes(): [path: string, hash: string][] {
    return [...this.#originals].map(([path, { hash }]) => [path, hash]);
  }

  #backupIfChanged(path: string, hash: string): string | undefined {
    return this.#cache.hashes.of(path)?.hash === hash ? undefined : this.#cache.snapshot({ hash, size: 0 });
  }
}

/** What lies behind a link out of the project may have been put there so that it is not copied. */
export function filesToBackUp(root: string): string[] {
  const files: string[] = [];
  const leadsOut = (absolute: string): boolean =>
    lstatSync(absolute).isSymbolicLink() && isOutside(projectPath(root, realpathSync(absolute)));
  // The files are gathered here, since the walk itself refuses more than a step could be given.
  walkFolder(root, "", (path, isFolder) => {
    const isLeftOut = path === "site/dist" || !isReadable(join(root, path)) || leadsOut(join(root, path));
    if (!isLeftOut && !isFolder) files.push(path);
    return isLeftOut || !isFolder;
  });
  return files;
}

function newFolder(): string {
  return `${CACHE_FOLDER}/displaced/${new Date().toISOString().replaceAll(":", "-")}`;
}

function copy(from: string, to: string): void {
  placeFile(to, (temporary) => copyFileSync(from, temporary, constants.COPYFILE_FICLONE));
}
