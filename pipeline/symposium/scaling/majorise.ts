import { Matrix, pseudoInverse } from "ml-matrix";
import { clusterDistances, type Model } from "./model.ts";

/** As printed, V sums over ordered pairs and so counts each pair twice. */
export type Reading = "corrected" | "printed";

// Moving all centroids together changes no distance, so one singular value is zero but for rounding.
const NEGLIGIBLE = 1e-8;

/**
 * Equation 5, for the assignments in `model`. All pairs of objects from the same two clusters share one distance, so
 * Φ′VΦ and Φ′BΦ are summed over pairs of clusters and no matrix of order 2n is formed.
 */
export function majoriser(data: number[][], model: Model, reading: Reading): (points: number[][]) => number[][] {
  const { clusters, labels } = model;
  const [pairs, totals] = [0, 1].map(() => labels.map(() => labels.map(() => 0)));
  data.forEach((row, i) => {
    row.forEach((dissimilarity, j) => {
      pairs[clusters[i]][clusters[j]] += reading === "printed" ? 2 : 1;
      totals[clusters[i]][clusters[j]] += dissimilarity;
    });
  });
  const inverse = pseudoInverse(
    contrastSum(model, (from, to) => pairs[from][to]),
    NEGLIGIBLE,
  );
  return (points) => {
    const distances = clusterDistances({ ...model, points });
    const B = contrastSum(model, (from, to) => (distances[from][to] > 0 ? totals[from][to] / distances[from][to] : 0));
    return inverse.mmul(B.mmul(new Matrix(points))).to2DArray();
  };
}

/** The weighted sum of aa′ over pairs of clusters, where a′Q is the source, less the target, plus the target's slide. */
function contrastSum({ labels, points }: Model, weight: (from: number, to: number) => number): Matrix {
  const total = Matrix.zeros(points.length, points.length);
  const signs = [1, -1, 1];
  for (let from = 0; from < labels.length; from++) {
    for (let to = 0; to < labels.length; to++) {
      const rows = [from, to, labels.length + labels[to]];
      const w = weight(from, to);
      for (let i = 0; i < 3; i++) {
        for (let j = 0; j < 3; j++) total.set(rows[i], rows[j], total.get(rows[i], rows[j]) + w * signs[i] * signs[j]);
      }
    }
  }
  return total;
}
