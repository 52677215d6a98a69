import type { Context, Matrix } from "recount";
import { type Spread, spreadOfAverage, weightedMoments } from "./averages.ts";
import { ESTIMATORS, estimates, tailIndex } from "./estimators.ts";
import { weightedSampler } from "./sampler.ts";

export interface Design {
  shape: number;
  n: number;
  draws: number;
  paperReplicates: number;
}

/** What the paper's simulation should give: a value with both standard errors, or a range where it has none. */
export type Cell = { value: number; se: number; paperSe: number } | Spread;
export type Quantity = "mean" | "mse";
/** By the printed column's name, such as `alpha_ML`. */
export type Columns = Record<string, Record<Quantity, Cell>>;
export type Needs = { gamma: Matrix<Design, Columns> };

/** One row of both tables. */
export function simulate({ params: { shape, n, draws, paperReplicates }, random }: Context<Design>): Columns {
  const sorted = Array.from({ length: draws }, weightedSampler(random, shape, n)).sort(
    (a, b) => a.sample.logGap - b.sample.logGap,
  );
  const weights = new Float64Array(draws);
  const drawn = ESTIMATORS.map(() => ({ alpha: new Float64Array(draws), beta: new Float64Array(draws) }));
  sorted.forEach(({ sample, weight }, i) => {
    const estimated = estimates(sample);
    weights[i] = weight;
    for (let k = 0; k < ESTIMATORS.length; k++) {
      const { alpha, beta } = estimated[ESTIMATORS[k]];
      drawn[k].alpha[i] = alpha;
      drawn[k].beta[i] = beta;
    }
  });

  let spread: ((values: Float64Array) => Spread) | undefined;
  const cell = (values: Float64Array, hasVariance: boolean): Cell => {
    if (hasVariance) {
      const { value, se, sd } = weightedMoments(values, weights);
      return { value, se, paperSe: sd / Math.sqrt(paperReplicates) };
    }
    spread ??= spreadOfAverage(random, weights, paperReplicates);
    return spread(values);
  };
  const column = (values: Float64Array, truth: number, index: number): Record<Quantity, Cell> => ({
    mean: cell(values, index > 2),
    mse: cell(squaredErrors(values, truth), index > 4),
  });
  return Object.fromEntries(
    ESTIMATORS.flatMap((name, k) => [
      [`alpha_${name}`, column(drawn[k].alpha, shape, tailIndex(name, n))],
      [`beta_${name}`, column(drawn[k].beta, 1, Infinity)],
    ]),
  );
}

function squaredErrors(values: Float64Array, truth: number): Float64Array {
  const squares = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) squares[i] = (values[i] - truth) ** 2;
  return squares;
}
