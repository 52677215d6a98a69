// What the record keeps of a result in place of its content: enough to notice a change, and nothing to read.
import { createHash } from "node:crypto";
import { hash } from "../core/hash.ts";
import { isRecord } from "../core/result.ts";
import type { Agreement } from "./compare-values.ts";
import type { FileContent } from "./file-content.ts";
import { GRIDS, gridCell, type Tolerance } from "./rounding.ts";

export interface Fingerprint {
  exact: string;
  /** Of what it says, after rounding each number to each of the grids. */
  rounded: string[];
  /** Only for a format whose bytes vary by themselves. */
  looks?: string[];
  /** Covers all the code and data that it was made from. */
  origin?: string;
}

/** Something that has a fingerprint. */
export interface Fingerprinted {
  /** The hash of its bytes. */
  exact: string;
  /** Reads the whole of it, so it is called only when needed. */
  content(tolerance: Tolerance): FileContent | Promise<FileContent>;
  origin?(): string;
  /** Whether the same code may give its lines in another order, which is then all that its looks add to what it says. */
  isUnordered?: boolean;
}

/** 64 bits: a change goes unnoticed by chance far less often than a disk fails. */
const DIGITS = 16;
const CHARACTERS_HASHED_AT_ONCE = 1 << 16;

export function shorten(fullHash: string): string {
  return fullHash.slice(0, DIGITS);
}

export function shortHash(content: string): string {
  return shorten(hash(content));
}

export async function fingerprintOf(thing: Fingerprinted, tolerance: Tolerance): Promise<Fingerprint> {
  const { says, looks } = await thing.content(tolerance);
  return {
    exact: shorten(thing.exact),
    rounded: says ? roundedHashes(says, tolerance) : [],
    ...(looks && { looks: looks.map(shorten) }),
    ...(thing.origin && { origin: thing.origin() }),
  };
}

export async function compareWithFingerprint(
  recorded: Fingerprint,
  thing: Fingerprinted,
  tolerance: Tolerance,
): Promise<Agreement> {
  if (recorded.exact === shorten(thing.exact)) return { status: "identical" };
  const now = await fingerprintOf(thing, tolerance);
  const share = (key: "rounded" | "looks"): boolean => !!recorded[key]?.some((one, at) => one === now[key]?.[at]);
  if (!recorded.looks) {
    return share("rounded") ? { status: "within rounding" } : { status: "different", detail: "changed" };
  }
  if (recorded.rounded.length > 0 && !share("rounded")) return { status: "different", detail: "what it says differs" };
  if (share("looks")) return { status: "within rounding", detail: "it looks the same" };
  if (!hasSameOrigin(recorded, thing)) return { status: "different", detail: "it looks different" };
  return thing.isUnordered
    ? { status: "within rounding", detail: "it has the same lines" }
    : { status: "not comparable", detail: "it looks different, but is made from the same code and data" };
}

export function hasSameOrigin({ origin }: Fingerprint, thing: Fingerprinted): boolean {
  return origin !== undefined && origin === thing.origin?.();
}

/** Whether two runs on this machine gave the same, apart from rounding and the date. */
export async function isRepeated(first: Fingerprinted, second: Fingerprinted, tolerance: Tolerance): Promise<boolean> {
  if (first.exact === second.exact) return true;
  const [one, other] = [await first.content(tolerance), await second.content(tolerance)];
  if (one.repeats) return one.repeats === other.repeats;
  const [before, now] = [one, other].map(({ says }) => (says ? roundedHashes(says, tolerance) : []));
  return before.some((rounded, grid) => rounded === now[grid]);
}

function roundedHashes(values: Iterable<unknown>, tolerance: Tolerance): string[] {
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
      one.pending += `${typeof piece === "number" ? gridCell(piece, one.grid, tolerance) : piece},`;
      if (one.pending.length < CHARACTERS_HASHED_AT_ONCE) continue;
      one.sum.update(one.pending);
      one.pending = "";
    }
  }

  for (const value of values) add(value);
  return sums.map(({ sum, pending }) => shorten(sum.update(pending).digest("hex")));
}
