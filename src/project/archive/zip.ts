import { createHash, randomUUID } from "node:crypto";
import { closeSync, createReadStream, fsyncSync, openSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { ZipFile } from "yazl";
import { UserError } from "../../core/errors.ts";
import { moveFile } from "../../core/move-file.ts";
import { sealZip } from "../../core/own-files.ts";

/** The format's own limits, less room for its index. */
const MOST_BYTES = 4_200_000_000;
const MOST_FILES = 65_000;
const COMPRESSED = /\.(png|jpe?g|gif|webp|woff2|zip|gz|tgz|bz2|xz|zst|docx|xlsx|rds|parquet|mp4)$/i;
/** What a zip's readers take for a folder or a drive. */
const AMBIGUOUS_NAME = /\\|^[a-z]:/i;

/** Its bytes, or the path of a file that is streamed. */
export type Member = { path: string; size: number } & ({ bytes: Uint8Array } | { source: string });

export function checkZipLimits(members: { path: string; size: number }[]): void {
  const misnamed = members.find(({ path }) => AMBIGUOUS_NAME.test(path));
  if (misnamed) {
    throw new UserError({
      place: { file: misnamed.path },
      cause: "A name in a zip cannot hold a backslash, or begin like a drive.",
      remedy: "Rename the file, or name it in .gitignore.",
    });
  }
  const bytes = members.reduce((sum, { size }) => sum + size, 0);
  if (bytes <= MOST_BYTES && members.length <= MOST_FILES) return;
  const largest = members.reduce((most, member) => (member.size > most.size ? member : most));
  throw new UserError({
    cause: `An archive holds up to 4.2 GB in ${MOST_FILES} files, and this would have ${(bytes / 1e9).toFixed(1)} GB in ${members.length}.`,
    remedy: `Deposit large data, such as ${largest.path}, separately: once .gitignore names it, it is left out.`,
  });
}

/** Every member has one date, so the same files give the same zip. It replaces an older one only when it is whole. */
export async function writeZip(path: string, members: Member[]): Promise<void> {
  checkZipLimits(members);
  const temporary = join(dirname(path), `.recount-${randomUUID()}.tmp`);
  const discard = (): void => rmSync(temporary, { force: true });
  const file = openSync(temporary, "wx");
  process.once("exit", discard);
  try {
    const sum = createHash("sha256");
    // The seal changes the last two bytes, so they are held back.
    let held = Buffer.alloc(0);
    for await (const piece of zipped(members)) {
      const bytes = Buffer.concat([held, piece]);
      held = bytes.subarray(-2);
      writeFileSync(file, bytes.subarray(0, -2));
      sum.update(bytes.subarray(0, -2));
    }
    writeFileSync(file, sealZip(held, sum));
    fsyncSync(file);
    moveFile(temporary, path);
  } finally {
    closeSync(file);
    process.off("exit", discard);
    discard();
  }
}

function zipped(members: Member[]): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  // A zip knows no date before 1980. Its plain form of a date is local time, and so the same in every time zone.
  const date = { mtime: new Date(1980, 0, 1, 12), forceDosTimestamp: true };
  const fail = (error: Error): void => void output.destroy(error);
  zip.on("error", fail);
  for (const member of members) {
    if (member.path.endsWith("/")) {
      zip.addEmptyDirectory(member.path, { ...date, mode: 0o40755 });
      continue;
    }
    // Nothing is merely stored: a streamed file's size follows its bytes, and Java's reader finds the end only of
    // bytes that are deflated.
    const options = { ...date, mode: modeOf(member), compressionLevel: COMPRESSED.test(member.path) ? 1 : 6 };
    zip.addReadStreamLazy(member.path, options, (give) => give(null, contentOf(member).on("error", fail)));
  }
  zip.end();
  return output;
}

function contentOf(member: Member): Readable {
  return "source" in member ? createReadStream(member.source) : Readable.from([member.bytes]);
}

function modeOf(member: Member): number {
  return "source" in member && statSync(member.source).mode & 0o100 ? 0o100755 : 0o100644;
}
