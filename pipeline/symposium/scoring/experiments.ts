import type { Context, Matrix } from "recount";
import { quantile } from "../../common/lists.ts";
import { distance, iterate, type Run, stepLimits } from "./convergence.ts";
import { type Data, drawCases, startingPoint, summarise } from "./normal.ts";
import { asPrinted, em, scoring } from "./updates.ts";

export interface Design {
  n: number;
  correlation: number;
  /** The chance that a case lacks a coordinate. */
  incomplete: number;
  datasets: number;
  steps: number[];
}

/** Iterations are medians over the data sets, in which a failure counts as infinite. */
export interface Comparison {
  em: number;
  scoring: { step: number; iterations: number; failures: number }[];
  /** The median of the best step and of the longest that converges, and the iterations when each data set has its best. */
  best: { step: number; longest: number; iterations: number };
  /** For each data set, whether the printed updates and a unit step converge to EM's estimate. */
  reachesEm: Record<"printed" | "unit", boolean[]>;
  /** How far a unit step lands from EM, at worst: in the mean, in Σ, in Σ less dd′, and in the final estimate. */
  gaps: Record<"mean" | "covariance" | "adjusted" | "limit", number>;
  /** The changes at each iteration for the first data set. */
  traces: Record<"em" | "unit" | "best", number[]>;
}

export type Needs = { scoring: Matrix<Design, Comparison> };

export function compare({ params, random }: Context<Design>): Comparison {
  const datasets = Array.from({ length: params.datasets }, () => {
    const data = summarise(drawCases(random, params.n, params.correlation, params.incomplete));
    const [byEm, unit] = [iterate(em, data), iterate(scoring(1), data)];
    const limits = stepLimits(data, byEm.theta);
    const gaps = { ...oneStepGaps(data), limit: distance(byEm.theta, unit.theta) };
    return { data, byEm, unit, limits, gaps, best: iterate(scoring(limits.best), data) };
  });
  const median = (of: (dataset: (typeof datasets)[number]) => number): number => quantile(datasets.map(of), 0.5);
  const failures = (runs: Run[]): number => runs.filter(({ iterations }) => iterations === Infinity).length;
  const worst = (gap: keyof Comparison["gaps"]): number =>
    withoutNoise(Math.max(...datasets.map(({ gaps }) => gaps[gap])));
  const [{ byEm, unit, best }] = datasets;
  return {
    em: median(({ byEm }) => byEm.iterations),
    scoring: params.steps.map((step) => {
      const runs = datasets.map(({ data }) => iterate(scoring(step), data));
      return {
        step,
        iterations: quantile(
          runs.map(({ iterations }) => iterations),
          0.5,
        ),
        failures: failures(runs),
      };
    }),
    best: {
      step: median(({ limits }) => limits.best),
      longest: median(({ limits }) => limits.longest),
      iterations: median(({ best }) => best.iterations),
    },
    reachesEm: {
      printed: datasets.map(({ data, byEm }) => reaches(iterate(asPrinted, data), byEm)),
      unit: datasets.map(({ unit, byEm }) => reaches(unit, byEm)),
    },
    gaps: { mean: worst("mean"), covariance: worst("covariance"), adjusted: worst("adjusted"), limit: worst("limit") },
    traces: {
      em: byEm.changes.map(withoutNoise),
      unit: unit.changes.map(withoutNoise),
      best: best.changes.map(withoutNoise),
    },
  };
}

/** A run that stops at a change of 1e-8 is well within 1e-5 of its limit, however slow it is. */
function reaches(run: Run, other: Run): boolean {
  return run.iterations < Infinity && distance(run.theta, other.theta) < 1e-5;
}

/** Compares the second steps, because the first, from the observed means and no covariance, leaves the mean alone. */
function oneStepGaps(data: Data): Omit<Comparison["gaps"], "limit"> {
  const from = em(data, startingPoint(data));
  const [byEm, byScoring] = [em(data, from), scoring(1)(data, from)];
  const [d1, d2] = [byEm[0] - from[0], byEm[1] - from[1]];
  const adjusted = [byEm[2] + d1 * d1, byEm[3] + d1 * d2, byEm[4] + d2 * d2];
  return {
    mean: distance(byEm.slice(0, 2), byScoring),
    covariance: distance(byEm.slice(2), byScoring.slice(2)),
    adjusted: distance(adjusted, byScoring.slice(2)),
  };
}

function withoutNoise(difference: number): number {
  return Number(difference.toFixed(12));
}
