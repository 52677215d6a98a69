import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { hash } from "../../core/hash.ts";
import { CACHE_FOLDER, Store } from "../../core/store.ts";
import { type Blob, Blobs } from "./blobs.ts";
import { FileHashes } from "./file-hashes.ts";
import { blobsOf, type Manifest } from "./manifest.ts";

/** For one key. */
const MOST_MANIFESTS = 8;

/** A task's last failure. */
export interface Failure {
  /** Its key, if it was up to date and had been forced to run. */
  forcedKey?: string;
  cause: string;
  log?: Blob;
}

/** All that a project keeps of its runs. `results/` alone is needed to carry them to another machine. */
export class Cache {
  readonly blobs: Blobs;
  readonly hashes: FileHashes;
  readonly #root: string;
  readonly #manifests: Store;
  readonly #failures: Store;
  readonly #snapshots: Blobs;
  #failed?: Set<string>;

  constructor(root: string) {
    this.#root = root;
    const folder = join(root, CACHE_FOLDER);
    // Results may hold private data, and a project need have no .gitignore of its own.
    if (!existsSync(join(folder, ".gitignore"))) {
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, ".gitignore"), "*\n");
    }
    this.#manifests = new Store(root, "results");
    this.#failures = new Store(root, "failures");
    this.blobs = new Blobs(join(folder, "results", "files"));
    this.#snapshots = new Blobs(join(folder, "snapshots"));
    this.hashes = new FileHashes(root);
  }

  /** The newest of the key's results that `fits`. Each may have been made with other packages, or other files about. */
  read(key: string, fits: (manifest: Manifest) => boolean = () => true): Manifest | "missing" | "damaged" {
    const stored = this.#manifests.read(key);
    if (typeof stored === "string") return stored;
    const manifest = manifestsIn(String(stored)).find(fits);
    if (!manifest) return "missing";
    return blobsOf(manifest).every((blob) => this.holds(blob)) ? manifest : "damaged";
  }

  holds(blob: Blob): boolean {
    return blob.text !== undefined || this.#holds(this.blobs, blob);
  }

  write(key: string, manifest: Manifest): void {
    for (const blob of blobsOf(manifest)) this.hashes.remember(this.blobs.path(blob), blob.hash);
    const earlier = manifest.loaded ? manifestsIn(this.#manifests.readText(key)) : [];
    const others = earlier.filter(({ loaded }) => loaded?.hash !== manifest.loaded?.hash);
    this.#manifests.write(key, JSON.stringify([manifest, ...others].slice(0, MOST_MANIFESTS)));
    this.#failed ??= new Set(this.#failures.keys());
    if (this.#failed.delete(hash(manifest.task))) this.#failures.remove(hash(manifest.task));
  }

  readFailure(task: string): Failure | undefined {
    const text = this.#failures.readText(hash(task));
    return text === undefined ? undefined : JSON.parse(text);
  }

  writeFailure(task: string, failure: Failure): void {
    this.#failures.write(hash(task), JSON.stringify(failure));
  }

  /** Keeps a copy of a project's file, so that editing it does not disturb a run. */
  takeSnapshot(path: string, blob: Blob): void {
    if (this.snapshot(blob)) return;
    this.#snapshots.copyIn(resolve(this.#root, path), blob);
    // After an edit, the copy is left to be hashed, and so found out, when it is asked for.
    if (this.hashes.of(path)?.hash === blob.hash) this.hashes.remember(this.#snapshots.path(blob), blob.hash);
  }

  /** Where the copy of these bytes lies, if there is one. */
  snapshot(blob: Blob): string | undefined {
    return this.#holds(this.#snapshots, blob) ? this.#snapshots.path(blob) : undefined;
  }

  /** Keeps these keys' results, and every result of a task whose key is unknown. Counts the results that go. */
  prune(keys: Set<string>, isKeyUnknown: (task: string) => boolean, tasks: string[]): number {
    const kept = new Map<string, Manifest[]>();
    for (const key of this.#manifests.keys()) {
      const manifests = manifestsIn(this.#manifests.readText(key));
      if (manifests.some(({ task }) => keys.has(key) || isKeyUnknown(task))) kept.set(key, manifests);
    }
    const failures = tasks.flatMap((task) => this.readFailure(task) ?? []);
    this.#failures.prune(new Set(tasks.map(hash)));
    const removed = this.#manifests.prune(new Set(kept.keys()));
    this.blobs.prune(
      new Set(
        [...kept.values(), failures]
          .flat()
          .flatMap(blobsOf)
          .map((blob) => blob.hash),
      ),
    );
    this.#snapshots.prune(new Set());
    this.hashes.forgetMissing();
    return removed;
  }

  #holds(blobs: Blobs, blob: Blob): boolean {
    return this.hashes.of(blobs.path(blob))?.hash === blob.hash;
  }
}

function manifestsIn(stored: string = "[]"): Manifest[] {
  // An earlier release's entry is any JSON value at all.
  const parsed = JSON.parse(stored);
  return Array.isArray(parsed) ? parsed.filter((entry) => entry?.task && entry.files) : [];
}
