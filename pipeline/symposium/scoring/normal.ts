import { drawNormal, type Random } from "recount/numeric";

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

/** How many cases there are of one pattern, and the sums of their coordinates, squares and products. A gap counts as 0. */
export type Sums = Record<"n" | "x" | "y" | "xx" | "xy" | "yy", number>;

/** All that the likelihood needs of the cases: the sums over the complete ones, and over those with only x or only y. */
export type Data = Record<"both" | "onlyX" | "onlyY", Sums> & { n: number };

export function summarise(cases: Case[]): Data {
  const [both, onlyX, onlyY] = [0, 1, 2].map(() => ({ n: 0, x: 0, y: 0, xx: 0, xy: 0, yy: 0 }));
  for (const pair of cases) {
    const sums = pair[0] === null ? onlyY : pair[1] === null ? onlyX : both;
    const [x, y] = [pair[0] ?? 0, pair[1] ?? 0];
    sums.n++;
    sums.x += x;
    sums.y += y;
    sums.xx += x * x;
    sums.xy += x * y;
    sums.yy += y * y;
  }
  return { both, onlyX, onlyY, n: cases.length };
}

/** The same sums, of the deviations from a mean. */
export function about({ n, x, y, xx, xy, yy }: Sums, m1: number, m2: number): Sums {
  return {
    n,
    x: x - n * m1,
    y: y - n * m2,
    xx: xx - m1 * (2 * x - n * m1),
    xy: xy - m1 * y - m2 * x + n * m1 * m2,
    yy: yy - m2 * (2 * y - n * m2),
  };
}

/** The observed means and variances, with no covariance. */
export function startingPoint({ both, onlyX, onlyY }: Data): Theta {
  const [withX, withY] = [both.n + onlyX.n, both.n + onlyY.n];
  const [m1, m2] = [(both.x + onlyX.x) / withX, (both.y + onlyY.y) / withY];
  return [m1, m2, (both.xx + onlyX.xx) / withX - m1 * m1, 0, (both.yy + onlyY.yy) / withY - m2 * m2];
}

export function isValid([, , a, b, c]: Theta): boolean {
  return a > 0 && a * c > b * b;
}

/** The gradient of the observed log-likelihood, laid out like θ: a vector for the mean, a symmetric matrix for Σ. */
export function score(data: Data, theta: Theta): Theta {
  const [m1, m2, a, , c] = theta;
  const [, , p, q, r] = inverted(theta);
  const { n, x, y, xx, xy, yy } = about(data.both, m1, m2);
  const onlyX = about(data.onlyX, m1, m2);
  const onlyY = about(data.onlyY, m1, m2);
  return [
    p * x + q * y + onlyX.x / a,
    q * x + r * y + onlyY.y / c,
    (p * p * xx + 2 * p * q * xy + q * q * yy - n * p + (onlyX.xx / a - onlyX.n) / a) / 2,
    (p * q * xx + (p * r + q * q) * xy + q * r * yy - n * q) / 2,
    (q * q * xx + 2 * q * r * xy + r * r * yy - n * r + (onlyY.yy / c - onlyY.n) / c) / 2,
  ];
}

/** θ with Σ⁻¹ in place of Σ. */
export function inverted([m1, m2, a, b, c]: Theta): Theta {
  const determinant = a * c - b * b;
  return [m1, m2, c / determinant, -b / determinant, a / determinant];
}
