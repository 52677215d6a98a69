import { type ConditionalLaw, conditionalLaw, logDoubled, logOrdered, logTails, side } from "./conditional.ts";
import type { StudyTable } from "./table.ts";
import { halfAmended, type LogInterval, type LogRatio } from "./wald.ts";

/** Tests of a ratio of 1, given the margins. */
export interface ExactTests {
  /** Two-sided. `exact` sums the outcomes no likelier than the observed one; `midp` doubles the smaller tail. */
  p: number;
  /** The logarithm of `p`, which stays finite where `p` underflows to 0. */
  log10P: number;
  /** Twice the smaller tail, at most 1: the test that the limits invert. */
  pCentral: number;
  /** One-sided, against a ratio below 1 and above 1. */
  pLess: number;
  pGreater: number;
}

/** An increasing function of the log ratio, at one point. */
interface Trial {
  value: number;
  slope: number;
}

// In standard errors. Newton's method squares it, so the root is good to rounding.
const LAST_STEP = 1e-7;

/** Conditional inference: maximum likelihood and exact limits, or with `midP` the median-unbiased estimate. */
export function exactInference(table: StudyTable, tail: number, midP: boolean): LogInterval & { tests: ExactTests } {
  const law = conditionalLaw(table);
  const [lower, upper] = conditionalLimits(table, tail, midP);
  const tests = exactTests(law, midP);
  const [atLowest, atHighest] = [law.lowest === 0, law.highest === 0];
  if (atLowest || atHighest) {
    const yi = !atHighest ? -Infinity : atLowest ? NaN : Infinity;
    return { yi, vi: Infinity, lower, upper, tests };
  }
  const yi = solve((x) => (midP ? upperLogOdds(law, x, 0.5) : meanBalance(law, x)), 0, halfAmended(table));
  return { yi, vi: 1 / variance(law, yi), lower, upper, tests };
}

/** The log ratios at which each tail, with the observed outcome or half of it, has the probability `tail`. */
export function conditionalLimits(table: StudyTable, tail: number, midP: boolean): [lower: number, upper: number] {
  const law = conditionalLaw(table);
  const share = midP ? 0.5 : 1;
  const guess = halfAmended(table);
  const logOdds = Math.log(tail / (1 - tail));
  return [
    law.lowest === 0 ? -Infinity : solve((x) => upperLogOdds(law, x, share), logOdds, guess),
    law.highest === 0 ? Infinity : solve((x) => upperLogOdds(law, x, 1 - share), -logOdds, guess),
  ];
}

export function exactTests(law: ConditionalLaw, midP: boolean): ExactTests {
  const tails = logTails(law, 1, midP ? 0.5 : 1);
  const logCentral = logDoubled(tails);
  const logP = midP ? logCentral : logOrdered(law, 1, 1);
  return {
    p: Math.exp(logP),
    log10P: logP / Math.LN10,
    pCentral: Math.exp(logCentral),
    pLess: Math.exp(tails.less),
    pGreater: Math.exp(tails.greater),
  };
}

/** The log odds of an outcome above the observed one, which itself counts with this share. */
function upperLogOdds(law: ConditionalLaw, logRatio: number, share: number): Trial {
  const ratio = Math.exp(logRatio);
  const [below, above] = [side(law, ratio, -1), side(law, ratio, 1)];
  const [less, greater] = [below.mass + (1 - share), above.mass + share];
  return { value: Math.log(greater / less), slope: above.first / greater + below.first / less };
}

/** Zero where the mean is the observed count, and nearly linear around there. */
function meanBalance(law: ConditionalLaw, logRatio: number): Trial {
  const ratio = Math.exp(logRatio);
  const [below, above] = [side(law, ratio, -1), side(law, ratio, 1)];
  return { value: Math.log(above.first / below.first), slope: above.second / above.first + below.second / below.first };
}

/** The variance of the count, which is the conditional information about the log ratio. */
function variance(law: ConditionalLaw, logRatio: number): number {
  const below = side(law, Math.exp(logRatio), -1);
  const above = side(law, Math.exp(logRatio), 1);
  const total = below.mass + 1 + above.mass;
  return (below.second + above.second) / total - ((above.first - below.first) / total) ** 2;
}

/** Where a nearly straight function of log odds reaches `target`: Newton's method, kept inside a bracket. */
function solve(f: (logRatio: number) => Trial, target: number, { yi, vi }: LogRatio): number {
  const se = Math.sqrt(vi);
  // A normal tail's log odds change by about 2 for each standard error.
  let x = yi + (target / 2) * se;
  let [low, high, longestStep] = [-Infinity, Infinity, 2 * se];
  for (;;) {
    const { value, slope } = f(x);
    const step = (target - value) / slope;
    if (Math.abs(step) < LAST_STEP * se && slope < Infinity) return x + step;
    if (value < target) low = x;
    else high = x;
    if (high - low < LAST_STEP * LAST_STEP * (se + Math.abs(x))) return x;
    if (Math.abs(step) < longestStep && low < x + step && x + step < high) x += step;
    else if (high - low < Infinity) x = (low + high) / 2;
    else {
      x += value < target ? longestStep : -longestStep;
      longestStep *= 2;
    }
  }
}
