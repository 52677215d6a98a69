import type { Verdict } from "recount";
import { verdictOf } from "../common/findings.ts";
import { type ByCriterion, CRITERIA } from "./curves.ts";

/** How far above its least value a criterion may be at a "good" constant. The thesis states no threshold. */
export const TOLERANCE = 0.2;

/** Ours, between a stricter and a looser one. */
export const TOLERANCES = { strict: 0.1, usual: TOLERANCE, loose: 0.35 };

export function judgeExcess(excess: ByCriterion<number>, tolerance: number = TOLERANCE): Verdict {
  return verdictOf(CRITERIA.map((criterion) => excess[criterion] <= tolerance));
}

/** The verdict that all share, or else `partly`. */
export function combined(verdicts: Verdict[]): Verdict {
  return verdicts.every((verdict) => verdict === verdicts[0]) ? verdicts[0] : "partly";
}
