import { createHash, hash as digest } from "node:crypto";
import { closeSync, openSync, readSync } from "node:fs";

let chunk: Buffer | undefined;

export function hash(content: string | Uint8Array): string {
  return digest("sha256", content);
}

/** Of the whole file, or of its first `length` bytes. It reads a megabyte at a time, so a file may have any size. */
export function hashFile(path: string, length: number = Infinity): string {
  chunk ??= Buffer.allocUnsafe(1 << 20);
  const sum = createHash("sha256");
  const file = openSync(path, "r");
  try {
    for (let left = length, count = 1; count > 0; left -= count) {
      count = readSync(file, chunk, 0, Math.min(chunk.length, left), null);
      sum.update(chunk.subarray(0, count));
    }
    return sum.digest("hex");
  } finally {
    closeSync(file);
  }
}
