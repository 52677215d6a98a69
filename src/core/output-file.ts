// Writing a file that the user names, or cares about, without destroying anything.

import { existsSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, extname } from "node:path";
import { lookup } from "mrmime";
import { UserError } from "./errors.ts";
import { readPart } from "./files.ts";
import { placeFile } from "./move-file.ts";

/** How each kind of file begins, by its extension. */
const BEGINNINGS = {
  pdf: /^%PDF-/,
  html: /<meta name="generator" content="recount check">/,
  svg: /^\s*(<[?!][^>]*>\s*)*<svg[\s>]/,
  docx: /^PK/,
  zip: /^PK/,
};
const BEGINNING_LENGTH = 4096;

export type OutputKind = keyof typeof BEGINNINGS;

/** Refuses a path where a file of this kind would replace, or pass for, one of another. Call it before any long work. */
export function checkOutput(path: string, kind: OutputKind): void {
  const refuse = (cause: string): never => {
    throw new UserError({ cause, remedy: `Choose another name, one that ends in .${kind}.` });
  };
  if (!existsSync(dirname(path))) {
    throw new UserError({
      cause: `The folder ${dirname(path)} does not exist.`,
      remedy: "Make it, or choose another.",
    });
  }
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) refuse(`${path} is a folder.`);
  const name = kind.toUpperCase();
  if (existing?.isFile() && existing.size > 0) {
    // A workbook begins as any zip does, so the extension counts too.
    const beginning = readPart(path, 0, BEGINNING_LENGTH).toString();
    const isSameKind = [kind, ""].includes(extension(realpathSync(path))) && BEGINNINGS[kind].test(beginning);
    const wanted = kind === "html" ? "page that recount check wrote" : `${name} file`;
    if (!isSameKind) refuse(`${path} exists and is not a ${wanted}, so it was not replaced.`);
  }
  const isOtherType = extension(path) !== kind && (lookup(path) !== undefined || extension(path) in BEGINNINGS);
  if (isOtherType) refuse(`The output is ${name}, but "${path}" does not end in .${kind}.`);
}

export function writeOutput(path: string, kind: OutputKind, content: string | Uint8Array): void {
  checkOutput(path, kind);
  writeAtomically(path, content);
}

/** Leaves the old file or the whole new one, whatever happens. A link is followed, and permissions are kept. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) {
    // A pipe or device, such as /dev/stdout, must be written to and not replaced.
    writeFileSync(path, content);
    return;
  }
  // Some file systems report a full disk only when the bytes are flushed.
  const options = { mode: existing?.mode, flush: true };
  placeFile(existing ? realpathSync(path) : path, (temporary) => writeFileSync(temporary, content, options));
}

function extension(path: string): string {
  return extname(path).slice(1).toLowerCase();
}
