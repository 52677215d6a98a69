import { findRoot } from "../../numeric/root.ts";
import { type ConditionalLaw, conditionalLaw, logDoubled, logOrdered, logTails, side } from "./conditional.ts";
import { isRateTable, type StudyTable } from "./table.ts";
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

// The sums take time in proportion to the square root of the counts.
const MOST_COUNTED = 1e12;
const TOLERANCE = 1e-12;

/** Conditional inference: maximum likelihood and exact limits, or with `midP` the median-unbiased estimate. */
export function exactInference(table: StudyTable, tail: number, midP: boolean): LogInterval & { tests: ExactTests } {
  const total = isRateTable(table) ? table.x1 + table.x2 : table.a + table.b + table.c + table.d;
  if (total > MOST_COUNTED) {
    throw new RangeError(`Exact methods take counts that total at most 10¹², not ${total}. Use the amended method.`);
  }
  const law = conditionalLaw(table);
  const share = midP ? 0.5 : 1;
  const guess = halfAmended(table);
  const logOdds = Math.log(tail / (1 - tail));
  const [atLowest, atHighest] = [law.lowest === 0, law.highest === 0];
  const lower = atLowest ? -Infinity : solve((x) => upperLogOdds(law, x, share) - logOdds, guess, logOdds / 2);
  const upper = atHighest ? Infinity : solve((x) => upperLogOdds(law, x, 1 - share) + logOdds, guess, -logOdds / 2);
  const tests = exactTests(law, midP);
  if (atLowest || atHighest) {
    const yi = !atHighest ? -Infinity : atLowest ? NaN : Infinity;
    return { yi, vi: Infinity, lower, upper, tests };
  }
  const yi = solve((x) => (midP ? upperLogOdds(law, x, 0.5) : meanBalance(law, x)), guess, 0);
  return { yi, vi: 1 / variance(law, yi), lower, upper, tests };
}

function exactTests(law: ConditionalLaw, midP: boolean): ExactTests {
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
function upperLogOdds(law: ConditionalLaw, logRatio: number, share: number): number {
  const ratio = Math.exp(logRatio);
  return Math.log((side(law, ratio, 1).mass + share) / (side(law, ratio, -1).mass + (1 - share)));
}

/** Zero where the mean is the observed count, and nearly linear around there. */
function meanBalance(law: ConditionalLaw, logRatio: number): number {
  const ratio = Math.exp(logRatio);
  return Math.log(side(law, ratio, 1).first / side(law, ratio, -1).first);
}

/** The variance of the count, which is the conditional information about the log ratio. */
function variance(law: ConditionalLaw, logRatio: number): number {
  const below = side(law, Math.exp(logRatio), -1);
  const above = side(law, Math.exp(logRatio), 1);
  const total = below.mass + 1 + above.mass;
  return (below.second + above.second) / total - ((above.first - below.first) / total) ** 2;
}

/** The root of an increasing function, bracketed outward from some standard errors beside a rough estimate. */
function solve(f: (logRatio: number) => number, { yi, vi }: LogRatio, errors: number): number {
  const se = Math.sqrt(vi);
  let near = yi + errors * se;
  const value = f(near);
  if (value === 0) return near;
  let step = (-Math.sign(value) * se) / 2;
  while (f(near + step) * value > 0) {
    near += step;
    step *= 2;
  }
  return findRoot(f, Math.min(near, near + step), Math.max(near, near + step), TOLERANCE * se);
}
