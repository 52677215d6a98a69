import { type Case, inverted, score, type Theta } from "./normal.ts";

export type Update = (cases: Case[], theta: Theta) => Theta;

/** Fills each gap with its conditional mean, then takes moments, adding the conditional variances. */
export function em(cases: Case[], [m1, m2, a, b, c]: Theta): Theta {
  let [sx, sy, sxx, sxy, syy] = [0, 0, 0, 0, 0];
  for (const pair of cases) {
    const x = pair[0] ?? m1 + (b / c) * ((pair[1] as number) - m2);
    const y = pair[1] ?? m2 + (b / a) * (x - m1);
    sx += x;
    sy += y;
    sxx += x * x + (pair[0] === null ? a - (b * b) / c : 0);
    syy += y * y + (pair[1] === null ? c - (b * b) / a : 0);
    sxy += x * y;
  }
  const n = cases.length;
  return [sx / n, sy / n, sxx / n - (sx / n) ** 2, sxy / n - (sx * sy) / n ** 2, syy / n - (sy / n) ** 2];
}

/** Equation 1 of the abstract. The inverse of the complete-data information is Σ for the mean and 2 Σ ⊗ Σ for Σ. */
export function scoring(step: number): Update {
  return (cases, theta) => ascend(cases, theta, theta, step);
}

/** The updates that the abstract prints for the normal case, with Σ⁻¹ in place of Σ. */
export function asPrinted(cases: Case[], theta: Theta): Theta {
  return ascend(cases, theta, inverted(theta), 1);
}

function ascend(cases: Case[], theta: Theta, [, , a, b, c]: Theta, step: number): Theta {
  const [g1, g2, g11, g12, g22] = score(cases, theta);
  const direction = [
    a * g1 + b * g2,
    b * g1 + c * g2,
    2 * (a * a * g11 + 2 * a * b * g12 + b * b * g22),
    2 * (a * b * g11 + (a * c + b * b) * g12 + b * c * g22),
    2 * (b * b * g11 + 2 * b * c * g12 + c * c * g22),
  ];
  return theta.map((value, i) => value + (step * direction[i]) / cases.length);
}
