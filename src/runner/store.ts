import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { hash } from "../core/hash.ts";

export const CACHE_FOLDER = ".recount";

const HASH_LENGTH = 64;
// An interrupted write leaves the key followed by a number.
const ENTRY_NAME = /^[0-9a-f]{64}(\.\d+)?$/;

export interface Entry {
  text: string;
  hash: string;
}

/**
 * A folder of texts, one file for each key. A file starts with a checksum over its key and its text, so a
 * damaged or misplaced one is never served. No file refers to another, so folders merge by copying.
 */
export class Store {
  readonly #folder: string;

  constructor(root: string, name: "results" | "history" | "pages") {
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

  write(key: string, entry: Entry): void {
    mkdirSync(this.#folder, { recursive: true });
    // The checksum catches a write torn by a power cut, so fsync would only cost time.
    writeFileAtomic.sync(join(this.#folder, key), `${hash(key + entry.hash)}\n${entry.text}`, { fsync: false });
  }

  /** Removes this store's own entries that are not in `live`, and counts them. */
  prune(live: Set<string>): number {
    mkdirSync(this.#folder, { recursive: true });
    const unused = readdirSync(this.#folder, { withFileTypes: true }).filter(
      (entry) => entry.isFile() && ENTRY_NAME.test(entry.name) && !live.has(entry.name.slice(0, HASH_LENGTH)),
    );
    for (const { name } of unused) rmSync(join(this.#folder, name), { force: true });
    return unused.length;
  }
}

export function toEntry(text: string): Entry {
  return { text, hash: hash(text) };
}
