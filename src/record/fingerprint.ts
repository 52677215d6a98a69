// What the record keeps of a result that the site does not publish: enough to notice a change, and nothing to read.
import { createHash } from "node:crypto";
import { hash } from "../core/hash.ts";
import { isRecord } from "../core/result.ts";
import type { Agreement } from "./compare-values.ts";
import { isUnsteady, piecesOf, textIn, withoutStamps } from "./file-content.ts";
import { GRIDS, gridCell } from "./rounding.ts";

export interface Fingerprint {
  exact: string;
  /** After rounding each number to each of the grids, or after removing time stamps. */
  rounded: string[];
  /** For a format whose bytes vary by themselves: covers all the code and data that it was made from. */
  origin?: string;
}

/** 64 bits: a change goes unnoticed by chance far less often than a disk fails. */
const DIGITS = 16;
/** A larger file is compared by its bytes alone, as it would take longer to read than most take to make. */
const LARGEST_ROUNDED = 64e6;
const CHARACTERS_HASHED_AT_ONCE = 1 << 16;

export function shorten(fullHash: string): string {
  return fullHash.slice(0, DIGITS);
}

export function shortHash(content: string): string {
  return shorten(hash(content));
}

export function fingerprintValue(fullHash: string, value: unknown): Fingerprint {
  return { exact: shorten(fullHash), rounded: roundedHashes([value]) };
}

export function fingerprintFile(
  file: { path: string; hash: string; size: number },
  read: () => Buffer,
  origin?: () => string,
): Fingerprint {
  const exact = shorten(file.hash);
  const bytes = file.size <= LARGEST_ROUNDED ? read() : undefined;
  if (isUnsteady(file.path))
    return { exact, rounded: bytes ? [shortHash(withoutStamps(bytes))] : [], ...(origin && { origin: origin() }) };
  const text = bytes && textIn(bytes, file.path);
  return { exact, rounded: text === undefined ? [] : roundedHashes(linesOf(text)) };
}

export function compareFingerprints(recorded: Fingerprint, now: Fingerprint): Agreement {
  if (recorded.exact === now.exact) return { status: "identical" };
  if (recorded.rounded.some((rounded, grid) => rounded === now.rounded[grid])) return { status: "within rounding" };
  if (recorded.origin !== undefined && recorded.origin === now.origin) {
    return { status: "not comparable", detail: "made from the same code and data, in a format whose bytes vary" };
  }
  return { status: "different", detail: "its hash differs" };
}

function* linesOf(text: string): Generator<unknown> {
  for (const [line] of text.matchAll(/^.*$/gm)) yield piecesOf(line);
}

function roundedHashes(values: Iterable<unknown>): string[] {
  const sums = GRIDS.map((grid) => ({ grid, sum: createHash("sha256"), pending: "" }));

  function add(value: unknown): void {
    if (Array.isArray(value)) {
      write(`[${value.length}`);
      value.forEach(add);
    } else if (isRecord(value)) {
      const keys = Object.keys(value).sort();
      write(`{${JSON.stringify(keys)}`);
      for (const key of keys) add(value[key]);
    } else write(typeof value === "number" ? value : `:${JSON.stringify(value)}`);
  }

  function write(piece: string | number): void {
    for (const one of sums) {
      one.pending += `${typeof piece === "number" ? gridCell(piece, one.grid) : piece},`;
      if (one.pending.length < CHARACTERS_HASHED_AT_ONCE) continue;
      one.sum.update(one.pending);
      one.pending = "";
    }
  }

  for (const value of values) add(value);
  return sums.map(({ sum, pending }) => shorten(sum.update(pending).digest("hex")));
}
