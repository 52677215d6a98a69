import { drawNormal, type Random } from "recount/numeric";
import { mean } from "../../common/lists.ts";

/** A bivariate observation, of which one coordinate may be missing. */
export type Case = [number, number] | [number, null] | [null, number];

/** The two means, then the covariance matrix as σ₁₁, σ₁₂, σ₂₂. */
export type Theta = number[];

export function drawCases(random: Random, n: number, correlation: number, incomplete: number): Case[] {
  return Array.from({ length: n }, (): Case => {
    const x = drawNormal(random);
    const y = correlation * x + Math.sqrt(1 - correlation ** 2) * drawNormal(random);
    if (random() >= incomplete) return [x, y];
    return random() < 0.5 ? [x, null] : [null, y];
  });
}

/** The observed means and variances, with no covariance. */
export function startingPoint(cases: Case[]): Theta {
  const observed = [0, 1].map((axis) => cases.flatMap((pair) => pair[axis] ?? []));
  const means = observed.map(mean);
  const [first, second] = observed.map((values, axis) => mean(values.map((value) => (value - means[axis]) ** 2)));
  return [...means, first, 0, second];
}

export function isValid([, , a, b, c]: Theta): boolean {
  return a > 0 && a * c > b * b;
}

/** The gradient of the observed log-likelihood, laid out like θ: a vector for the mean, a symmetric matrix for Σ. */
export function score(cases: Case[], theta: Theta): Theta {
  const [m1, m2, a, , c] = theta;
  const [, , p11, p12, p22] = inverted(theta);
  let [g1, g2, g11, g12, g22] = [0, 0, 0, 0, 0];
  for (const pair of cases) {
    const x = pair[0];
    const y = pair[1];
    const u = x === null ? 0 : y === null ? (x - m1) / a : p11 * (x - m1) + p12 * (y - m2);
    const v = y === null ? 0 : x === null ? (y - m2) / c : p12 * (x - m1) + p22 * (y - m2);
    g1 += u;
    g2 += v;
    if (x !== null) g11 += u * u - (y === null ? 1 / a : p11);
    if (y !== null) g22 += v * v - (x === null ? 1 / c : p22);
    if (x !== null && y !== null) g12 += u * v - p12;
  }
  return [g1, g2, g11 / 2, g12 / 2, g22 / 2];
}

/** θ with Σ⁻¹ in place of Σ. */
export function inverted([m1, m2, a, b, c]: Theta): Theta {
  const determinant = a * c - b * b;
  return [m1, m2, c / determinant, -b / determinant, a / determinant];
}
