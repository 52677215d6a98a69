import { EigenvalueDecomposition } from "ml-matrix";
import { type Data, isValid, startingPoint, type Theta } from "./normal.ts";
import { scoring, type Update } from "./updates.ts";

const TOLERANCE = 1e-8;
const MOST_ITERATIONS = 500;
const NUDGE = 1e-5;

export interface Run {
  theta: Theta;
  /** The largest change in a parameter at each iteration. */
  changes: number[];
  /** Infinite if Σ stops being positive definite, or the limit is reached. */
  iterations: number;
}

export function iterate(update: Update, data: Data): Run {
  let theta = startingPoint(data);
  const changes: number[] = [];
  while (changes.length < MOST_ITERATIONS && isValid(theta)) {
    const next = update(data, theta);
    const change = distance(next, theta);
    changes.push(change);
    theta = next;
    if (change < TOLERANCE) return { theta, changes, iterations: changes.length };
  }
  return { theta, changes, iterations: Infinity };
}

export function distance(first: number[], second: number[]): number {
  return Math.max(...first.map((value, i) => Math.abs(value - second[i])));
}

/**
 * Near the estimate, a step s multiplies the error by 1 − sλ along each eigenvector of the share of information that is
 * observed. The best step balances the extreme eigenvalues, and beyond the longest the iteration diverges.
 */
export function stepLimits(data: Data, estimate: Theta): { best: number; longest: number } {
  const nudged = (axis: number, by: number): Theta => scoring(1)(data, estimate.with(axis, estimate[axis] + by));
  const jacobian = estimate.map((_, axis) => {
    const behind = nudged(axis, -NUDGE);
    return nudged(axis, NUDGE).map((value, i) => (value - behind[i]) / (2 * NUDGE));
  });
  const shares = new EigenvalueDecomposition(jacobian).realEigenvalues.map((value) => 1 - value);
  return { best: 2 / (Math.min(...shares) + Math.max(...shares)), longest: 2 / Math.max(...shares) };
}
