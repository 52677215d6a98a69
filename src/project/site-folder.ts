// Writes the site to disk. The folder may also hold the user's own files, such as slides or a git repository.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { UserError } from "../core/errors.ts";
import { isFile } from "../core/files.ts";
import type { Files } from "../core/folder.ts";
import { hash } from "../core/hash.ts";
import { moveFile } from "../core/move-file.ts";
import { isRunning } from "../core/process.ts";
import { unlistedSiteFiles } from "./unlisted-site.ts";

export const SITE_FOLDER = "site/dist";
/** Lists what recount wrote, as sha256sum would. It stays with the site, since the cache may be deleted. */
export const SITE_LIST = ".recount-files";
const STAGING = /^\.recount-staging-(\d+)$/;

type Listed = [path: string, hash: string];

/**
 * Makes site/dist hold these files, and none of an earlier build's. Any other file there is left alone, and one that
 * is in the way is an error. New files are all written before any is moved in, so a full disk leaves the old site whole.
 */
export function writeSite(root: string, files: Files): void {
  const folder = join(root, SITE_FOLDER);
  mkdirSync(folder, { recursive: true });
  removeAbandonedStaging(folder);
  const site = [...files].map(([path, content]): Listed => [path, hash(content)]);
  const earlier = readList(folder);
  // A file that has been replaced since is no longer recount's to delete.
  const stale = earlier.filter(([path, written]) => !files.has(path) && hashOnDisk(folder, path) === written);
  const recased = recasedPaths(folder, site, stale);
  const changed = site
    .filter(([path, wanted]) => recased.has(path) || hashOnDisk(folder, path) !== wanted)
    .map(([path]) => path);
  const present = changed.filter((path) => existsSync(join(folder, path)));
  // Another build may have moved files in meanwhile. It lists them first, so the list is read again after them.
  const listed = present.length > 0 ? [...earlier, ...readList(folder)] : [];
  refuseForeignFiles(present, new Set([...listed.map(([path]) => path), ...recased]));
  if (changed.length === 0 && hashOnDisk(folder, SITE_LIST) === hash(listText(site))) return;

  const staging = join(folder, `.recount-staging-${process.pid}`);
  try {
    mkdirSync(staging);
    for (const [index, path] of changed.entries()) writeFileSync(join(staging, `${index}`), files.get(path) ?? "");
    // If this process dies while it moves files, the next build must know both the old and the new as its own.
    writeFileSync(join(staging, "both"), listText([...earlier, ...site]));
    writeFileSync(join(staging, "new"), listText(site));
    moveFile(join(staging, "both"), join(folder, SITE_LIST));
    for (const [path] of stale) removeWithEmptyParents(folder, path);
    for (const parent of new Set(changed.map(dirname))) mkdirSync(join(folder, parent), { recursive: true });
    for (const [index, path] of changed.entries()) moveFile(join(staging, `${index}`), join(folder, path));
    moveFile(join(staging, "new"), join(folder, SITE_LIST));
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** On a disk that ignores letter case, the new a.html is the stale A.html, and would be removed with it. */
function recasedPaths(folder: string, site: Listed[], stale: Listed[]): Set<string> {
  const staleByLowerCase = new Map(stale.map(([path]) => [path.toLowerCase(), path]));
  const inode = (path: string): bigint | undefined =>
    statSync(join(folder, path), { bigint: true, throwIfNoEntry: false })?.ino;
  const isRecased = (path: string): boolean => {
    const old = staleByLowerCase.get(path.toLowerCase());
    return old !== undefined && inode(old) === inode(path);
  };
  return new Set(site.map(([path]) => path).filter(isRecased));
}

function refuseForeignFiles(paths: string[], own: Set<string>): void {
  const isOwn = (path: string): boolean => own.has(path) || [...own].some((file) => file.startsWith(`${path}/`));
  const foreign = paths.filter((path) => !isOwn(path));
  if (foreign.length === 0) return;
  throw new UserError(
    foreign.map((path) => ({
      place: { file: `${SITE_FOLDER}/${path}` },
      cause: "The site has a file of this name, and recount did not write the one that is there.",
      remedy: "Move or delete it, and build again. Nothing was changed.",
    })),
  );
}

function readList(folder: string): Listed[] {
  if (!isFile(join(folder, SITE_LIST)))
    return unlistedSiteFiles(folder).map((path) => [path, hashOnDisk(folder, path)]);
  const lines = readFileSync(join(folder, SITE_LIST), "utf8").matchAll(/^(\w{64}) {2}(.+)$/gm);
  return [...lines]
    .map(([, written, path]): Listed => [path, written])
    .filter(([path]) => !path.split(/[\\/]/).includes(".."));
}

function listText(listed: Listed[]): string {
  return listed
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, written]) => `${written}  ${path}\n`)
    .join("");
}

function hashOnDisk(folder: string, path: string): string {
  return isFile(join(folder, path)) ? hash(readFileSync(join(folder, path))) : "";
}

function removeWithEmptyParents(folder: string, path: string): void {
  rmSync(join(folder, path), { force: true });
  try {
    for (let parent = posix.dirname(path); parent !== "."; parent = posix.dirname(parent))
      rmdirSync(join(folder, parent));
  } catch {
    // This parent holds something else.
  }
}

function removeAbandonedStaging(folder: string): void {
  for (const name of readdirSync(folder)) {
    const owner = Number(STAGING.exec(name)?.[1]);
    if (owner === process.pid || (owner && !isRunning(owner)))
      rmSync(join(folder, name), { recursive: true, force: true });
  }
}
