// A patch changes the copies of files that a command is given, and never the files themselves.
import { type Place, UserError } from "../core/errors.ts";
import { readNamedFile } from "../core/files.ts";

/** Stands, in what a patch adds, for the project's folder as the script sees it. */
export const PROJECT_MARK = "@PROJECT@";

/** Each file's part of a unified diff, by its path from the root. One character is one byte, so any encoding is kept. */
export type Patch = Record<string, string>;

const HEADER = /^--- .*\r?\n\+\+\+ (?:b\/)?([^\t\r\n]+)/gm;

export function readPatch(root: string, file: string, place?: Place): Patch {
  const text = readNamedFile(root, file, place).toString("latin1");
  const headers = [...text.matchAll(HEADER)];
  if (headers.length === 0 && text.trim() !== "") {
    throw new UserError({ place: { file }, cause: "This is not a unified diff.", remedy: "Make it with diff -u." });
  }
  return Object.fromEntries(
    headers.map((header, at) => [
      Buffer.from(header[1], "latin1").toString(),
      text.slice(header.index, headers[at + 1]?.index),
    ]),
  );
}

export async function patched(bytes: Buffer, path: string, diff: string, folder: string): Promise<Buffer> {
  const { applyPatch } = await import("diff");
  const changed = applyPatch(bytes.toString("latin1"), diff);
  if (changed === false) {
    const remedy = "The file has changed since the patch was made. Adopt its script again, or correct the patch.";
    throw new UserError({ place: { file: path }, cause: "The pipeline's patch no longer fits this file.", remedy });
  }
  const inBytes = Buffer.from(folder.replaceAll("\\", "/")).toString("latin1");
  return Buffer.from(changed.split(PROJECT_MARK).join(inBytes), "latin1");
}
