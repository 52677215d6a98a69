const GOLDEN = (3 - Math.sqrt(5)) / 2;

/**
 * A local minimum of `f` between `lower` and `upper`, with x to within `tolerance`; the ends are never tried.
 * Brent's method (1973): parabolic steps where they are safe, and golden sections elsewhere.
 */
export function findMinimum(
  f: (x: number) => number,
  lower: number,
  upper: number,
  tolerance = 1e-8,
  start = lower + GOLDEN * (upper - lower),
): { x: number; value: number } {
  if (!(lower <= upper && Number.isFinite(upper - lower))) {
    throw new RangeError(`Cannot search from ${lower} to ${upper}. Give finite ends, the lower first.`);
  }
  let [left, right] = [lower, upper];
  let best = { x: start, value: f(start) };
  let [second, third] = [best, best];
  let [step, stepBefore] = [0, 0];
  for (;;) {
    const middle = (left + right) / 2;
    const least = 4 * Number.EPSILON * Math.abs(best.x) + tolerance / 2 + Number.MIN_VALUE;
    if (Math.max(best.x - left, right - best.x) <= 2 * least) return best;

    const r = (best.x - second.x) * (best.value - third.value);
    const q = (best.x - third.x) * (best.value - second.value);
    const toVertex = ((best.x - second.x) * r - (best.x - third.x) * q) / (2 * (q - r));
    const vertex = best.x + toVertex;
    if (
      Math.abs(stepBefore) > least &&
      Math.abs(toVertex) < Math.abs(stepBefore) / 2 &&
      left < vertex &&
      vertex < right
    ) {
      stepBefore = step;
      step = Math.min(vertex - left, right - vertex) < 2 * least ? (best.x < middle ? least : -least) : toVertex;
    } else {
      stepBefore = (best.x < middle ? right : left) - best.x;
      step = GOLDEN * stepBefore;
    }

    const x = best.x + (Math.abs(step) >= least ? step : step < 0 ? -least : least);
    const trial = { x, value: f(x) };
    if (trial.value <= best.value) {
      if (x < best.x) right = best.x;
      else left = best.x;
      [best, second, third] = [trial, best, second];
    } else {
      if (x < best.x) left = x;
      else right = x;
      if (trial.value <= second.value || second === best) [second, third] = [trial, second];
      else if (trial.value <= third.value || third === best || third === second) third = trial;
    }
  }
}
