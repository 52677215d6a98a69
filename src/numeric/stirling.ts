import { BERNOULLI } from "./polygamma.ts";

/** log Γ(x) less Stirling's approximation to it (DLMF 5.11.1). Working with this avoids subtracting large log-gammas. */
export function stirling(x: number): number {
  let z = x;
  let product = 1;
  for (; z < 8; z++) product *= z;
  let series = 0;
  for (let k = BERNOULLI.length; k > 0; k--) series = series / (z * z) + BERNOULLI[k - 1] / (2 * k * (2 * k - 1));
  if (z === x) return series / z;
  return series / z + (z - 0.5) * Math.log(z) - (x - 0.5) * Math.log(x) - Math.log(product) + x - z;
}

/** log Γ(x + m) − log Γ(x), with all its digits however large x is. */
export function logRise(x: number, m: number): number {
  if (m < 0) return -logRise(x + m, -m);
  return (x - 0.5) * Math.log1p(m / x) + m * (Math.log(x + m) - 1) + stirling(x + m) - stirling(x);
}
