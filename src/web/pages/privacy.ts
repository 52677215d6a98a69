// What provenance must not give away: the files that git ignores, and where things lie on the author's machine.
import { homedir } from "node:os";
import { posix, sep } from "node:path";
import type { Step } from "../../config/step.ts";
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
const IN_HOME = /^(file:\/\/)?(\/(home|Users|root)|[A-Za-z]:[\\/]+Users)[\\/]/;
const WORD = /[^\s"'‘’“”=,;:()[\]#]+/g;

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

/** Source code, in which a line such as setwd("/Users/name/study") would name its author. */
export function withoutHomePaths(code: string): string {
  return code.replace(PATH, (path) => (IN_HOME.test(path) || path.startsWith(homedir() + sep) ? PRIVATE : path));
}

export class Privacy {
  readonly #root: string;
  readonly #privateFiles: ReadonlySet<string>;
  /** These are more than one word, and so must be sought one by one. */
  readonly #spacedPaths: string[];

  constructor(root: string, privateFiles: ReadonlySet<string>) {
    this.#root = root;
    this.#privateFiles = privateFiles;
    this.#spacedPaths = [...privateFiles].filter((path) => path.match(WORD)?.[0] !== path);
  }

  /** `path` is from the project's root. */
  isPrivate(path: string): boolean {
    return this.#privateFiles.has(path);
  }

  /** A step's command, parameter or log, without the paths that lead out of the project or to a private file. */
  scrub(text: string, { folder }: Step): string {
    const isPrivate = (path: string): boolean => this.isPrivate(path) || this.isPrivate(posix.join(folder, path));
    const isOutside = (path: string): boolean =>
      path.startsWith("..") ? posix.join(folder, path).startsWith("..") : !SYSTEM.test(path);
    const spaced = this.#spacedPaths.flatMap((path) => [path, posix.relative(folder || ".", path)]);
    const hidden = spaced
      .reduce((rest, path) => rest.replaceAll(path, PRIVATE), text.replaceAll(`${this.#root}/`, ""))
      .replace(PATH, (path) => (isOutside(path) ? PRIVATE : path))
      // A full stop may follow a path, as in "Read data/a.csv."
      .replace(WORD, (word) => word.replace(/^.*[^.]/, (path) => (isPrivate(path) ? PRIVATE : path)));
    const places = [this.#root, homedir()].filter((path) => path.length > 1);
    return places.reduce((rest, path) => rest.replaceAll(path, PRIVATE), hidden);
  }
}
