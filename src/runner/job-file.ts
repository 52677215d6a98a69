import { readFileSync } from "node:fs";
import { UserError } from "../core/errors.ts";
import { statOf } from "../core/files.ts";
import { hash } from "../core/hash.ts";
import { stampOf } from "./cache/file-hashes.ts";
import type { JobFile } from "./job.ts";

/** The most that Node reads at once. */
const LARGEST_READ = 2 ** 31 - 1;

type Source = Pick<JobFile, "path" | "source" | "hash" | "stamp">;

/** Whether the source is sure, without hashing it, to be as it was when the key was made. */
export function isUntouched({ source, stamp }: Source): boolean {
  const stats = statOf(source);
  return stats !== undefined && stampOf(stats) === stamp;
}

/** The bytes that the key stands for, and no others. */
export function readUnchanged(file: Source): Buffer {
  const size = statOf(file.source)?.size;
  if (size === undefined) throw changedDuringRun(file);
  if (size > LARGEST_READ) {
    const remedy = 'Read it in a script with "outputs", which takes files of any size.';
    throw new UserError({ cause: `${file.path} is larger than 2 GB, the most that can be held in memory.`, remedy });
  }
  const bytes = readFileSync(file.source);
  if (isUntouched(file) || hash(bytes) === file.hash) return bytes;
  throw changedDuringRun(file);
}

export function changedDuringRun({ path }: Source): UserError {
  return new UserError({ cause: `${path} changed during the run.`, remedy: "Run again." });
}
