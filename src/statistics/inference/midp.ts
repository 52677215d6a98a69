// Mid-p limits for the two ratios that no conditioning frees of their other parameters. See docs/numerical-methods.md.
import { normalQuantile } from "../numeric/normal-quantile.ts";
import { marginalCumulants } from "../posterior/cumulants.ts";
import { type Distribution, invert } from "../posterior/invert.ts";
import { LogitBeta } from "../posterior/logit-beta.ts";
import { marginalRatio } from "../posterior/quantiles.ts";
import { conditionalLaw } from "./conditional.ts";
import { conditionalLimits, type ExactTests, exactTests } from "./exact.ts";
import type { CountTable, RateTable } from "./table.ts";
import { amended, type LogInterval, withVariance } from "./wald.ts";

interface Risk {
  estimate: number;
  lower: number;
  upper: number;
}

/** The sample ratio, with limits recovered from each risk's mid-p limits (MOVER; Donner and Zou, 2012). */
export function relativeRiskMidP(table: CountTable, tail: number): LogInterval {
  const [one, two] = [riskOf(table.a, table.b, tail), riskOf(table.c, table.d, tail)];
  return aroundSampleRatio("rr", table, recoveredLower(one, two), -recoveredLower(two, one));
}

/** The sample ratio, with melded mid-p limits, which exclude 1 exactly when McNemar's mid-p test rejects. */
export function marginalRatioMidP(table: CountTable, tail: number): LogInterval & { tests: ExactTests } {
  const { a, b, c } = table;
  const discordant = split(b, c);
  const [lower, upper] =
    a === 0 ? conditionalLimits(discordant, tail, true) : [meldedLower(a, b, c, tail), -meldedLower(a, c, b, tail)];
  return { ...aroundSampleRatio("mr", table, lower, upper), tests: exactTests(conditionalLaw(discordant), true) };
}

function aroundSampleRatio(measure: "rr" | "mr", table: CountTable, lower: number, upper: number): LogInterval {
  const { yi, vi } = withVariance(measure, table, amended(measure, table, 0));
  if (Number.isNaN(yi)) return { yi, vi, lower: -Infinity, upper: Infinity };
  // Mid-p limits close in on a median as the level falls, and would leave the sample ratio outside.
  return { yi, vi, lower: Math.min(lower, yi), upper: Math.max(upper, yi) };
}

/** Two counts at equal exposure: given their sum the first is binomial, and their rate ratio is its odds. */
function split(x1: number, x2: number): RateTable {
  return { x1, t1: 1, x2, t2: 1 };
}

function riskOf(events: number, others: number, tail: number): Risk {
  const [lower, upper] = conditionalLimits(split(events, others), tail, true).map((x) => 1 / (1 + Math.exp(-x)));
  return { estimate: events / (events + others), lower, upper };
}

/** The log of the r below p / q with (p − r·q)² = (p − p's lower limit)² + r²·(q's upper limit − q)². */
function recoveredLower({ estimate: p, lower }: Risk, { estimate: q, upper }: Risk): number {
  if (p === 0) return -Infinity;
  const squares = lower * (2 * p - lower);
  return Math.log(squares / (p * q + Math.sqrt(squares * (upper - q) ** 2 + (q * (p - lower)) ** 2)));
}

/** A quantile of the even mixture of two ratios of gamma variables, each with one more pair in a discordant cell. */
function meldedLower(a: number, b: number, c: number, tail: number): number {
  const [against, towards] = [marginalTail(a, b, c + 1), marginalTail(a, b + 1, c)];
  const mixture: Distribution = {
    cumulants: marginalCumulants(a, b + 0.5, c + 0.5),
    hasRough: true,
    tail(x, upper, rough) {
      const [one, two] = [against(x, upper, rough), towards(x, upper, rough)];
      return { probability: (one.probability + two.probability) / 2, density: (one.density + two.density) / 2 };
    },
  };
  return invert(mixture, tail, false, normalQuantile(tail));
}

/** The law of log((G(a) + G(b)) / (G(a) + G(c))). If b or c is 0, the ratio or its inverse is a beta variable. */
function marginalTail(a: number, b: number, c: number): Distribution["tail"] {
  if (b > 0 && c > 0) return marginalRatio(a, b, c).tail;
  const inverse = c === 0;
  const beta = new LogitBeta(a, b + c);
  return (x, upper) => {
    const logBeta = inverse ? -x : x;
    if (logBeta >= 0) return { probability: upper === inverse ? 1 : 0, density: 0 };
    const complement = -Math.expm1(logBeta);
    beta.moveTo(logBeta - Math.log(complement));
    return { probability: beta.tail(upper !== inverse), density: beta.density / complement };
  };
}
