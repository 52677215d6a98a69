import { BERNOULLI } from "./polygamma.ts";

const SERIES = BERNOULLI.map((number, k) => number / ((2 * k + 2) * (2 * k + 1)));

/** log Γ(x) less Stirling's approximation to it (DLMF 5.11.1). Working with this avoids subtracting large log-gammas. */
export function stirling(x: number): number {
  let z = x;
  let product = 1;
  for (; z < 8; z++) product *= z;
  let series = 0;
  const inverseSquare = 1 / (z * z);
  for (let k = SERIES.length - 1; k >= 0; k--) series = series * inverseSquare + SERIES[k];
  if (z === x) return series / z;
  return series / z + (z - 0.5) * Math.log(z) - (x - 0.5) * Math.log(x) - Math.log(product) + x - z;
}

/** log Γ(x) for x > 0, for the commands that must start without loading stdlib's. */
export function logGamma(x: number): number {
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + stirling(x);
}

/** log Γ(x + m) − log Γ(x), with all its digits however large x is. */
export function logRise(x: number, m: number): number {
  if (m < 0) return -logRise(x + m, -m);
  return (x - 0.5) * Math.log1p(m / x) + m * (Math.log(x + m) - 1) + stirling(x + m) - stirling(x);
}
