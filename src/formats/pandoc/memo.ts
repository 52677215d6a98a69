import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dependencies } from "../../../package.json";
import { hash } from "../../core/hash.ts";
import { placeFile } from "../../core/move-file.ts";
import { type Conversion, convert, type Job } from "./pandoc.ts";

/** Enough for the site, its parts and an edit that is undone. */
const ENTRIES_KEPT = 12;
const HASH_LENGTH = 64;

/**
 * The bytes that `make` gives, kept in `folder` under the hash of `recipe`, which must hold all that they depend on.
 * A file starts with a checksum, so a damaged one is made again.
 */
export async function memo(
  folder: string,
  recipe: string,
  make: () => Promise<Uint8Array>,
  kept: number = ENTRIES_KEPT,
): Promise<Buffer> {
  const key = hash(recipe);
  const path = join(folder, key);
  const checksum = (bytes: Uint8Array): string => hash(key + hash(bytes));
  if (existsSync(path)) {
    const stored = readFileSync(path);
    const bytes = stored.subarray(HASH_LENGTH);
    if (stored.toString("latin1", 0, HASH_LENGTH) === checksum(bytes)) return bytes;
  }
  const bytes = Buffer.from(await make());
  placeFile(path, (temporary) => writeFileSync(temporary, Buffer.concat([Buffer.from(checksum(bytes)), bytes])));
  dropOldest(folder, kept);
  return bytes;
}

/** Loads Pandoc only for a job whose answer is not in `folder`. */
export async function convertOnce(folder: string, job: Job): Promise<Conversion> {
  const recipe = JSON.stringify([dependencies["pandoc-wasm"], job]);
  return JSON.parse(String(await memo(folder, recipe, async () => Buffer.from(JSON.stringify(await convert(job))))));
}

function dropOldest(folder: string, kept: number): void {
  const entries = readdirSync(folder)
    .filter((name) => name.length === HASH_LENGTH)
    .map((name) => join(folder, name))
    .map((path) => ({ path, written: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }));
  for (const { path } of entries.sort((a, b) => b.written - a.written).slice(kept)) rmSync(path, { force: true });
}
