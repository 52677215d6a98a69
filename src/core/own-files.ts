// Did recount write this file? It leaves a checksum for each one, and the file is its own for as long as that matches.
// The checksum travels with the file, since the cache may be deleted: in a list in its folder, or at the end of a lone
// file.
import { createHash, type Hash } from "node:crypto";
import { lstatSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Problem, UserError } from "./errors.ts";
import { isFile, projectPath, readBytes, readPart } from "./files.ts";
import { hashFile } from "./hash.ts";
import { CACHE_FOLDER } from "./store.ts";

export const SITE_LIST = ".recount-files";
export const EXPORT_LIST = ".recount-export";
/** In the cache, which git ignores, since the names of outputs may be private. */
export const CHECKOUT_LIST = `${CACHE_FOLDER}/checkouts`;

const MARK = "Written by recount";
/** Files of version 0.2 have the mark with no checksum. It suffices, as a program that saves one moves or drops it. */
const SEAL = new RegExp(`${MARK}(?: (\\w{64}))?(?:\\nstartxref\\s+\\d+\\s+%%EOF\\s*|[\\s"}\\]>-]*)$`);
const LONGEST_SEAL = 128;

export type Listed = [path: string, hash: string];

export class OwnFiles {
  readonly #lists: string[];
  readonly #linesByFolder = new Map<string, Set<string>>();

  /** `lists` are where to look for a list, from each folder above a file. */
  constructor(...lists: string[]) {
    this.#lists = lists;
  }

  /** Whether recount wrote the file, and nobody has changed it since. */
  has(file: string): boolean {
    if (!isFile(file)) return false;
    let hash: string | undefined;
    for (let folder = dirname(resolve(file)); ; folder = dirname(folder)) {
      const lines = this.#linesIn(folder);
      if (lines.size > 0) hash ??= hashFile(file);
      if (hash && lines.has(listText([[projectPath(folder, resolve(file)), hash]]))) return true;
      if (folder === dirname(folder)) return isSealed(file);
    }
  }

  /** Whether to write at this path would destroy someone's work. An empty file holds none. */
  isInTheWay(file: string): boolean {
    const present = lstatSync(file, { throwIfNoEntry: false });
    return present !== undefined && !(present.isFile() && present.size === 0) && !this.has(file);
  }

  #linesIn(folder: string): Set<string> {
    if (!this.#linesByFolder.has(folder)) {
      const listed = this.#lists.flatMap((list) => readList(join(folder, list)));
      this.#linesByFolder.set(folder, new Set(listed.map((entry) => listText([entry]))));
    }
    return this.#linesByFolder.get(folder) as Set<string>;
  }
}

export function notOurs(file: string, remedy: string): Problem {
  const cause = "recount did not write this file, or it has been changed since, so it was not replaced.";
  return { place: { file }, cause, remedy };
}

/** For a lone file that is about to be written. A pipe or device may be written to. */
export function refuseToReplace(file: string): void {
  if (isFile(file) && new OwnFiles().isInTheWay(file)) {
    throw new UserError(notOurs(file, "Move it away, or choose another name."));
  }
}

export function readList(list: string): Listed[] {
  const lines = isFile(list) ? [...String(readBytes(list)).matchAll(/^(\w{64}) {2}(.+)$/gm)] : [];
  return lines.map(([, hash, path]): Listed => [path, hash]).filter(([path]) => !path.split(/[\\/]/).includes(".."));
}

/** As sha256sum writes it. */
export function listText(listed: Listed[]): string {
  return listed
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, hash]) => `${hash}  ${path}\n`)
    .join("");
}

/** The comment follows all that the file's index counts, so no offset moves. */
export function sealPdf(pdf: Buffer): Buffer {
  const end = pdf.lastIndexOf("startxref");
  return Buffer.concat([sealed([pdf.subarray(0, end), Buffer.from("%")]), Buffer.from("\n"), pdf.subarray(end)]);
}

/** Takes a zip whose last two bytes say that it has no comment; or its last piece, with the sum of the others. */
export function sealZip(zip: Uint8Array, earlier?: Hash): Buffer {
  const commentLength = sealed([]).length;
  return sealed([zip.subarray(0, -2), Buffer.from([commentLength, 0])], earlier);
}

/** A text that ends in `closing`, such as the end of a comment, with the seal just before that. */
export function sealText(text: string, closing: string): Buffer {
  return Buffer.concat([sealed([Buffer.from(text)]), Buffer.from(closing)]);
}

function sealed(pieces: Uint8Array[], sum: Hash = createHash("sha256")): Buffer {
  for (const piece of pieces) sum.update(piece);
  return Buffer.concat([...pieces, Buffer.from(`${MARK} ${sum.digest("hex")}`)]);
}

function isSealed(file: string): boolean {
  const start = Math.max(0, statSync(file).size - LONGEST_SEAL);
  const seal = SEAL.exec(readPart(file, start, LONGEST_SEAL).toString("latin1"));
  if (!seal) return false;
  const [, checksum] = seal;
  return checksum ? hashFile(file, start + seal.index) === checksum : /\.(pdf|docx|zip)$/i.test(file);
}
