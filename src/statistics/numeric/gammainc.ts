// stdlib's gammainc (0.3.1) is wrong at large shapes: by 44% at x = 1139.3 and shape 1184.5.
import { stirling } from "./stirling.ts";

const LARGEST_SHAPE = 1e12;

/** The regularised incomplete gamma function: P(X ≤ x) for X ~ Gamma(shape), or P(X > x) if `upper`. */
export function gammainc(x: number, shape: number, upper = false): number {
  if (!(x >= 0 && shape > 0 && shape <= LARGEST_SHAPE)) return Number.NaN;
  if (x === Number.POSITIVE_INFINITY) return upper ? 0 : 1;
  const above = x > shape + 1;
  const tail = Math.min(1, kernel(x, shape) * (above ? upperFraction(x, shape) : lowerSeries(x, shape)));
  return above === upper ? tail : 1 - tail;
}

/** P(X > x) for X chi-squared on `df` degrees of freedom. */
export function chiSquaredTail(x: number, df: number): number {
  return x <= 0 ? 1 : gammainc(x / 2, df / 2, true);
}

/** xᵃ e⁻ˣ / Γ(a), measured from x = a so that the terms stay small. */
function kernel(x: number, a: number): number {
  const logRatio = x < a / 2 ? Math.log(x / a) : Math.log1p((x - a) / a);
  return Math.sqrt(a / (2 * Math.PI)) * Math.exp(a * logRatio - (x - a) - stirling(a));
}

/** DLMF 8.7.1. */
function lowerSeries(x: number, a: number): number {
  let total = 0;
  for (let k = 1, term = 1 / a; total + term > total; term *= x / (a + k++)) total += term;
  return total;
}

/** The even part of the continued fraction DLMF 8.9.2, by Steed's method. */
function upperFraction(x: number, a: number): number {
  let ratio = 1 / (x - a + 1);
  let total = 0;
  for (let k = 1, change = ratio; Math.abs(change) > Number.EPSILON * total; k++) {
    total += change;
    const carried = k * (a - k) * ratio;
    ratio = 1 / (x - a + 2 * k + 1 + carried);
    change *= -carried * ratio;
  }
  return total;
}
