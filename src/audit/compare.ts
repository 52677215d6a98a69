import { toJson } from "../core/json.ts";
import { isRecord, type Path } from "../core/result.ts";
import type { RunRecord } from "./record.ts";

/** The relative difference that another processor's rounding may explain. */
const ROUNDING = 1e-9;

export interface Comparison {
  name: string;
  status: "identical" | "within rounding" | "different";
  /** The place and size of the largest difference. */
  detail?: string;
}

interface Difference {
  path: Path;
  recorded: unknown;
  now: unknown;
  /** Relative, and infinite for a difference that rounding cannot make. */
  size: number;
}

export function compareRecords(recorded: RunRecord, now: RunRecord): Comparison[] {
  return (["results", "verdicts"] as const).flatMap((section) =>
    [...new Set([...now[section].keys(), ...recorded[section].keys()])].map((key): Comparison => {
      const name = section === "verdicts" ? `verdict on ${key}` : key;
      if (!recorded[section].has(key)) return { name, status: "different", detail: "not in the record" };
      if (!now[section].has(key)) return { name, status: "different", detail: "no longer in the pipeline" };
      return { name, ...compareValues(recorded[section].get(key), now[section].get(key)) };
    }),
  );
}

export function compareValues(recorded: unknown, now: unknown): Omit<Comparison, "name"> {
  const all = [...differences(recorded, now, [])];
  if (all.length === 0) return { status: "identical" };
  const largest = all.reduce((most, next) => (next.size > most.size ? next : most));
  const others = all.length > 1 ? `; ${all.length} values differ in all` : "";
  return { status: largest.size <= ROUNDING ? "within rounding" : "different", detail: describe(largest) + others };
}

function* differences(recorded: unknown, now: unknown, path: Path): Generator<Difference> {
  if (Array.isArray(recorded) && Array.isArray(now)) {
    if (recorded.length !== now.length) yield* differences(recorded.length, now.length, [...path, "length"]);
    else for (const [index, item] of recorded.entries()) yield* differences(item, now[index], [...path, index]);
  } else if (isRecord(recorded) && isRecord(now)) {
    for (const key of Object.keys({ ...recorded, ...now })) yield* differences(recorded[key], now[key], [...path, key]);
  } else if (!Object.is(recorded, now)) {
    yield { path, recorded, now, size: relativeSize(recorded, now) };
  }
}

function relativeSize(a: unknown, b: unknown): number {
  if (typeof a !== "number" || typeof b !== "number" || !Number.isFinite(a - b)) return Infinity;
  if (a === b) return 0;
  // Counts are exact on any processor.
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return Infinity;
  return Math.abs(a - b) / Math.max(Math.abs(a), Math.abs(b));
}

function describe({ path, recorded, now, size }: Difference): string {
  const show = (value: unknown): string => (value === undefined ? "nothing" : toJson(value).slice(0, 60));
  const gap = typeof recorded === "number" && typeof now === "number" ? Math.abs(now - recorded) : Number.NaN;
  const relative = Number.isFinite(size) ? `, relative ${size.toExponential(1)}` : "";
  const by = Number.isFinite(gap) ? ` (by ${Number(gap.toPrecision(3))}${relative})` : "";
  return `${path.length > 0 ? `at ${path.join(".")}: ` : ""}recorded ${show(recorded)}, now ${show(now)}${by}`;
}
