import stdlibPow from "@stdlib/math-base-special-pow";

/** A power with the same bits on every version of Node, which `**` and `Math.pow` do not have. */
export const pow: (base: number, exponent: number) => number = stdlibPow;
