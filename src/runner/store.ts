import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hash } from "../core/hash.ts";
import { placeFile } from "../core/move-file.ts";

export const CACHE_FOLDER = ".recount";

const HASH_LENGTH = 64;
// An interrupted write leaves the name followed by a random one.
const ENTRY_NAME = /^[0-9a-f]{64}(\.[\w-]+)?$/;

export interface Entry {
  text: string;
  hash: string;
}

/**
 * A folder of texts, one file for each key. A file starts with a checksum over its key and its text, so a
 * damaged or misplaced one is never served. Folders merge by copying.
 */
export class Store {
  readonly #folder: string;

  constructor(root: string, name: string) {
    this.#folder = join(root, CACHE_FOLDER, name);
  }

  read(key: string): Entry | "missing" | "damaged" {
    let content: string;
    try {
      content = readFileSync(join(this.#folder, key), "utf8");
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "ENOENT" ? "missing" : "damaged";
    }
    const entry = toEntry(content.slice(HASH_LENGTH + 1));
    return content.startsWith(`${hash(key + entry.hash)}\n`) ? entry : "damaged";
  }

  /** The checksum catches a write torn by a power cut, so fsync would only cost time. */
  write(key: string, entry: Entry): void {
    placeFile(join(this.#folder, key), (path) => writeFileSync(path, `${hash(key + entry.hash)}\n${entry.text}`));
  }

  /** Undefined if it is missing or damaged. */
  readText(key: string): string | undefined {
    const entry = this.read(key);
    return typeof entry === "string" ? undefined : entry.text;
  }

  writeText(key: string, text: string): void {
    this.write(key, toEntry(text));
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

export function toEntry(text: string): Entry {
  return { text, hash: hash(text) };
}

export function pruneFolder(folder: string, live: Set<string>): number {
  const unused = entryNames(folder).filter((name) => !live.has(name.slice(0, HASH_LENGTH)));
  for (const name of unused) rmSync(join(folder, name), { force: true });
  return unused.length;
}

function entryNames(folder: string): string[] {
  mkdirSync(folder, { recursive: true });
  return readdirSync(folder).filter((name) => ENTRY_NAME.test(name));
}
