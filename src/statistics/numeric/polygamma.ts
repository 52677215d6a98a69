// stdlib's polygamma imports Node's own modules, so it cannot be bundled for a browser.

/** The Bernoulli numbers B₂, B₄, …, B₁₆. */
export const BERNOULLI = [1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6, -3617 / 510];

/** The derivative of order `order + 1` of log Γ at x > 0: DLMF 5.15.5 up to where the series 5.15.9 holds. */
export function polygamma(order: number, x: number): number {
  if (!(Number.isInteger(order) && order >= 0 && x > 0)) return Number.NaN;
  let total = 0;
  let z = x;
  for (; z < 12 + 2 * order; z++) total += factorialOverPower(order, z);
  total += order === 0 ? -Math.log(z) : factorialOverPower(order - 1, z);
  let term = factorialOverPower(order, z);
  total += term / 2;
  term *= (order + 1) / (2 * z);
  for (let k = 1; k <= BERNOULLI.length; k++) {
    total += BERNOULLI[k - 1] * term;
    term *= ((2 * k + order) * (2 * k + order + 1)) / ((2 * k + 1) * (2 * k + 2) * z * z);
  }
  return order % 2 === 1 ? total : -total;
}

/** ψ(x), the mean logarithm of a gamma variable of shape x > 0. */
export function digamma(x: number): number {
  return polygamma(0, x);
}

/** ψ′(x), the variance of the logarithm of a gamma variable of shape x > 0. */
export function trigamma(x: number): number {
  return polygamma(1, x);
}

/** k! / x^(k + 1). */
function factorialOverPower(k: number, x: number): number {
  let value = 1 / x;
  for (let i = 1; i <= k; i++) value *= i / x;
  return value;
}
