import type { Verdict } from "recount";
import { type ByCriterion, CRITERIA } from "./curves.ts";

/** How far above its least value a criterion may be at a "good" constant. The thesis states no threshold. */
export const TOLERANCE = 0.2;

/** Ours, between a stricter and a looser one. */
export const TOLERANCES = { strict: 0.1, usual: TOLERANCE, loose: 0.35 };

/** `reproduced` if every part holds, `not-reproduced` if none does, and otherwise `partly`. */
export function verdictOf(parts: boolean[]): Verdict {
  if (parts.every(Boolean)) return "reproduced";
  return parts.some(Boolean) ? "partly" : "not-reproduced";
}

export function judgeExcess(excess: ByCriterion<number>, tolerance: number = TOLERANCE): Verdict {
  return verdictOf(CRITERIA.map((criterion) => excess[criterion] <= tolerance));
}

/** The verdict that all share, or else `partly`. */
export function combined(verdicts: Verdict[]): Verdict {
  return verdicts.every((verdict) => verdict === verdicts[0]) ? verdicts[0] : "partly";
}
