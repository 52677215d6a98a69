import stdlibBetainc from "@stdlib/math-base-special-betainc";

/** The regularised incomplete beta function: P(X ≤ x) for X ~ Beta(a, b), or P(X > x) if `upper`. */
export function betainc(x: number, a: number, b: number, upper = false): number {
  return stdlibBetainc(x, a, b, true, upper);
}
