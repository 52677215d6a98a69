// What a command leaves behind: its files, or the JSON that it printed.
import { isUtf8 } from "node:buffer";
import { lstatSync, readFileSync, statSync } from "node:fs";
import { sortedRecord } from "../../../config/matrix.ts";
import { isWithin } from "../../../config/path-pattern.ts";
import { UserError } from "../../../core/errors.ts";
import { projectPath } from "../../../core/files.ts";
import { encodeResult } from "../../../core/result.ts";
import type { Blob, Blobs } from "../../cache/blobs.ts";
import type { OutputFile } from "../../cache/manifest.ts";
import type { Job, Success } from "../../job.ts";
import { parseForeignJson } from "../../json-output.ts";
import { LARGEST_VALUE, valueTooLarge } from "../../value-limit.ts";
import type { Scratch } from "./scratch.ts";

const MOST_NAMED = 10;

export function readValue(file: string, isFromR: boolean, blobs: Blobs): Blob {
  if (statSync(file).size > LARGEST_VALUE) throw valueTooLarge();
  const bytes = readFileSync(file);
  if (!isUtf8(bytes))
    throw new UserError({ cause: "The command's output is not UTF-8.", remedy: "Have it print UTF-8." });
  const text = bytes.toString().trim();
  const value = parseForeignJson(text, isFromR);
  if (value !== undefined) return blobs.putText(encodeResult(value));
  throw new UserError({
    cause: `The command's output is not JSON: ${text ? JSON.stringify(text.slice(0, 80)) : "it is empty"}.`,
    remedy: 'Print one JSON value on stdout, or list the files that it writes under "outputs".',
  });
}

export function collectOutputs(
  { assignment, command }: Job,
  scratch: Scratch,
  blobs: Blobs,
): Pick<Success, "files" | "warnings"> {
  const outputs = command?.outputs ?? [];
  const written = scratch.writtenFiles();
  const isDeclared = (path: string): boolean => outputs.some((output) => isWithin(path, output.path));
  const names = (wereInputs: boolean): string[] =>
    written
      .filter(({ path, wasInput }) => wasInput === wereInputs && !isDeclared(path))
      .map(({ path }) => projectPath(scratch.path(assignment.folder), scratch.path(path)));
  const [undeclared, altered] = [names(false), names(true)];

  const missing = outputs.filter((output) => !written.some(({ path }) => isWithin(path, output.path)));
  if (missing.length > 0) {
    throw new UserError({
      cause: `It did not write ${list(missing.map((output) => output.written))}.`,
      remedy: `${undeclared.length > 0 ? `It wrote ${list(undeclared)}. ` : ""}Correct "outputs", or the script.`,
    });
  }
  const declared = written.filter(({ path }) => isDeclared(path));
  // A link may lead to another output, so it is copied before any file is moved.
  const isLink = ({ path }: { path: string }): number => Number(lstatSync(scratch.path(path)).isSymbolicLink());
  const files = declared
    .toSorted((a, b) => isLink(b) - isLink(a))
    .map(({ path }) => {
      const isExecutable = (statSync(scratch.path(path)).mode & 0o100) !== 0;
      return [path, { ...blobs.takeFile(scratch.path(path)), isExecutable }] as [string, OutputFile];
    });
  const warnings: string[] = [];
  if (undeclared.length > 0) {
    const listed = outputs.filter(({ path }) => path !== command?.stdout).map((output) => output.written);
    const line = `outputs: [${[...listed, ...undeclared.slice(0, MOST_NAMED)].map(quoted).join(", ")}]`;
    warnings.push(`wrote ${list(undeclared)}, which it does not declare. To keep that, give it\n    ${line}`);
  }
  if (altered.length > 0) {
    warnings.push(`wrote to its input ${list(altered)}. Only its own copy changed, and that is not kept.`);
  }
  return { files: sortedRecord(files), warnings: warnings.length > 0 ? warnings : undefined };
}

function list(names: string[]): string {
  const rest = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return names.slice(0, MOST_NAMED).join(", ") + rest;
}

function quoted(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : JSON.stringify(path);
}
