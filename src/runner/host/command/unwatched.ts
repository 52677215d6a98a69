// What a command may have looked for, where neither a tracer nor strace could see that.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { ancestors } from "../../../config/path-pattern.ts";
import { ANY_WORD, mayGoOnWithoutAFile, wordsIn } from "../../code.ts";
import type { Command, Job, JobFile } from "../../job.ts";
import { lockFilesOf } from "../../programs.ts";
import type { Traced } from "../tracers/trace.ts";

const MOST_BYTES_SEARCHED = 1_000_000;

/** A file's name must come from somewhere: from the command, its parameters, its needs, or a file that it read. */
export function wordsToldTo({ assignment, command, params }: Job, read: JobFile[], code: string): string[] {
  const values = Object.values(assignment.needs).flatMap((need) =>
    Array.isArray(need) ? need.map(({ value }) => value) : need,
  );
  const sources = [
    ...read,
    ...values.map((value) => ({ ...value, source: posix.join(assignment.blobFolder, value.hash) })),
  ].sort((a, b) => a.size - b.size);
  let bytes = 0;
  const texts = sources.flatMap((one) => {
    bytes += one.size;
    if (bytes > MOST_BYTES_SEARCHED) return [];
    const text = ("text" in one && one.text) || readFileSync(one.source, "utf8");
    return text.includes("\0") ? [] : text;
  });
  // Data that is too large to search, or is no text, may hold any name.
  if (texts.length < sources.length && mayGoOnWithoutAFile(code)) return [ANY_WORD];
  const paths = read.map(({ path }) => path);
  return wordsIn([...(command as Command).argv, assignment.folder, params, ...paths, ...texts].join(" "));
}

/** Where the lock files of the interpreters that it started may lie. */
export function lockFilesFor({ assignment }: Job, trace: Traced[]): string[] {
  const names = trace.flatMap(([kind, program]) => (kind === "program" ? lockFilesOf(program) : []));
  return [...ancestors(assignment.folder), ""].flatMap((folder) => names.map((name) => posix.join(folder, name)));
}
