/** A mean, its standard error, and the standard deviation of one plain replicate. */
export interface Moments {
  value: number;
  se: number;
  sd: number;
}

/** An estimate is `values[i]` times a factor that is independent of it. These are that factor's moments of orders 1 to 4. */
export type Factor = [number, number, number, number];

/** The weights of the draws, and their squares. */
export type Weights = Record<"weights" | "squares", Float64Array>;

const BLOCK = 256;

export const NO_FACTOR: Factor = [1, 1, 1, 1];

/** The moments of the mean of n gamma variables of scale 1. */
export function sampleMean(shape: number, n: number): Factor {
  const second = shape * (shape + 1 / n);
  const third = second * (shape + 2 / n);
  return [shape, second, third, third * (shape + 3 / n)];
}

/**
 * The moments of an estimate and of its squared error, from weighted draws. The factor is averaged over exactly, which
 * leaves polynomials in the values, so the sums of their powers give everything.
 */
export function estimateMoments(
  values: Float64Array,
  { weights, squares }: Weights,
  [m1, m2, m3, m4]: Factor,
  truth: number,
): Record<"mean" | "mse", Moments> {
  const [plain, squared] = [powerSums(values, weights), powerSums(values, squares)];
  const [, x1, x2, x3, x4] = plain.map((sum) => sum / plain[0]);
  /** The standard error of a weighted mean, where each draw is a + bx + cx² above that mean. */
  const errorOf = (a: number, b: number, c: number): number => {
    const coefficients = [a * a, 2 * a * b, b * b + 2 * a * c, 2 * b * c, c * c];
    return Math.sqrt(coefficients.reduce((total, each, power) => total + each * squared[power], 0)) / plain[0];
  };
  const t = truth;
  const mean = m1 * x1;
  const mse = m2 * x2 - 2 * t * mean + t * t;
  const fourth = m4 * x4 - 4 * t * m3 * x3 + 6 * t * t * m2 * x2 - 4 * t * t * t * mean + t * t * t * t;
  return {
    mean: moments(mean, errorOf(-mean, m1, 0), m2 * x2 - mean * mean),
    mse: moments(mse, errorOf(t * t - mse, -2 * t * m1, m2), fourth - mse * mse),
  };
}

/** Sums of powers cancel where an estimate hardly varies, so only the first digits of its spread are kept. */
function moments(value: number, se: number, variance: number): Moments {
  return { value, se: Number(se.toPrecision(3)), sd: Number(Math.sqrt(variance).toPrecision(3)) };
}

/** The weighted sums of the values' powers from 0 to 4. */
function powerSums(values: Float64Array, weights: Float64Array): Float64Array {
  const sums = new Float64Array(5);
  // Short blocks gather less rounding error, and Node compiles them to much faster code than one long loop.
  for (let from = 0; from < values.length; from += BLOCK)
    addPowers(sums, values, weights, from, Math.min(from + BLOCK, values.length));
  return sums;
}

function addPowers(sums: Float64Array, values: Float64Array, weights: Float64Array, from: number, to: number): void {
  let zeroth = 0;
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  for (let i = from; i < to; i++) {
    const weight = weights[i];
    const x = values[i];
    const square = weight * x * x;
    zeroth += weight;
    first += weight * x;
    second += square;
    third += square * x;
    fourth += square * x * x;
  }
  sums[0] += zeroth;
  sums[1] += first;
  sums[2] += second;
  sums[3] += third;
  sums[4] += fourth;
}
