// Where a script expects to start, told from the relative paths that it spells.
import { posix } from "node:path";
import { ancestors, folderOf } from "../../config/path-pattern.ts";
import { literalsIn, withoutComments } from "../../runner/code.ts";
import type { Package } from "./package.ts";

/** How many of a script's paths lead to something from this folder. */
export function fitOf(pkg: Package, script: string, folder: string): number {
  return pathsIn(pkg, script).filter((spelled) => {
    const path = posix.join(folder, spelled).replace(/\/$/, "");
    // A file that it has yet to write tells by its folder.
    const isInKnownFolder = /[^./]\//.test(spelled) && pkg.folders.has(folderOf(path));
    return pkg.files.has(path) || (pkg.folders.has(path) && /[^./]/.test(spelled)) || isInKnownFolder;
  }).length;
}

/** The likeliest first. With no evidence that is the package's root, and then the script's own folder. */
export function likelyFolders(pkg: Package, script: string): string[] {
  const beside = pathsIn(pkg, script).flatMap((spelled) =>
    pkg
      .meaning(spelled)
      .flatMap((path) => (`/${path}`.endsWith(`/${spelled}`) ? path.slice(0, -spelled.length - 1) : [])),
  );
  const folders = [...new Set(["", ...ancestors(script).slice(1), ...beside])].filter((folder) =>
    pkg.folders.has(folder),
  );
  const fits = new Map(folders.map((folder) => [folder, fitOf(pkg, script, folder)]));
  return folders.sort((a, b) => (fits.get(b) as number) - (fits.get(a) as number));
}

/** One that starts with a slash is, as a rule, about to be pasted to a folder. */
function pathsIn(pkg: Package, script: string): string[] {
  const code = withoutComments(pkg.codeOf(script));
  const words = /\.(r|py|rmd|qmd|ipynb)$/i.test(script) ? [] : code.split(/[\s"'=;<>|&()]+/);
  const paths = [...literalsIn(code), ...words].filter((text) => text.length < 200);
  return [...new Set(paths.map((text) => text.replace(/^\.?\//, "")))].filter(Boolean);
}
