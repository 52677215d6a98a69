// Which of a project's files go into its archive.
import { existsSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { projectPath } from "../../core/files.ts";
import { hashFile } from "../../core/hash.ts";
import { privateFiles } from "../../core/ignored.ts";
import { isSealed } from "../../core/seal.ts";
import { walk } from "../../runner/plan/walk.ts";
import type { HashedFile, Results } from "../../runner/results.ts";

/** Where passwords and keys are kept by custom. A project with no .gitignore has not thought to hide them. */
const SECRETS =
  /(^|\/)(\.env(\.(?!example$|sample$)[^/]+)?|\.Renviron|\.RData|\.netrc|\.pgpass|\.httr-oauth|id_(rsa|ed25519|ecdsa)|[^/]+\.(pem|p12))$/;

export interface Withheld extends HashedFile {
  /** Whether a step reads it, so that the rebuild needs it. */
  isNeeded: boolean;
}

export interface Sources {
  included: HashedFile[];
  /** A script may expect one to write in. Each ends in a slash. */
  emptyFolders: string[];
  withheld: Withheld[];
}

/** `isGenerated` tells the files and folders that recount itself wrote. */
export async function projectSources(
  root: string,
  results: Results,
  includesIgnored: boolean,
  isGenerated: (path: string) => boolean,
): Promise<Sources> {
  const read = new Set(
    [...results.steps.keys()]
      .flatMap((id) => [...results.provenance(id).sources, ...results.provenance(id).inputs])
      .map(({ path }) => path)
      .filter((path) => !results.producerOf(path)),
  );
  const isExport = (path: string, isFolder: boolean): boolean =>
    isGenerated(path) ||
    (!isFolder && /\.(pdf|docx|zip)$/i.test(path) && !read.has(path) && isSealed(join(root, path)));
  const outside = [...read].filter((path) => path.startsWith("../") && existsSync(resolve(root, path)));
  const found = walk(root, "", isExport);
  const folders = found.filter((path) => path.endsWith("/") && path !== "./");
  const paths = [...found.filter((path) => !path.endsWith("/")), ...outside.sort()];
  // A link is as private as what it leads to.
  const realRoot = realpathSync(root);
  const targets = new Map(paths.map((path) => [path, projectPath(realRoot, realpathSync(resolve(root, path)))]));
  const hidden = await privateFiles(root, [...new Set([...paths, ...folders, ...targets.values()])]);
  const isWithheld = (path: string): boolean =>
    path.startsWith("../") ||
    (!includesIgnored && [path, targets.get(path) as string].some((each) => hidden.has(each) || SECRETS.test(each)));
  const files = paths.map((path) => ({
    path,
    hash: hashFile(resolve(root, path)),
    size: statSync(resolve(root, path)).size,
  }));
  return {
    emptyFolders: folders.filter((path) => !hidden.has(path)),
    included: files.filter(({ path }) => !isWithheld(path)),
    withheld: files.filter(({ path }) => isWithheld(path)).map((file) => ({ ...file, isNeeded: read.has(file.path) })),
  };
}
