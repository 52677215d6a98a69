// A mark near the end of a PDF or zip, by which recount knows a file as its own. A program that saves the file again,
// as Word does after an edit and a PDF viewer after a comment, drops the mark or buries it.

import { statSync } from "node:fs";
import { UserError } from "./errors.ts";
import { readPart } from "./files.ts";

const MARK = "Written by recount";
const SEALED_END = new RegExp(`${MARK}(\\nstartxref\\s+\\d+\\s+%%EOF\\s*)?$`);
const END_LENGTH = 64;

/** The comment follows all that the file's index counts, so no offset moves. */
export function sealPdf(pdf: Buffer): Buffer {
  const end = pdf.lastIndexOf("startxref");
  return Buffer.concat([pdf.subarray(0, end), Buffer.from(`%${MARK}\n`), pdf.subarray(end)]);
}

/** Takes a zip, or the last piece of one, whose final two bytes say that it has no comment. */
export function sealZip(zip: Uint8Array): Buffer {
  return Buffer.concat([zip.subarray(0, -2), Buffer.from([MARK.length, 0]), Buffer.from(MARK)]);
}

export function isSealed(path: string): boolean {
  const end = readPart(path, Math.max(0, statSync(path).size - END_LENGTH), END_LENGTH);
  return SEALED_END.test(end.toString("latin1"));
}

export function refuseUnsealed(path: string): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (!existing?.isFile() || existing.size === 0 || isSealed(path)) return;
  const cause = `${path} was not replaced, as recount did not write it or it has been changed since.`;
  throw new UserError({ cause, remedy: "Move it away, or choose another name with --output." });
}
