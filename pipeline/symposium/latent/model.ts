import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { addMultiple, type Rows, zeros } from "../common/linear.ts";
import { type Classes, type Counts, sizesOf } from "./classes.ts";

/** Latent classes whose logits are μ + FA′: the abstract's equation 6. F and A are kept by columns. */
export interface Model {
  sizes: number[];
  means: Float64Array;
  /** F: for each dimension, the score of each class. The dimensions are orthonormal. */
  scores: Rows;
  /** A: for each dimension, the loading of each category. */
  loadings: Rows;
}

/** Equation 5: each variable's logits become log probabilities. */
export function classesOf({ sizes, means, scores, loadings }: Model, starts: number[]): Classes {
  const logChances = zeros(sizes.length, means.length);
  logChances.forEach((row, k) => {
    row.set(means);
    for (let l = 0; l < scores.length; l++) addMultiple(row, scores[l][k], loadings[l]);
    for (let d = 1; d < starts.length; d++) {
      let total = 0;
      for (let c = starts[d - 1]; c < starts[d]; c++) total += Math.exp(row[c]);
      const log = Math.log(total);
      for (let c = starts[d - 1]; c < starts[d]; c++) row[c] -= log;
    }
  });
  return { sizes, logChances };
}

/** Our choice of penalty, the lasso: the sum of the loadings' absolute values. */
export function penaltyOf({ loadings }: Model): number {
  let total = 0;
  for (const row of loadings) for (let c = 0; c < row.length; c++) total += Math.abs(row[c]);
  return total;
}

/** Turns the scores and the loadings together, in the plane of two dimensions. */
export function rotate(model: Model, first: number, second: number, angle: number): Model {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turn = (rows: Rows): Rows =>
    rows
      .with(
        first,
        rows[first].map((x, i) => cos * x + sin * rows[second][i]),
      )
      .with(
        second,
        rows[second].map((y, i) => cos * y - sin * rows[first][i]),
      );
  return { ...model, scores: turn(model.scores), loadings: turn(model.loadings) };
}

/** The model of this rank that is nearest to the logits of some classes. Half a case in each cell keeps them finite. */
export function lowRank(counts: Counts, starts: number[], rank: number): Model {
  const logits = new Matrix(
    counts.categories.map((row) => {
      const logs = row.map((count) => Math.log(count + 0.5));
      for (let d = 1; d < starts.length; d++) {
        const own = logs.subarray(starts[d - 1], starts[d]);
        const mean = own.reduce((total, log) => total + log) / own.length;
        for (let c = 0; c < own.length; c++) own[c] -= mean;
      }
      return logs;
    }),
  );
  const means = logits.mean("column");
  const svd = new SingularValueDecomposition(logits.subRowVector(means), { autoTranspose: true });
  const leading = (vectors: Matrix): Rows =>
    Array.from({ length: rank }, (_, l) => Float64Array.from(vectors.getColumn(l)));
  return {
    sizes: sizesOf(counts),
    means: Float64Array.from(means),
    scores: leading(svd.leftSingularVectors),
    loadings: leading(svd.rightSingularVectors).map((row, l) => row.map((value) => value * svd.diagonal[l])),
  };
}
