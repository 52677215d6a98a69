import stdlibGammainc from "@stdlib/math-base-special-gammainc";

/** The regularised incomplete gamma function: P(X ≤ x) for X ~ Gamma(shape), or P(X > x) if `upper`. */
export function gammainc(x: number, shape: number, upper = false): number {
  if (x === Number.POSITIVE_INFINITY) return upper ? 0 : 1;
  return stdlibGammainc(x, shape, true, upper);
}

/** P(X > x) for X chi-squared on `df` degrees of freedom. */
export function chiSquaredTail(x: number, df: number): number {
  return x <= 0 ? 1 : gammainc(x / 2, df / 2, true);
}
