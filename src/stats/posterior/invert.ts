import type { Tail } from "./boundary.ts";

/** A point of the inverse function: x against the error in the log odds of the probability below it. */
interface Trial {
  x: number;
  error: number;
  slope: number;
}

/** Log ratios closer than this give the same ratio in all but the last digits. */
const RESOLUTION = 1e-14;
const MOST_TRIALS = 300;

/**
 * The x at which `below` reaches a probability of at most ½. Each step inverts the cubic through the last two trials
 * on the log-odds scale, where the tails are nearly straight. Two trials usually suffice.
 */
export function invert(below: (x: number) => Tail, probability: number, start: number, spread: number): number {
  const target = Math.log(probability / (1 - probability));
  let low = Number.NEGATIVE_INFINITY;
  let high = Number.POSITIVE_INFINITY;
  let reach = 2 * spread;
  let x = start;
  let last: Trial | undefined;
  for (let trials = 0; trials < MOST_TRIALS; trials++) {
    const tail = below(x);
    const p = Math.min(Math.max(tail.probability, 0), 1);
    const trial = { x, error: Math.log(p / (1 - p)) - target, slope: (p * (1 - p)) / tail.density };
    if (trial.error < 0) low = x;
    else high = x;

    const next = interpolate(trial, last);
    const size = Math.abs(trial.error);
    const before = last ? Math.min(Math.abs(last.error), 1) : 1;
    if (size * size * before < 1e-11 && next >= low && next <= high) return next;
    if (high - low < RESOLUTION * (1 + Math.abs(x))) return (low + high) / 2;

    if (high - low === Number.POSITIVE_INFINITY) {
      x = Math.abs(next - x) < reach && next !== x ? next : x - Math.sign(trial.error) * reach;
      reach *= 2;
    } else {
      x = next > low && next < high && size < before / 2 ? next : bisect(low, high);
    }
    last = trial;
  }
  throw new Error(`The posterior quantile at ${probability} did not converge.`);
}

function interpolate({ x, error, slope }: Trial, last: Trial | undefined): number {
  const step = -error * slope;
  if (!last) return x + step;
  const span = last.error - error;
  const secant = (last.x - x) / span;
  const second = (secant - slope) / span;
  const third = ((last.slope - secant) / span - second) / span;
  const correction = error * error * (second - last.error * third);
  return x + step + (Math.abs(correction) < Math.abs(step) / 2 ? correction : 0);
}

/** Halves the bracket on a signed log scale, since the density can be infinite at 0. */
function bisect(low: number, high: number): number {
  const middle = RESOLUTION * Math.sinh((Math.asinh(low / RESOLUTION) + Math.asinh(high / RESOLUTION)) / 2);
  return high - low > Math.min(Math.abs(low), Math.abs(high)) ? middle : (low + high) / 2;
}
