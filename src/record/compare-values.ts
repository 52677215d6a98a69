import { toJson } from "../core/json.ts";
import { isRecord, type Path } from "../core/result.ts";
import { isRounding, type Tolerance } from "./rounding.ts";

/** From the best to the worst. */
export const STATUSES = [
  "identical",
  "within rounding",
  "without effect",
  "not comparable",
  "different",
  "not reproducible",
] as const;

export interface Agreement {
  status: (typeof STATUSES)[number];
  /** Where the difference is, and its size. */
  detail?: string;
}

export interface Difference {
  path: Path;
  before: unknown;
  now: unknown;
  isRounding: boolean;
}

const LONGEST_SHOWN = 60;

export const IDENTICAL: Agreement = { status: "identical" };

/** Whether it differs, or cannot be told not to. */
export function isInDoubt({ status }: Agreement): boolean {
  return status === "different" || status === "not comparable";
}

/** Other fonts and other results both give other pixels, and no hash tells them apart. So doubt fails too. */
export function fails(agreement: Agreement): boolean {
  return isInDoubt(agreement) || agreement.status === "not reproducible";
}

/** The worst of them; of those that are as bad, the first. */
export function worstOf(agreements: Agreement[]): Agreement {
  const rank = ({ status }: Agreement): number => STATUSES.indexOf(status);
  return agreements.reduce((worst, next) => (rank(next) > rank(worst) ? next : worst), IDENTICAL);
}

/** `path` says where the two lie in something larger. */
export function compareValues(recorded: unknown, now: unknown, tolerance: Tolerance, path: Path = []): Agreement {
  return summarise(differences(recorded, now, tolerance, path), ({ path, before, now }) => {
    return `${path.length > 0 ? `at ${path.join(".")}: ` : ""}recorded ${show(before)}, now ${show(now)}`;
  });
}

/** Tells of the largest difference, in the words of `describe`. */
function summarise(all: Iterable<Difference>, describe: (difference: Difference) => string): Agreement {
  let largest: Difference | undefined;
  let count = 0;
  const isLarger = (one: Difference, other: Difference): boolean =>
    one.isRounding === other.isRounding ? relativeSize(one) > relativeSize(other) : other.isRounding;
  for (const difference of all) {
    count++;
    if (!largest || isLarger(difference, largest)) largest = difference;
  }
  if (!largest) return IDENTICAL;
  const size = relativeSize(largest);
  const gap = Math.abs(Number(largest.now) - Number(largest.before));
  const by = Number.isFinite(size) ? ` (by ${Number(gap.toPrecision(3))}, relative ${size.toExponential(1)})` : "";
  const others = count > 1 ? `; ${count} values differ in all` : "";
  return { status: largest.isRounding ? "within rounding" : "different", detail: describe(largest) + by + others };
}

export function* differences(
  before: unknown,
  now: unknown,
  tolerance: Tolerance,
  path: Path = [],
): Generator<Difference> {
  if (Array.isArray(before) && Array.isArray(now)) {
    if (before.length !== now.length) yield* differences(before.length, now.length, tolerance, [...path, "length"]);
    else
      for (const [index, item] of before.entries()) yield* differences(item, now[index], tolerance, [...path, index]);
  } else if (isRecord(before) && isRecord(now)) {
    for (const key of Object.keys({ ...before, ...now }))
      yield* differences(before[key], now[key], tolerance, [...path, key]);
  } else if (!Object.is(before, now)) {
    yield {
      path,
      before,
      now,
      isRounding: typeof before === "number" && typeof now === "number" && isRounding(before, now, tolerance),
    };
  }
}

function show(value: unknown): string {
  return value === undefined ? "nothing" : toJson(value).slice(0, LONGEST_SHOWN);
}

function relativeSize({ before, now }: Difference): number {
  if (typeof before !== "number" || typeof now !== "number" || !Number.isFinite(before - now)) return Infinity;
  return before === now ? 0 : Math.abs(before - now) / Math.max(Math.abs(before), Math.abs(now));
}
