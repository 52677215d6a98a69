// The blocks of the M step. The curvature of a multinomial log-likelihood is at most half its count (Böhning, 1992), so
// each block maximises a quadratic that lies below the objective and touches it. None can lower the objective.
import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { addMultiple, dot, type Rows, zeros } from "../common/linear.ts";
import type { Classes, Counts } from "./classes.ts";
import { type Model, rotate } from "./model.ts";

/** The quadratic, by its slope along each class's logit of each category. The blocks keep it up to date. */
export interface Bound {
  slopes: Rows;
  curvatures: Float64Array;
}

export function boundAt({ logChances }: Classes, { cases, categories }: Counts): Bound {
  const slopes = zeros(cases.length, categories[0].length);
  slopes.forEach((row, k) => {
    for (let c = 0; c < row.length; c++) row[c] = categories[k][c] - cases[k] * Math.exp(logChances[k][c]);
  });
  return { slopes, curvatures: cases.map((count) => count / 2) };
}

/** Coordinate ascent in μ, and then in each column of A with a soft threshold at `weight`, which is Nρ. */
export function updateLoadings(model: Model, { slopes, curvatures }: Bound, weight: number): Model {
  const update = (values: Float64Array, scores: Float64Array, threshold: number): Float64Array => {
    const curvature = scores.reduce((total, score, k) => total + curvatures[k] * score * score, 0);
    const next = new Float64Array(values.length);
    for (let k = 0; k < slopes.length; k++) addMultiple(next, scores[k], slopes[k]);
    const moves = new Float64Array(values.length);
    for (let c = 0; c < values.length; c++) {
      const pull = curvature * values[c] + next[c];
      next[c] = (Math.sign(pull) * Math.max(0, Math.abs(pull) - threshold)) / curvature;
      moves[c] = next[c] - values[c];
    }
    for (let k = 0; k < slopes.length; k++) addMultiple(slopes[k], -curvatures[k] * scores[k], moves);
    return next;
  };
  const means = update(model.means, new Float64Array(slopes.length).fill(1), 0);
  return { ...model, means, loadings: model.loadings.map((values, l) => update(values, model.scores[l], weight)) };
}

/** With every class given the largest curvature, the best orthonormal F is the solution of a Procrustes problem. */
export function updateScores(model: Model, { slopes, curvatures }: Bound): Model {
  const { scores, loadings } = model;
  const curvature = Math.max(...curvatures);
  const targets = scores.map((own, l) => {
    const target = Float64Array.from(slopes, (row) => dot(row, loadings[l]) / curvature);
    for (let m = 0; m < scores.length; m++) addMultiple(target, dot(loadings[l], loadings[m]), scores[m]);
    // A slight pull to the present scores settles a dimension whose loadings are all zero.
    addMultiple(target, 1e-3, own);
    return target;
  });
  const svd = new SingularValueDecomposition(new Matrix(targets).transpose());
  const nearest = svd.rightSingularVectors.mmul(svd.leftSingularVectors.transpose());
  return { ...model, scores: nearest.to2DArray().map((row) => Float64Array.from(row)) };
}

/**
 * The rotation of least penalty in each plane. It leaves the likelihood alone, so the other blocks would only creep
 * towards it. The penalty is concave between the angles that make a loading zero, so only those need be tried.
 */
export function sparsestRotation(start: Model): Model {
  let model = start;
  for (let first = 0; first < model.scores.length; first++) {
    for (let second = 0; second < first; second++) {
      const [xs, ys] = [model.loadings[first], model.loadings[second]];
      const penaltyAt = (angle: number): number => {
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        let total = 0;
        for (let c = 0; c < xs.length; c++)
          total += Math.abs(cos * xs[c] + sin * ys[c]) + Math.abs(cos * ys[c] - sin * xs[c]);
        return total;
      };
      let [best, least] = [0, penaltyAt(0)];
      for (let c = 0; c < xs.length; c++) {
        if (xs[c] === 0 || ys[c] === 0) continue;
        const angle = Math.atan(ys[c] / xs[c]);
        const penalty = penaltyAt(angle);
        // The margin keeps rounding from choosing between angles that tie.
        if (penalty < least - 1e-9) [best, least] = [angle, penalty];
      }
      model = rotate(model, first, second, best);
    }
  }
  return model;
}
