import { createHash, randomUUID } from "node:crypto";
import { closeSync, createReadStream, fsyncSync, openSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Zip, ZipDeflate, ZipPassThrough } from "fflate";
import { UserError } from "../../core/errors.ts";
import { moveFile } from "../../core/move-file.ts";
import { sealZip } from "../../core/own-files.ts";

/** The format's own limits, less room for its index. */
const MOST_BYTES = 4_200_000_000;
const MOST_FILES = 65_000;
const COMPRESSED = /\.(png|jpe?g|gif|webp|woff2|zip|gz|tgz|bz2|xz|zst|docx|xlsx|rds|parquet|mp4)$/i;
const UNIX = 3;

/** Its bytes, or the path of a file that is streamed. */
export type Member = { path: string; size: number } & ({ bytes: Uint8Array } | { source: string });

export function checkZipLimits(members: { path: string; size: number }[]): void {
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
    const zip = new Zip((error, piece, isLast) => {
      if (error) throw error;
      writeFileSync(file, isLast ? sealZip(piece, sum) : piece);
      if (!isLast) sum.update(piece);
    });
    for (const member of members) await addMember(zip, member);
    zip.end();
    fsyncSync(file);
    moveFile(temporary, path);
  } finally {
    closeSync(file);
    process.off("exit", discard);
    discard();
  }
}

async function addMember(zip: Zip, member: Member): Promise<void> {
  const isIncompressible = member.size === 0 || COMPRESSED.test(member.path);
  const entry = isIncompressible ? new ZipPassThrough(member.path) : new ZipDeflate(member.path);
  // A zip keeps a Unix mode in the upper half of a member's attributes, and knows no date before 1980.
  zip.add(Object.assign(entry, { mtime: new Date(1980, 0, 1, 12), os: UNIX, attrs: modeOf(member) << 16 }));
  const pieces = "source" in member ? createReadStream(member.source, { highWaterMark: 1 << 20 }) : [member.bytes];
  for await (const piece of pieces) entry.push(piece);
  entry.push(new Uint8Array(), true);
}

function modeOf(member: Member): number {
  if (member.path.endsWith("/")) return 0o40755;
  return "source" in member && statSync(member.source).mode & 0o100 ? 0o100755 : 0o100644;
}
