import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { OwnFiles } from "../../src/core/own-files.ts";
import { writeZip } from "../../src/project/archive/zip.ts";
import { folder } from "../support/cli.ts";

const SIZES_FOLLOW = 8;
const DEFLATED = 8;
const member = (path, bytes = Buffer.from(path)) => ({ path, bytes, size: bytes.length });

/** The flags and method of each member, in the index and in its own header. The offsets are those of APPNOTE 4.3. */
function* headersOf(zip) {
  let at = zip.readUInt32LE(zip.lastIndexOf("PK\x05\x06") + 16);
  const fieldsAt = (start) => ({ flags: zip.readUInt16LE(start), method: zip.readUInt16LE(start + 2) });
  while (zip.toString("latin1", at, at + 4) === "PK\x01\x02") {
    yield [fieldsAt(at + 8), fieldsAt(zip.readUInt32LE(at + 42) + 6)];
    at += 46 + zip.readUInt16LE(at + 28) + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  }
}

test("any files make a sealed zip whose headers agree, as 7-Zip asks, and which Java can read as a stream", async () => {
  const path = join(folder(), "a.zip");
  const files = fc.dictionary(fc.constantFrom("a.csv", "b.png", "données/é.tgz", ".Rprofile"), fc.uint8Array());
  const property = fc.asyncProperty(files, async (contents) => {
    const members = Object.entries(contents).map(([name, bytes]) => member(name, bytes));
    await writeZip(path, [...members, member("empty/")]);
    const zip = readFileSync(path);
    expect(unzipSync(zip)).toEqual({ ...contents, "empty/": new Uint8Array() });
    expect(new OwnFiles().has(path)).toBe(true);
    const headers = [...headersOf(zip)];
    expect(headers).toHaveLength(members.length + 1);
    for (const [indexed, own] of headers) {
      expect(own).toEqual(indexed);
      if (own.flags & SIZES_FOLLOW) expect(own.method).toBe(DEFLATED);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test("the same files give the same zip in any time zone", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const zips = [];
  for (const zone of ["Asia/Tokyo", "America/Lima"]) {
    vi.stubEnv("TZ", zone);
    const root = folder({ a: "1,2\n".repeat(100_000) });
    await writeZip(join(root, "a.zip"), [{ path: "a", size: 400_000, source: join(root, "a") }]);
    zips.push(readFileSync(join(root, "a.zip")));
  }
  expect(zips[0]).toEqual(zips[1]);
});

test("a file that cannot be read, or would be unpacked under another name, leaves no zip", async () => {
  const root = folder();
  await expect(writeZip(join(root, "a.zip"), [{ path: "a", size: 1, source: root }])).rejects.toThrow("EISDIR");
  await expect(writeZip(join(root, "a.zip"), [member("out\\table.csv")])).rejects.toThrow("backslash");
  expect(readdirSync(root)).toEqual([]);
});
