// Writes the site or an export. The folder may also hold the user's own files, such as slides or a git repository.
import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { throwIfAny } from "./errors.ts";
import { isFile, listFiles, projectPath, statOf } from "./files.ts";
import type { Files } from "./folder.ts";
import { hash } from "./hash.ts";
import { moveFile } from "./move-file.ts";
import { type Listed, listText, notOurs, OwnFiles, readList } from "./own-files.ts";
import { isRunning } from "./process.ts";

const STAGING = /^\.recount-staging-(\d+)$/;

export interface OwnFolder {
  folder: string;
  /** The name of its list of recount's files. */
  list: string;
  /** For a file that is in the way. */
  remedy: string;
  /** Files that another program writes again as it pleases, and that hold nobody's work. */
  disposable?: string[];
}

/**
 * Makes the folder hold these files, and none that recount wrote there before. Any other file is left alone, and one
 * that is in the way is an error. New files are all written before any is moved in, so a full disk changes nothing.
 */
export function writeOwnFolder({ folder, list, remedy, disposable = [] }: OwnFolder, files: Files): Listed[] {
  mkdirSync(folder, { recursive: true });
  removeAbandonedStaging(folder);
  const wanted = [...files].map(([path, content]): Listed => [path, hash(content)]);
  const earlier = readList(join(folder, list));
  const own = new OwnFiles(list);
  const stale = earlier.map(([path]) => path).filter((path) => !files.has(path) && own.has(join(folder, path)));
  const recased = recasedPaths(folder, [...files.keys()], stale);
  const changed = wanted
    .filter(([path, sum]) => recased.has(path) || hashOnDisk(join(folder, path)) !== sum)
    .map(([path]) => path);
  const occupants = changed
    .filter((path) => !recased.has(path) && !(disposable.includes(path) && earlier.length > 0))
    .flatMap((path) => filesAt(join(folder, path)))
    .filter((file) => own.isInTheWay(file));
  // Another build may have moved files in meanwhile. It lists them first, so the list is read again after them.
  const ownByNow = new OwnFiles(list);
  throwIfAny(
    occupants.filter((file) => ownByNow.isInTheWay(file)).map((file) => notOurs(projectPath(".", file), remedy)),
  );
  if (changed.length === 0 && hashOnDisk(join(folder, list)) === hash(listText(wanted))) return wanted;

  const staging = join(folder, `.recount-staging-${process.pid}`);
  try {
    mkdirSync(staging);
    for (const [index, path] of changed.entries()) writeFileSync(join(staging, `${index}`), files.get(path) ?? "");
    // If this process dies while it moves files, the next must know both the old and the new as its own.
    writeFileSync(join(staging, "both"), listText([...earlier, ...wanted]));
    writeFileSync(join(staging, "new"), listText(wanted));
    moveFile(join(staging, "both"), join(folder, list));
    for (const path of stale) removeWithEmptyParents(folder, path);
    for (const parent of new Set(changed.map(dirname))) mkdirSync(join(folder, parent), { recursive: true });
    for (const [index, path] of changed.entries()) moveFile(join(staging, `${index}`), join(folder, path));
    moveFile(join(staging, "new"), join(folder, list));
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return wanted;
}

export function removeWithEmptyParents(folder: string, path: string): void {
  rmSync(join(folder, path), { force: true });
  try {
    for (let parent = posix.dirname(path); parent !== "."; parent = posix.dirname(parent))
      rmdirSync(join(folder, parent));
  } catch {
    // This parent holds something else.
  }
}

/** On a disk that ignores letter case, the new a.html is the stale A.html, and would be removed with it. */
function recasedPaths(folder: string, paths: string[], stale: string[]): Set<string> {
  const staleByLowerCase = new Map(stale.map((path) => [path.toLowerCase(), path]));
  const inode = (path: string): bigint | undefined =>
    statSync(join(folder, path), { bigint: true, throwIfNoEntry: false })?.ino;
  const isRecased = (path: string): boolean => {
    const old = staleByLowerCase.get(path.toLowerCase());
    return old !== undefined && inode(old) === inode(path);
  };
  return new Set(paths.filter(isRecased));
}

function filesAt(path: string): string[] {
  const stats = statOf(path);
  if (!stats) return [];
  return stats.isDirectory() ? listFiles(path).map((file) => join(path, file)) : [path];
}

function hashOnDisk(file: string): string | undefined {
  return isFile(file) ? hash(readFileSync(file)) : undefined;
}

function removeAbandonedStaging(folder: string): void {
  for (const name of readdirSync(folder)) {
    const owner = Number(STAGING.exec(name)?.[1]);
    if (owner === process.pid || (owner && !isRunning(owner)))
      rmSync(join(folder, name), { recursive: true, force: true });
  }
}
