import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hash } from "./hash.ts";
import { placeFile } from "./move-file.ts";

export const CACHE_FOLDER = ".recount";

const HASH_LENGTH = 64;
// An interrupted write leaves the name followed by a random one.
const ENTRY_NAME = /^[0-9a-f]{64}(\.[\w-]+)?$/;
/** Enough for the site, its parts and an edit that is undone. */
const ANSWERS_KEPT = 12;

/**
 * A folder of the cache, with one file for each key. A file starts with a checksum over its key and its content, so a
 * damaged or misplaced one is never served. Folders merge by copying.
 */
export class Store {
  readonly #folder: string;

  constructor(root: string, name: string) {
    this.#folder = join(root, CACHE_FOLDER, name);
  }

  get isEmpty(): boolean {
    return !existsSync(this.#folder);
  }

  read(key: string): Buffer | "missing" | "damaged" {
    let stored: Buffer;
    try {
      stored = readFileSync(join(this.#folder, key));
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "ENOENT" ? "missing" : "damaged";
    }
    const content = stored.subarray(HASH_LENGTH + 1);
    return stored.toString("latin1", 0, HASH_LENGTH + 1) === checksumLine(key, content) ? content : "damaged";
  }

  /** Undefined if it is missing or damaged. */
  readText(key: string): string | undefined {
    const content = this.read(key);
    return typeof content === "string" ? undefined : String(content);
  }

  /** The checksum catches a write torn by a power cut, so fsync would only cost time. */
  write(key: string, content: string | Uint8Array): void {
    const bytes = Buffer.from(content);
    const stored = Buffer.concat([Buffer.from(checksumLine(key, bytes)), bytes]);
    placeFile(join(this.#folder, key), (path) => writeFileSync(path, stored));
  }

  /** What `make` gives, or gave before. `recipe` must hold all that it depends on. Only the newest answers are kept. */
  async remember(recipe: string, make: () => Promise<string | Uint8Array>, kept = ANSWERS_KEPT): Promise<Buffer> {
    const stored = this.read(hash(recipe));
    if (typeof stored !== "string") return stored;
    const made = Buffer.from(await make());
    this.writeAmongNewest(hash(recipe), made, kept);
    return made;
  }

  /** Writes an entry, and removes all but the newest few. */
  writeAmongNewest(newKey: string, content: string | Uint8Array, kept: number = ANSWERS_KEPT): void {
    this.write(newKey, content);
    const writtenAt = (key: string): number =>
      statSync(join(this.#folder, key), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const entries = this.keys().map((key) => ({ key, time: writtenAt(key) }));
    for (const { key } of entries.sort((a, b) => b.time - a.time).slice(kept)) this.remove(key);
  }

  remove(key: string): void {
    rmSync(join(this.#folder, key), { force: true });
  }

  keys(): string[] {
    return entryNames(this.#folder).filter((name) => name.length === HASH_LENGTH);
  }

  /** Removes this store's own entries that are not in `live`, and counts them. */
  prune(live: Set<string>): number {
    return pruneFolder(this.#folder, live);
  }
}

export function pruneFolder(folder: string, live: Set<string>): number {
  const unused = entryNames(folder).filter((name) => !live.has(name.slice(0, HASH_LENGTH)));
  for (const name of unused) rmSync(join(folder, name), { force: true });
  return unused.length;
}

function checksumLine(key: string, content: Uint8Array): string {
  return `${hash(key + hash(content))}\n`;
}

function entryNames(folder: string): string[] {
  mkdirSync(folder, { recursive: true });
  return readdirSync(folder).filter((name) => ENTRY_NAME.test(name));
}
