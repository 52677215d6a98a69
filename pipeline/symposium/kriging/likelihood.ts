import { sum } from "recount/numeric";
import { addMultiple, dot, factorise, invert, type Rows, solve, triangle, zeros } from "../common/linear.ts";
import { correlationCurve, placeOf, slopeAt, smoothnessCurve, valueAt } from "./matern.ts";
import type { Reading, Site, Variogram } from "./variogram.ts";

export type Method = "ML" | "REML";

/**
 * What is searched over, as the mean and the sill have closed forms:
 * - the logarithm of the nugget over the variogram's rise at a short distance, which the data fix better than the sill;
 * - the logarithms of the geometric mean of the two ranges, and of the smoothness;
 * - sinh(log ratio) times the cosine and the sine of twice the angle, which pass smoothly through isotropy.
 */
export type Point = number[];

export interface Likelihood {
  model: Variogram;
  /** −2 times the log-likelihood. */
  deviance: number;
  /** By the first `axes` coordinates: its gradient, and the average of the observed and expected Hessians (Gilmour, Thompson and Cullis, 1995). */
  derivatives(axes: number): { gradient: number[]; hessian: number[][] };
}

/** The longer side of the rectangle that holds the sites. */
export function spanOf(sites: Site[]): number {
  const side = (values: number[]): number => Math.max(...values) - Math.min(...values);
  return Math.max(side(sites.map(({ x }) => x)), side(sites.map(({ y }) => y)));
}

function shortPlace(sites: Site[], range: number): number {
  return placeOf((spanOf(sites) / 10 / range) ** 2);
}

export function pointOf({ nugget, sill, range, smoothness, angle, ratio }: Variogram, sites: Site[]): Point {
  const meanRange = range * Math.sqrt(ratio);
  const rise = sill * (1 - valueAt(correlationCurve(smoothness), shortPlace(sites, meanRange)));
  const [sinh, turn] = [(ratio - 1 / ratio) / 2, (angle * Math.PI) / 90];
  return [...[nugget / rise, meanRange, smoothness].map(Math.log), sinh * Math.cos(turn), sinh * Math.sin(turn)];
}

export function likelihood(readings: Reading[], point: Point, method: Method): Likelihood {
  const n = readings.length;
  const [logNugget, logRange, logSmoothness, u, v] = point;
  const [range, smoothness] = [Math.exp(logRange), Math.exp(logSmoothness)];
  const cosh = Math.sqrt(1 + u * u + v * v);
  const stretched = (x: number, y: number): number => (cosh + u) * x * x + (cosh - u) * y * y - 2 * v * x * y;

  const curve = correlationCurve(smoothness);
  const short = shortPlace(readings, range);
  const nugget = Math.exp(logNugget) * (1 - valueAt(curve, short));
  const [matrix, places] = [triangle(n), triangle(n)];
  const [xs, ys] = [Float64Array.from(readings, ({ x }) => x), Float64Array.from(readings, ({ y }) => y)];
  const perSquare = 1 / (range * range);
  matrix.forEach((row, i) => {
    const placesOfRow = places[i];
    for (let j = 0; j < i; j++) {
      placesOfRow[j] = placeOf(stretched(xs[i] - xs[j], ys[i] - ys[j]) * perSquare);
      row[j] = valueAt(curve, placesOfRow[j]);
    }
    row[i] = 1 + nugget;
  });
  const lower = factorise(matrix);
  const meanWeights = solve(lower, new Float64Array(n).fill(1));
  const precision = sum(meanWeights);
  /** The inverse of the correlation matrix, times what is left of a vector when its mean is taken out. */
  const project = (vector: Float64Array): Float64Array => {
    const centre = dot(meanWeights, vector) / precision;
    return solve(lower, vector).map((value, i) => value - centre * meanWeights[i]);
  };
  const values = Float64Array.from(readings, ({ value }) => value);
  const residuals = project(values);
  const isRestricted = method === "REML";
  const df = isRestricted ? n - 1 : n;
  const sill = dot(residuals, values) / df;
  // Dividing by n is geoR's convention for REML; nlme leaves it out.
  const logDeterminant =
    2 * sum(lower.map((row, i) => Math.log(row[i]))) + (isRestricted ? Math.log(precision / n) : 0);

  const derivatives: Likelihood["derivatives"] = (axes) => {
    const inverse = invert(lower);
    const restriction = isRestricted ? 1 / precision : 0;
    const bySmoothness = smoothnessCurve(smoothness);
    const byNugget = [1 - valueAt(curve, short), 2 * slopeAt(curve, short), -valueAt(bySmoothness, short)].map(
      (change) => Math.exp(logNugget) * change,
    );
    // With D the derivative of the correlation matrix by one coordinate: tr(PD), and D times the residuals.
    const traces = new Float64Array(axes);
    const moved: Rows = zeros(axes, n);
    // One row of each D, and of P, up to the diagonal.
    const [weights, ...changes] = zeros(point.length + 1, n);
    const [, byRange, byShape, byU, byV] = changes;
    const fillRow = (i: number): void => {
      const placesOfRow = places[i];
      const inverseRow = inverse[i];
      for (let j = 0; j <= i; j++) weights[j] = inverseRow[j] - restriction * meanWeights[i] * meanWeights[j];
      for (let j = 0; j < i; j++) {
        byRange[j] = -2 * slopeAt(curve, placesOfRow[j]);
        byShape[j] = valueAt(bySmoothness, placesOfRow[j]);
      }
      if (axes < point.length) return;
      for (let j = 0; j < i; j++) {
        const x = xs[i] - xs[j];
        const y = ys[i] - ys[j];
        // Two readings at one site stay at no distance, whatever the anisotropy.
        const byStretch = x === 0 && y === 0 ? 0 : byRange[j] / (-2 * stretched(x, y));
        const byCosh = (x * x + y * y) / cosh;
        byU[j] = byStretch * (u * byCosh + x * x - y * y);
        byV[j] = byStretch * (v * byCosh - 2 * x * y);
      }
    };
    const addRow = (i: number): void => {
      for (let axis = 0; axis < axes; axis++) {
        const diagonal = axis < byNugget.length ? byNugget[axis] : 0;
        traces[axis] += weights[i] * diagonal;
        moved[axis][i] += diagonal * residuals[i];
        // The nugget moves the diagonal alone.
        if (axis === 0) continue;
        traces[axis] += 2 * dot(weights, changes[axis], 0, i);
        moved[axis][i] += dot(residuals, changes[axis], 0, i);
        addMultiple(moved[axis], residuals[i], changes[axis], i);
      }
    };
    readings.forEach((_, i) => {
      fillRow(i);
      addRow(i);
    });
    const squares = moved.map((vector) => dot(vector, residuals) / sill);
    return {
      gradient: squares.map((square, axis) => traces[axis] - square),
      hessian: moved
        .map(project)
        .map((row, a) => moved.map((column, b) => dot(row, column) / sill - (squares[a] * squares[b]) / df)),
    };
  };

  const ratio = cosh + Math.sqrt(u * u + v * v);
  const angle = ((Math.atan2(v, u) * 90) / Math.PI + 180) % 180;
  return {
    model: { nugget: nugget * sill, sill, range: range / Math.sqrt(ratio), smoothness, angle, ratio },
    deviance: df * (Math.log(2 * Math.PI * sill) + 1) + logDeterminant,
    derivatives,
  };
}
