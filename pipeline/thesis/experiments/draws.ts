// The thesis's own Bayesian procedure: each estimate is the median of simulated log ratios.
import type { Context } from "recount";
import { drawGamma, type Random } from "recount/numeric";
import { type Cells, type Measure, riskCurve } from "recount/stats";
import type { Curve } from "../curves.ts";
import { middleValues } from "./middle.ts";
import { type SettingParams, settingOf } from "./risk.ts";

type Estimator = (table: Cells, constant: number) => number;

/** A switch, since a function chosen by the measure would be called, not inlined, for every draw. */
function ratioOf(measure: Measure, a: number, b: number, c: number, d: number): number {
  switch (measure) {
    case "or":
      return (a * d) / (b * c);
    case "rr":
      return (a * (c + d)) / (c * (a + b));
    case "mr":
      return (a + b) / (a + c);
    case "irr":
      return a / c;
  }
}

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
  const ratios = new Float64Array(draws);
  return (table, constant) => {
    const [a, b, c, d] = (["a", "b", "c", "d"] as const).map((cell) => pool(cell, table[cell] + constant));
    for (let i = 0; i < draws; i++) ratios[i] = ratioOf(measure, a[i], b[i], c[i], d[i]);
    // The logarithm keeps the order, so only the middle values need theirs.
    const [lower, upper] = middleValues(ratios);
    return (Math.log(lower) + Math.log(upper)) / 2;
  };
}

export function simulatedCurve({ params, random }: Context<SettingParams & { draws: number }>): Curve {
  const { measure, design } = settingOf(params);
  return riskCurve({ measure, design, estimator: simulatedMedian(measure, params.draws, random) });
}
