import { constants, copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../core/errors.ts";
import { hash, hashFile } from "../../core/hash.ts";
import { placeFile } from "../../core/move-file.ts";
import { pruneFolder } from "../../core/store.ts";

/** Longer text gets a file of its own, so that reading a manifest stays cheap. */
const LONGEST_INLINE = 4096;

export interface Blob {
  hash: string;
  size: number;
  /** The content itself, where it is short. */
  text?: string;
}

/** A folder of files that are named by the hash of their bytes. */
export class Blobs {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  path(blob: Blob): string {
    return join(this.folder, blob.hash);
  }

  putText(text: string): Blob {
    const blob = { hash: hash(text), size: Buffer.byteLength(text) };
    if (blob.size <= LONGEST_INLINE) return { ...blob, text };
    placeFile(this.path(blob), (temporary) => writeFileSync(temporary, text));
    return blob;
  }

  putFile(path: string): Blob {
    const blob = { hash: hashFile(path), size: statSync(path).size };
    this.copyIn(path, blob);
    return blob;
  }

  /** Moves a file in, which costs nothing on one disk. A hard link is copied, lest its other name change the blob. */
  takeFile(path: string): Blob {
    const { size, nlink } = statSync(path);
    if (nlink > 1) return this.putFile(path);
    const blob = { hash: hashFile(path), size };
    try {
      mkdirSync(this.folder, { recursive: true });
      renameSync(path, this.path(blob));
    } catch {
      // It lies on another disk or in a read-only folder, or Windows has it open. It can still be copied.
      this.copyIn(path, blob);
    }
    return blob;
  }

  copyIn(path: string, blob: Blob): void {
    placeFile(this.path(blob), (temporary) => copyFileSync(path, temporary, constants.COPYFILE_FICLONE));
  }

  readText(blob: Blob): string {
    return blob.text ?? this.read(blob).toString();
  }

  read(blob: Blob): Buffer {
    if (blob.text !== undefined) return Buffer.from(blob.text);
    const bytes = readFileSync(this.path(blob));
    if (hash(bytes) === blob.hash) return bytes;
    rmSync(this.path(blob), { force: true });
    throw new UserError({ cause: "A file in the cache was damaged, and has been removed.", remedy: "Run again." });
  }

  prune(live: Set<string>): void {
    pruneFolder(this.folder, live);
  }
}
