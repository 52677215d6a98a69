import { digamma, polygamma, trigamma } from "recount/numeric";

/** What the estimators need of a sample. All but `mean` are free of its scale. */
export interface Sample {
  n: number;
  mean: number;
  /** The log of the mean, less the mean of the logs. */
  logGap: number;
  /** The covariance of x / mean with log x, with divisor n. */
  logCovariance: number;
  /** The variance of x / mean, with divisor n. */
  variance: number;
}

export interface Estimate {
  alpha: number;
  beta: number;
}

/** The suffixes of the printed columns, then two readings that the tables do not use. */
export const ESTIMATORS = ["ML", "ML_star", "Y", "Y_dagger", "Y_star", "MM", "Y_star_closed", "MM_divn"] as const;
export type Estimator = (typeof ESTIMATORS)[number];

// Beyond this shape the polygamma forms cancel, and their series in 1 / shape are good to 1e-9.
const LARGE_SHAPE = 50;

/** Works with deviations from the mean, which keeps its digits when the values nearly coincide. */
export function describe(values: ArrayLike<number>): Sample {
  const n = values.length;
  let mean = 0;
  let logGap = 0;
  let logCovariance = 0;
  let variance = 0;
  for (let i = 0; i < n; i++) mean += values[i];
  mean /= n;
  for (let i = 0; i < n; i++) {
    const deviation = values[i] / mean - 1;
    const log = Math.log1p(deviation);
    logGap += deviation - log;
    logCovariance += deviation * log;
    variance += deviation * deviation;
  }
  return { n, mean, logGap: logGap / n, logCovariance: logCovariance / n, variance: variance / n };
}

/** In the order of `ESTIMATORS`. */
export function estimates({ n, mean, logGap, logCovariance, variance }: Sample): Record<Estimator, Estimate> {
  const withShape = (alpha: number): Estimate => ({ alpha, beta: mean / alpha });
  const less = (from: Estimate, bias: Estimate): Estimate => ({
    alpha: from.alpha - bias.alpha,
    beta: from.beta - bias.beta,
  });
  const ML = withShape(likeliestShape(logGap));
  const Y = withShape(1 / logCovariance);
  const biasAtML = firstOrderBias(ML, n);
  return {
    ML,
    ML_star: less(ML, biasAtML),
    Y,
    Y_dagger: withShape((Y.alpha * (n - 1)) / n),
    Y_star: less(Y, biasAtML),
    MM: withShape((n - 1) / (n * variance)),
    Y_star_closed: less(Y, firstOrderBias(Y, n)),
    MM_divn: withShape(1 / variance),
  };
}

/** Solves log α − ψ(α) = `logGap` by Newton's method in 1 / α, in which the left side is nearly a straight line. */
function likeliestShape(logGap: number): number {
  let x = (12 * logGap) / (3 - logGap + Math.sqrt((logGap - 3) ** 2 + 24 * logGap));
  // Each step squares the relative error, so one of 1e-4 is the last that is needed.
  for (let step = x; Math.abs(step) > 1e-4 * x; x -= step) {
    const isLarge = x < 1 / LARGE_SHAPE;
    const x2 = x * x;
    const gap = isLarge ? x / 2 + x2 * (1 / 12 - x2 * (1 / 120 - x2 / 252)) : -Math.log(x) - digamma(1 / x);
    const slope = isLarge ? 1 / 2 + x / 6 : trigamma(1 / x) / x2 - 1 / x;
    step = (gap - logGap) / slope;
  }
  return 1 / x;
}

/** The bias of order 1 / n in the maximum-likelihood estimates: equations 12 and 13 of the abstract. */
function firstOrderBias({ alpha, beta }: Estimate, n: number): Estimate {
  if (alpha > LARGE_SHAPE) {
    const x = 1 / alpha;
    const x3 = x * x * x;
    const divisor = n * (1 + x / 3 - x3 / 15 + (x3 * x * x) / 21) ** 2;
    return {
      alpha: (3 * alpha) / n + (-2 / 3 - x / 3 + (2 * x3) / 15 + (2 * x3 * x) / 21) / divisor,
      beta: (beta * (-1 - (2 * x) / 3 + (4 * x3) / 15 - (2 * x3 * x * x) / 7)) / divisor,
    };
  }
  const first = trigamma(alpha);
  const second = polygamma(2, alpha);
  const divisor = 2 * n * (alpha * first - 1) ** 2;
  return {
    alpha: (alpha * first - alpha * alpha * second - 2) / divisor,
    beta: (beta * (first + alpha * second)) / divisor,
  };
}

/** The order below which a shape estimator's moments are finite. Every scale estimator has them all. */
export function tailIndex(estimator: Estimator, n: number): number {
  // The correction is close to 3α / n, so at n = 3 it cancels the estimate's leading term.
  if (n === 3 && (estimator === "ML_star" || estimator === "Y_star_closed")) return Infinity;
  return n === 3 && estimator === "Y_star" ? 2 : (n - 1) / 2;
}
