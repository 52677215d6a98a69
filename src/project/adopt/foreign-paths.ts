// Where a path on the author's machine lies in the package.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { posix } from "node:path";
import { ancestors } from "../../config/path-pattern.ts";
import { groupBy } from "../../core/group.ts";
import { literalsIn, withoutComments } from "../../runner/code.ts";
import { fitOf, likelyFolders } from "./folders.ts";
import type { Package } from "./package.ts";

/** Any other that starts with a slash may be the end of a path, about to be pasted to its start. */
const PERSONAL =
  /^([A-Za-z]:[\\/]|~[\\/][^.]|\\\\+[\w.-]+\\+[\w$ -]+\\|\/(Users|home|Volumes|mnt|media|scratch|cluster|gpfs|nfs|afs|lustre|content|kaggle)\/)/;

export function isForeign(spelled: string): boolean {
  return PERSONAL.test(spelled) && !existsSync(spelled.replace(/^~/, () => homedir()));
}

export class ForeignPaths {
  readonly #pkg: Package;
  readonly #byName: Map<string, string[]>;
  /** The author's folders whose place is known, in lower case. */
  readonly #known = new Map<string, string>();

  /** One path that ends as a file of the package does tells where all its neighbours lie. */
  constructor(pkg: Package, all: string[]) {
    this.#pkg = pkg;
    this.#byName = groupBy([...pkg.files, ...pkg.folders], (path) => posix.basename(path).toLowerCase());
    for (const spelled of all) {
      const [theirs, ours] = [partsOf(spelled.toLowerCase()), this.match(spelled)?.split("/") ?? []];
      while (ours.length > 0 && ours.at(-1)?.toLowerCase() === theirs.at(-1)) {
        for (const parts of [theirs, ours]) parts.pop();
        if (!this.#known.has(theirs.join("/"))) this.#known.set(theirs.join("/"), ours.join("/"));
      }
    }
  }

  /** The file or folder whose path ends most like this one, whatever the letter case. */
  match(spelled: string): string | undefined {
    const parts = partsOf(spelled.toLowerCase()).reverse();
    const likeness = (path: string): number => {
      const own = path.toLowerCase().split("/").reverse();
      const differsAt = own.findIndex((part, at) => part !== parts[at]);
      // One that is matched up to the root is better than one that is matched as far.
      return differsAt < 0 ? own.length + 0.5 : differsAt;
    };
    return this.#byName.get(parts[0])?.toSorted((a, b) => likeness(b) - likeness(a))[0];
  }

  /** From the package's root. `isStart` says that the script's relative paths start there. */
  place(spelled: string, script: string, isStart: boolean): string {
    const parts = partsOf(spelled);
    const known = ancestors(parts.join("/").toLowerCase()).find((folder) => this.#known.has(folder));
    const below = known && posix.join(this.#known.get(known) as string, ...parts.slice(known.split("/").length));
    const found = (this.match(spelled) ?? below)?.replace(/^\.$/, "");
    const [likeliest] = likelyFolders(this.#pkg, script);
    const fit = (folder: string): number => fitOf(this.#pkg, script, folder);
    // With only one such path, a folder of the same name may be a coincidence.
    const isOnly = new Set(literalsIn(withoutComments(this.#pkg.codeOf(script))).filter(isForeign)).size <= 1;
    const isDoubtful = isStart && isOnly && !/list\.files|\bdir\(|listdir|glob/.test(this.#pkg.codeOf(script));
    if (found !== undefined) return isDoubtful && fit(found) === 0 && fit(likeliest) > 0 ? likeliest : found;
    const name = parts.at(-1) ?? "";
    return !isStart && /.\.[a-z]\w{0,5}$/i.test(name) ? posix.join(likeliest, name) : likeliest;
  }
}

function partsOf(spelled: string): string[] {
  return spelled.split(/[\\/]+/).filter((part) => part !== "" && part !== "." && part !== "..");
}
