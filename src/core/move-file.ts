import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";

/** Windows refuses to rename or replace a file that another process has open, as virus scanners do with new ones. */
const IN_USE = process.platform === "win32" ? ["EPERM", "EACCES", "EBUSY"] : [];
const PAUSES_MS = [10, 30, 100, 300, 1000];

/** Renames a file, in place of any that has the new name. */
export function moveFile(from: string, to: string): void {
  for (const pause of PAUSES_MS) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!IN_USE.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      sleep(pause);
    }
  }
  renameSync(from, to);
}

/** Has `write` make a file beside `path`, and moves it into place, so that no reader sees half of it. */
export function placeFile(path: string, write: (temporary: string) => void): void {
  const temporary = `${path}.${randomUUID()}`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    write(temporary);
    moveFile(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
