import { EigenvalueDecomposition } from "ml-matrix";
import { dot, factorise, type Rows, solveLower, solveUpper, zeros } from "../common/linear.ts";

export interface Components {
  /** Criterion 1: the share of all the items' variance that the components explain. */
  proportion: number;
  /** Criterion 2: the RV coefficient between all the items and their fitted values. */
  rv: number;
  /** For each component, which has variance 1: its weights on the kept items, and its correlations with all items. */
  axes(): { weights: Float64Array; loadings: Float64Array }[];
}

/**
 * Tanaka and Mori's modified PCA: the `rank` combinations of the kept items that best predict every item. With
 * S₁₁ = LL′ and W = L⁻¹(S₁₁ S₁₂), their eigenproblem (S₁₁² + S₁₂S₂₁)a = λS₁₁a is the symmetric one of WW′.
 */
export function modifiedPca(correlations: Rows, kept: number[], rank: number): Components {
  const [p, q] = [correlations.length, kept.length];
  const [lower, whitened] = [zeros(q, q), zeros(q, p)];
  for (let i = 0; i < q; i++) for (let j = 0; j <= i; j++) lower[i][j] = correlations[kept[i]][kept[j]];
  factorise(lower);
  const column = new Float64Array(q);
  let squares = 0;
  for (let item = 0; item < p; item++) {
    for (let i = 0; i < q; i++) column[i] = correlations[item][kept[i]];
    solveLower(lower, column);
    for (let i = 0; i < q; i++) whitened[i][item] = column[i];
    squares += dot(correlations[item], correlations[item]);
  }
  const product = whitened.map((first) => whitened.map((second) => dot(first, second)));
  const eigen = new EigenvalueDecomposition(product, { assumeSymmetric: true });
  // The eigenvalues come in rising order.
  const leading = Float64Array.from(eigen.realEigenvalues.slice(-rank));
  return {
    proportion: leading.reduce((total, value) => total + value) / p,
    rv: Math.sqrt(dot(leading, leading) / squares),
    axes: () =>
      Array.from(leading, (_, axis) => {
        const vector = eigen.eigenvectorMatrix.getColumn(q - 1 - axis);
        const loadings = new Float64Array(p);
        for (let i = 0; i < q; i++)
          for (let item = 0; item < p; item++) loadings[item] += vector[i] * whitened[i][item];
        return { weights: solveUpper(lower, Float64Array.from(vector)), loadings };
      }),
  };
}
