// The thesis's own Bayesian procedure: each estimate is the median of simulated log ratios.
import type { Context } from "recount";
import { drawGamma, type Random } from "recount/numeric";
import { type Cells, type Measure, riskCurve } from "recount/stats";
import type { Curve } from "../curves.ts";
import { middleValues } from "./middle.ts";
import { type SettingParams, settingOf } from "./risk.ts";

type Estimator = (table: Cells, constant: number) => number;

const RATIOS: Record<Measure, (a: number, b: number, c: number, d: number) => number> = {
  or: (a, b, c, d) => (a * d) / (b * c),
  rr: (a, b, c, d) => (a * (c + d)) / (c * (a + b)),
  mr: (a, b, c) => (a + b) / (a + c),
  irr: (a, _, c) => a / c,
};

/**
 * Tables that have the same count in a cell share that cell's gamma variates. The four cells stay independent, so each
 * median has the distribution that the thesis's has.
 */
export function simulatedMedian(measure: Measure, draws: number, random: Random): Estimator {
  const pools = new Map<string, Float64Array>();
  const pool = (cell: keyof Cells, shape: number): Float64Array => {
    const key = cell + shape;
    const variates = pools.get(key) ?? new Float64Array(draws).map(() => drawGamma(random, shape));
    pools.set(key, variates);
    return variates;
  };
  const ratio = RATIOS[measure];
  const ratios = new Float64Array(draws);
  return (table, constant) => {
    const [a, b, c, d] = (["a", "b", "c", "d"] as const).map((cell) => pool(cell, table[cell] + constant));
    for (let i = 0; i < draws; i++) ratios[i] = ratio(a[i], b[i], c[i], d[i]);
    // The logarithm keeps the order, so only the middle values need theirs.
    const [lower, upper] = middleValues(ratios);
    return (Math.log(lower) + Math.log(upper)) / 2;
  };
}

export function simulatedCurve({ params, random }: Context<SettingParams & { draws: number }>): Curve {
  const { measure, design } = settingOf(params);
  return riskCurve({ measure, design, estimator: simulatedMedian(measure, params.draws, random) });
}
