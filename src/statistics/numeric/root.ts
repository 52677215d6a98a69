/**
 * A root of `f` between `lower` and `upper`, where its signs must differ, to within `tolerance` plus rounding.
 * Chandrupatla's method (1997): inverse quadratic steps where they are safe, and bisection elsewhere.
 */
export function findRoot(f: (x: number) => number, lower: number, upper: number, tolerance = 1e-14): number {
  let [x, fx, far, fFar] = [lower, f(lower), upper, f(upper)];
  if (!(Math.sign(fx) * Math.sign(fFar) <= 0 && Number.isFinite(upper - lower))) {
    throw new RangeError(`No root is bracketed: f(${lower}) = ${fx} and f(${upper}) = ${fFar}. Widen the interval.`);
  }
  let share = 0.5;
  for (;;) {
    const best = Math.abs(fx) < Math.abs(fFar) ? x : far;
    const least = (2 * Number.EPSILON * Math.abs(best) + tolerance / 2 + Number.MIN_VALUE) / Math.abs(far - x);
    if (fx === 0 || fFar === 0 || least > 0.5) return best;

    const next = x + Math.min(Math.max(share, least), 1 - least) * (far - x);
    const fNext = f(next);
    if (Number.isNaN(fNext)) throw new RangeError(`f(${next}) is NaN. Give an interval on which f is defined.`);
    let old = x;
    let fOld = fx;
    if (fNext > 0 !== fx > 0) {
      old = far;
      fOld = fFar;
      far = x;
      fFar = fx;
    }
    x = next;
    fx = fNext;

    const along = (x - far) / (old - far);
    const up = (fx - fFar) / (fOld - fFar);
    share =
      up * up < along && (1 - up) ** 2 < 1 - along
        ? ((fx / (fFar - fx)) * fOld) / (fFar - fOld) +
          (((old - x) / (far - x)) * fx * fFar) / (fOld - fx) / (fOld - fFar)
        : 0.5;
  }
}
