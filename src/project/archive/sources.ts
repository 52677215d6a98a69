// Sorts a project's files: each one goes into its archive, or is left out for a reason.

import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Project } from "../../config/root.ts";
import { isOutside } from "../../core/files.ts";
import { hashFile } from "../../core/hash.ts";
import { ruleReader } from "../../core/ignore-rules.ts";
import { EXPORT_LIST, OwnFiles, SITE_LIST } from "../../core/own-files.ts";
import { COMMITTED_LIST, privateFiles } from "../../core/private-files.ts";
import { CACHE_FOLDER } from "../../core/store.ts";
import { walkFolder } from "../../runner/plan/walk.ts";
import type { HashedFile } from "../../runner/results.ts";
import { distFolderOf } from "../site-folder.ts";

export interface Sources {
  included: HashedFile[];
  /** Those of them that are public in spite of a .gitignore. */
  committed: HashedFile[];
  /** A script may expect one to write in. Each ends in a slash. */
  emptyFolders: string[];
  /** Private files, which the archive only counts. */
  withheld: string[];
  /** What is no part of the work, and may be named: earlier exports, version control, installed packages, backups. */
  omitted: string[];
}

/** `needed` holds the files that a step reads or a page shows, which are never taken for an earlier export. */
export function projectSources(project: Project, needed: Set<string>, includesIgnored: boolean): Sources {
  const { root } = project;
  const passedOver: string[] = [];
  const found = walkFolder(root, "", () => false, passedOver).filter((path) => path !== "./");
  const outside = [...needed].filter((path) => isOutside(path) && existsSync(resolve(root, path)));
  const own = new OwnFiles(SITE_LIST, EXPORT_LIST);
  const isList = (path: string): boolean =>
    [SITE_LIST, EXPORT_LIST, COMMITTED_LIST].includes(path.split("/").at(-1) as string);
  const exported = new Set(found.filter((path) => !needed.has(path) && (isList(path) || own.has(join(root, path)))));
  const theirs = found.filter((path) => !exported.has(path));
  // The archive has a site, and the lists and the cache are recount's.
  const unwanted = [...exported, ...passedOver].filter(
    (path) =>
      !isList(path) && path !== CACHE_FOLDER && !(exported.has(path) && path.startsWith(`${distFolderOf(project)}/`)),
  );
  const hidden = privateFiles(root, [...theirs, ...unwanted, ...unwanted.map(originalOf)]);
  const [folders, files] = [true, false].map((wanted) => theirs.filter((path) => path.endsWith("/") === wanted));
  const isWithheld = (path: string): boolean => !includesIgnored && hidden.has(path);
  const included = files
    .filter((path) => !isWithheld(path))
    .map((path) => ({ path, hash: hashFile(join(root, path)), size: statSync(join(root, path)).size }));
  const matchesRule = ruleReader(root);
  return {
    included,
    committed: included.filter(({ path }) => !hidden.has(path) && matchesRule(join(root, path))),
    emptyFolders: folders.filter((path) => !hidden.has(path)),
    withheld: [...files.filter(isWithheld), ...outside.sort()],
    omitted: unwanted.filter((path) => !hidden.has(path) && !hidden.has(originalOf(path))).sort(),
  };
}

/** The file that an editor's backup is of. */
function originalOf(path: string): string {
  return path.replace(/(?<=^|\/)(?:\.([^/]+)\.sw[a-p]|\.#([^/]+)|([^/]+)~)$/, "$1$2$3");
}
