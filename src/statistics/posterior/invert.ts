import type { Tail } from "./boundary.ts";
import { type Cumulants, roughQuantile } from "./cumulants.ts";

/** A continuous distribution on the whole line. */
export interface Distribution {
  cumulants: Cumulants;
  /** Whether `tail` is quicker when asked for a rough answer. */
  hasRough: boolean;
  tail(x: number, upper: boolean, rough: boolean): Tail;
}

/** Log ratios closer than this give the same ratio in all but the last digits. */
const RESOLUTION = 1e-14;
/** A rough trial that misses by less than this, in log odds, is followed by exact ones. Only those may bracket. */
const NEAR = 0.05;
const MOST_TRIALS = 300;

/**
 * The x that leaves `probability`, at most ½, in the lower or upper tail; `z` is a normal variable's such point.
 * Newton's method works on the log odds, in which tails are nearly straight, and takes its curvature from the last
 * trial's slope. One rough and one exact trial usually suffice.
 */
export function invert(distribution: Distribution, probability: number, upper: boolean, z: number): number {
  const target = Math.log(probability / (1 - probability));
  const sign = upper ? -1 : 1;
  let x = roughQuantile(distribution.cumulants, z);
  let longestStep = 2 * Math.sqrt(distribution.cumulants.variance);
  let low = Number.NEGATIVE_INFINITY;
  let high = Number.POSITIVE_INFINITY;
  let rough = distribution.hasRough;
  let lastError = Number.NaN;
  let lastSlope = Number.NaN;
  for (let trials = 0; trials < MOST_TRIALS; trials++) {
    const tail = distribution.tail(x, upper, rough);
    const p = Math.min(Math.max(tail.probability, 0), 1);
    const error = sign * (Math.log(p / (1 - p)) - target);
    const slope = (p * (1 - p)) / tail.density;
    const size = Math.abs(error);
    if (!rough && error < 0) low = x;
    else if (!rough) high = x;

    const bend = (error * (lastSlope / slope - 1)) / (2 * (lastError - error));
    const step = -error * slope * (Math.abs(bend) < Math.min(10 * size, 0.5) ? 1 - bend : 1);
    const before = trials === 0 ? 1 : Math.min(Math.abs(lastError), 1);
    const inside = x + step >= low && x + step <= high;
    // The density need not be smooth at 0, so the last step must also be small beside x.
    const settled = size * size * Math.max(before, 0.01) < 1e-10 && step * step < 1e-8 * (Math.abs(x) + RESOLUTION);
    if (!rough && inside && settled) return x + step;
    if (high - low < RESOLUTION * (1 + Math.abs(x))) return (low + high) / 2;

    if (high - low === Number.POSITIVE_INFINITY) {
      x += Math.abs(step) < longestStep ? step : -Math.sign(error) * longestStep;
      longestStep *= 2;
    } else {
      x = inside && size < before / 2 ? x + step : bisect(low, high);
    }
    rough &&= size > NEAR && trials < 2;
    lastError = error;
    lastSlope = slope;
  }
  throw new Error(`The posterior quantile at ${probability} did not converge.`);
}

/** Halves the bracket on a signed log scale, since the density can be infinite at 0. */
function bisect(low: number, high: number): number {
  const middle = RESOLUTION * Math.sinh((Math.asinh(low / RESOLUTION) + Math.asinh(high / RESOLUTION)) / 2);
  return high - low > Math.min(Math.abs(low), Math.abs(high)) ? middle : (low + high) / 2;
}
