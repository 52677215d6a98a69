import { about, type Data, inverted, score, type Theta } from "./normal.ts";

export type Update = (data: Data, theta: Theta) => Theta;

/** Fills each gap with its conditional mean, then takes moments, adding the conditional variances. */
export function em(data: Data, [m1, m2, a, b, c]: Theta): Theta {
  const { n } = data;
  const [both, onlyX, onlyY] = [data.both, data.onlyX, data.onlyY].map((sums) => about(sums, m1, m2));
  const [yOnX, xOnY] = [b / a, b / c];
  const dx = (both.x + onlyX.x + xOnY * onlyY.y) / n;
  const dy = (both.y + onlyY.y + yOnX * onlyX.x) / n;
  const xx = both.xx + onlyX.xx + xOnY * xOnY * onlyY.yy + onlyY.n * (a - b * xOnY);
  const xy = both.xy + yOnX * onlyX.xx + xOnY * onlyY.yy;
  const yy = both.yy + onlyY.yy + yOnX * yOnX * onlyX.xx + onlyX.n * (c - b * yOnX);
  return [m1 + dx, m2 + dy, xx / n - dx * dx, xy / n - dx * dy, yy / n - dy * dy];
}

/** Equation 1 of the abstract. The inverse of the complete-data information is Σ for the mean and 2 Σ ⊗ Σ for Σ. */
export function scoring(step: number): Update {
  return (data, theta) => ascend(data, theta, theta, step);
}

/** The updates that the abstract prints for the normal case, with Σ⁻¹ in place of Σ. */
export function asPrinted(data: Data, theta: Theta): Theta {
  return ascend(data, theta, inverted(theta), 1);
}

function ascend(data: Data, theta: Theta, [, , a, b, c]: Theta, step: number): Theta {
  const [g1, g2, g11, g12, g22] = score(data, theta);
  const direction = [
    a * g1 + b * g2,
    b * g1 + c * g2,
    2 * (a * a * g11 + 2 * a * b * g12 + b * b * g22),
    2 * (a * b * g11 + (a * c + b * b) * g12 + b * c * g22),
    2 * (b * b * g11 + 2 * b * c * g12 + c * c * g22),
  ];
  return theta.map((value, i) => value + (step * direction[i]) / data.n);
}
