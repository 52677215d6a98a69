import type { Context, Matrix } from "recount";
import { resultAt } from "../../common/lists.ts";
import { type Spread, spreadOfAverage } from "./averages.ts";
import { ESTIMATORS, estimates, tailIndex } from "./estimators.ts";
import { estimateMoments, type Moments, NO_FACTOR, sampleMean } from "./moments.ts";
import { drawPool } from "./sampler.ts";

export interface Design {
  shapes: number[];
  n: number;
  draws: number;
  paperReplicates: number;
}

/** What the paper's simulation should give: a value with both standard errors, or a range where it has none. */
export type Cell = { value: number; se: number; paperSe: number } | Spread;
export type Quantity = "mean" | "mse";
/** By the printed column's name, such as `alpha_ML`. */
export type Columns = Record<string, Record<Quantity, Cell>>;
export type Needs = { gamma: Matrix<Design, { atShape: Record<number, Columns> }> };

/** The rows of both tables for one sample size. */
export function simulate({ params, random }: Context<Design>): Needs["gamma"][number]["result"] {
  const { shapes, n, draws, paperReplicates } = params;
  // Only the cells with no variance need the samples in order.
  const isHeavyTailed = tailIndex("ML", n) <= 4;
  const { samples, weightsAt } = drawPool(random, n, draws, isHeavyTailed);
  const drawn = ESTIMATORS.map(() => ({ alpha: new Float64Array(draws), beta: new Float64Array(draws) }));
  samples.forEach((sample, i) => {
    const estimated = Object.values(estimates(sample));
    for (let k = 0; k < estimated.length; k++) {
      drawn[k].alpha[i] = estimated[k].alpha;
      drawn[k].beta[i] = estimated[k].beta;
    }
  });

  const rowAt = (shape: number): Columns => {
    const weights = weightsAt(shape);
    const spread = isHeavyTailed ? spreadOfAverage(random, weights, paperReplicates) : undefined;
    const regular = ({ value, se, sd }: Moments): Cell => ({ value, se, paperSe: sd / Math.sqrt(paperReplicates) });
    return Object.fromEntries(
      ESTIMATORS.flatMap((name, k) => {
        const { alpha, beta } = drawn[k];
        const index = tailIndex(name, n);
        const ofShape = estimateMoments(alpha, weights, NO_FACTOR, shape);
        const ofScale = estimateMoments(beta, weights, sampleMean(shape, n), 1);
        const mean = spread && index <= 2 ? spread(alpha) : regular(ofShape.mean);
        const mse = spread && index <= 4 ? spread(squaredErrors(alpha, shape)) : regular(ofShape.mse);
        return [
          [`alpha_${name}`, { mean, mse }],
          [`beta_${name}`, { mean: regular(ofScale.mean), mse: regular(ofScale.mse) }],
        ];
      }),
    );
  };
  return { atShape: Object.fromEntries(shapes.map((shape) => [shape, rowAt(shape)])) };
}

export function rowOf(needs: Needs, shape: number, n: number): Columns {
  return resultAt(needs.gamma, { n }).atShape[shape];
}

function squaredErrors(values: Float64Array, truth: number): Float64Array {
  const squares = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) squares[i] = (values[i] - truth) * (values[i] - truth);
  return squares;
}
