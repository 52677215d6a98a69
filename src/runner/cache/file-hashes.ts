// Files' hashes, remembered with their size, times and inode, as git's index does.

import type { Stats } from "node:fs";
import { resolve } from "node:path";
import { statOf } from "../../core/files.ts";
import { hash, hashFile } from "../../core/hash.ts";
import { Store } from "../../core/store.ts";

const KEY = hash("file hashes");
// File times come from a clock that moves in ticks: milliseconds on most disks, and up to 2 s on old ones.
const FINE_TICK_MS = 25;
const COARSE_TICK_MS = 2000;

export interface FileState {
  hash: string;
  size: number;
  isExecutable: boolean;
  modifiedAt: number;
  /** When its bytes or name last changed. */
  changedAt: number;
  /** Differs after any edit. Absent if the file is so new that a further edit could leave it the same. */
  stamp?: string;
}

export function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}

export class FileHashes {
  readonly #root: string;
  readonly #store: Store;
  readonly #known: Map<string, [stamp: string, hash: string]>;
  #isChanged = false;

  constructor(root: string) {
    this.#root = root;
    this.#store = new Store(root, "state");
    this.#known = new Map(JSON.parse(this.#store.readText(KEY) ?? "[]"));
  }

  /** Undefined unless the path, which is absolute or from the root, leads to a file. */
  of(path: string): FileState | undefined {
    const absolute = resolve(this.#root, path);
    const now = Date.now();
    const stats = statOf(absolute);
    if (!stats?.isFile()) return undefined;
    const stamp = stampOf(stats);
    const { size, mode, mtimeMs, ctimeMs } = stats;
    const facts = { size, isExecutable: (mode & 0o100) !== 0, modifiedAt: mtimeMs, changedAt: ctimeMs };
    const [knownStamp, knownHash = ""] = this.#known.get(absolute) ?? [];
    if (knownStamp === stamp) return { ...facts, hash: knownHash, stamp };
    const state = { ...facts, hash: hashFile(absolute) };
    const tick = stats.ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
    if (now - stats.ctimeMs < tick) return state;
    this.#set(absolute, stamp, state.hash);
    return { ...state, stamp };
  }

  /** For a file that recount has just written, and that nothing else edits. */
  remember(absolute: string, hash: string): void {
    const stats = statOf(absolute);
    if (stats) this.#set(absolute, stampOf(stats), hash);
  }

  forgetMissing(): void {
    for (const path of this.#known.keys()) if (!statOf(path)) this.#isChanged = this.#known.delete(path);
  }

  save(): void {
    if (this.#isChanged) this.#store.write(KEY, JSON.stringify([...this.#known]));
    this.#isChanged = false;
  }

  #set(absolute: string, stamp: string, hash: string): void {
    this.#known.set(absolute, [stamp, hash]);
    this.#isChanged = true;
  }
}
