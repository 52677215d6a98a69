import stdlibGammaln from "@stdlib/math-base-special-gammaln";

/** log |Γ(x)|. */
export const gammaln: (x: number) => number = stdlibGammaln;
