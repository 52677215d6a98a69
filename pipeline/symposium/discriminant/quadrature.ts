import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { chiSquaredTail, findRoot, normalCdf } from "recount/numeric";

export interface Node {
  x: number;
  weight: number;
}

/** The Gauss rule for a standard normal variable, by Golub and Welsch's method. */
export function normalRule(size: number): Node[] {
  const recurrence = Matrix.zeros(size, size);
  for (let i = 1; i < size; i++) recurrence.set(i, i - 1, Math.sqrt(i)).set(i - 1, i, Math.sqrt(i));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(recurrence);
  return realEigenvalues.map((x, i) => ({ x, weight: eigenvectorMatrix.get(0, i) ** 2 }));
}

/** A normal rule moved to the same quantiles of a chi-squared law. Unlike Gauss–Laguerre, it copes with 1 / x. */
export function chiSquaredRule(normal: Node[], df: number): Node[] {
  return normal.map(({ x, weight }) => ({
    x: findRoot((q) => chiSquaredTail(q, df) - normalCdf(-x), 0, 2 * df + 100),
    weight,
  }));
}
