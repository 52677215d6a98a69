// What provenance must not give away: the files that git ignores, and where things lie on the author's machine.
import { homedir } from "node:os";
import { posix } from "node:path";
import { privateFiles } from "../../core/ignored.ts";
import type { Results } from "../../runner/results.ts";

export const PRIVATE = "(private)";

const START = String.raw`(?:file:\/\/)?(?:\/(?=[\w.~-]+\/)|~[\w-]*[\\/]|[A-Za-z]:[\\/]|\\\\\w|(?:\.\.[\\/])+)`;
// Within quotes a path may hold spaces.
const PATH = new RegExp(
  String.raw`(?<=["'‘“])${START}[^"'’”\n]*|(?<=^|[\s=:,;(<>[]|\s-[A-Za-z])${START}[^\s"'’”,;()<>\]]*`,
  "g",
);
const SYSTEM = /^\/(usr|bin|dev|etc|lib)\//;

/** The private files among those that the run read. A step's output is the pipeline's, whatever git makes of its path. */
export function keptBack(root: string, results: Results): Promise<Set<string>> {
  const paths = [...results.steps.keys()].flatMap((id) => {
    const { sources, inputs } = results.provenance(id);
    return [...sources, ...inputs].map(({ path }) => path);
  });
  return privateFiles(
    root,
    [...new Set(paths)].filter((path) => !results.producerOf(path)),
  );
}

export interface Whereabouts {
  root: string;
  /** Where relative paths in the text start, from the project's root. */
  folder: string;
  privateFiles: ReadonlySet<string>;
}

/** A command, parameter or log, without the paths that lead out of the project or to a private file. */
export function scrub(text: string, { root, folder, privateFiles }: Whereabouts): string {
  const isPrivate = (path: string): boolean => privateFiles.has(path) || privateFiles.has(posix.join(folder, path));
  const isOutside = (path: string): boolean =>
    path.startsWith("..") ? posix.join(folder, path).startsWith("..") : !SYSTEM.test(path);
  const home = homedir();
  const hidden = text
    .replaceAll(`${root}/`, "")
    .replace(PATH, (path) => (isOutside(path) ? PRIVATE : path))
    .replace(/[^\s"'=,;()#]+/g, (word) => (isPrivate(word) ? PRIVATE : word));
  return [root, home].filter((path) => path.length > 1).reduce((rest, path) => rest.replaceAll(path, PRIVATE), hidden);
}
