import type { Cache } from "../cache/cache.ts";
import type { Manifest } from "../cache/manifest.ts";
import { ABSENT, type Loaded, readProbe } from "./probe.ts";

const MOST_NAMED = 4;

/** Tells whether what a task loaded is still as it was. */
export class LoadedChecker {
  readonly #root: string;
  readonly #cache: Cache;
  readonly #changes = new Map<string, string[]>();
  readonly #states = new Map<string, string>();

  constructor(root: string, cache: Cache) {
    this.#root = root;
    this.#cache = cache;
  }

  changes({ loaded }: Manifest): string[] {
    if (!loaded) return [];
    if (!this.#changes.has(loaded.hash)) {
      const { probes }: Loaded = JSON.parse(this.#cache.blobs.readText(loaded));
      const reasons = probes.flatMap((probe) => {
        const id = `${probe.kind} ${probe.target}`;
        if (!this.#states.has(id)) this.#states.set(id, readProbe(probe, this.#root, this.#cache.hashes).state);
        if (this.#states.get(id) === probe.state) return [];
        return probe.owner
          ? `${probe.owner} changed`
          : `${probe.target} ${probe.state === ABSENT ? "is new" : "changed"}`;
      });
      this.#changes.set(loaded.hash, [...new Set(reasons)].slice(0, MOST_NAMED));
    }
    return this.#changes.get(loaded.hash) as string[];
  }
}
