import { factorise, solve } from "../common/linear.ts";
import { likelihood, type Method, type Point, pointOf, spanOf } from "./likelihood.ts";
import type { Reading, Variogram } from "./variogram.ts";

export interface Fit extends Variogram {
  method: Method;
  isotropic: boolean;
  aic: number;
}

/** Falls in the deviance too small to pursue. AIC is printed to one decimal, and varies by ten between made fields. */
const TOLERANCE = 0.02;
const TOLERANCE_IN_MADE_FIELDS = 0.1;
const MOST_STEPS = 100;
/** The curvature added to every coordinate at first, which keeps steps short where the likelihood is flat. */
const DAMPING = 0.1;

/** The four fits of the abstract's Table 1, in its order. Each starts from the one before that is most like it. */
export function fitAll(readings: Reading[]): Fit[] {
  const round = maximise(readings, "ML", true, [0, Math.log(spanOf(readings) / 4), 0, 0, 0]);
  const long = maximise(readings, "ML", false, round.point);
  const restricted = [maximise(readings, "REML", true, round.point), maximise(readings, "REML", false, long.point)];
  return [round, long, ...restricted].map(({ fit }) => fit);
}

/** The two REML fits. Starting from the variogram that made the readings saves steps, and avoids a lower maximum. */
export function fitFrom(truth: Variogram, readings: Reading[]): Fit[] {
  const start = pointOf(truth, readings);
  const round = maximise(readings, "REML", true, start.with(3, 0).with(4, 0), TOLERANCE_IN_MADE_FIELDS);
  return [round.fit, maximise(readings, "REML", false, start, TOLERANCE_IN_MADE_FIELDS).fit];
}

/** Newton's method with Levenberg's damping. A coordinate that presses on its bound is held there. */
function maximise(
  readings: Reading[],
  method: Method,
  isotropic: boolean,
  start: Point,
  tolerance: number = TOLERANCE,
): { point: Point; fit: Fit } {
  const span = spanOf(readings);
  // The likelihood can rise for ever with the range or the smoothness, or as the nugget vanishes.
  const bounds = [
    [1e-3, 1e3],
    [span / 1000, 10 * span],
    [0.2, 5],
  ].map((ends) => ends.map(Math.log));
  const searched = isotropic ? [0, 1, 2] : [0, 1, 2, 3, 4];
  const clamp = (value: number, axis: number): number =>
    axis < bounds.length ? Math.min(Math.max(value, bounds[axis][0]), bounds[axis][1]) : value;
  let [point, current, damping] = [start, likelihood(readings, start, method), DAMPING];
  let { gradient, hessian } = current.derivatives(searched.length);
  for (let step = 0; step < MOST_STEPS; step++) {
    const free = searched.filter((axis) => clamp(point[axis] - gradient[axis], axis) !== point[axis]);
    const curvature = free.map((a) => Float64Array.from(free, (b) => hessian[a][b] + (a === b ? damping : 0)));
    const downhill = free.map((axis) => -gradient[axis]);
    const move = solve(factorise(curvature), downhill);
    const next = point.map((value, axis) =>
      free.includes(axis) ? clamp(value + move[free.indexOf(axis)], axis) : value,
    );
    const trial = likelihood(readings, next, method);
    const fall = current.deviance - trial.deviance;
    if (fall > 0) [point, current] = [next, trial];
    const promised = move.reduce((total, length, i) => total + (length * downhill[i]) / 2, 0);
    if (promised < tolerance) {
      // The mean and the sill are parameters too.
      const aic = current.deviance + 2 * (searched.length + 2);
      return { point, fit: { method, isotropic, ...current.model, aic } };
    }
    damping = fall > promised / 2 ? damping / 4 : 4 * Math.max(damping, DAMPING);
    if (fall > 0) ({ gradient, hessian } = current.derivatives(searched.length));
  }
  throw new RangeError(`The ${method} fit did not settle in ${MOST_STEPS} steps.`);
}
