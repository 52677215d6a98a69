import { createHash, hash as digest } from "node:crypto";
import { closeSync, openSync, readSync } from "node:fs";

let chunk: Buffer | undefined;

export function hash(content: string | Uint8Array): string {
  return digest("sha256", content);
}

/** Reads a megabyte at a time, so a file may have any size. */
export function hashFile(path: string): string {
  chunk ??= Buffer.allocUnsafe(1 << 20);
  const sum = createHash("sha256");
  const file = openSync(path, "r");
  try {
    for (let length = readSync(file, chunk); length > 0; length = readSync(file, chunk)) {
      sum.update(chunk.subarray(0, length));
    }
    return sum.digest("hex");
  } finally {
    closeSync(file);
  }
}
