import { sum } from "recount/numeric";
import { dot, factorise, solve, solveLower } from "../common/linear.ts";
import { covarianceMatrix, covarianceOf, type Reading, type Site, type Variogram } from "./variogram.ts";

/** The prediction of a new reading at a site, and the variance of its error, nugget included. */
export type Predictor = Record<"value" | "variance", (site: Site) => number>;

/**
 * Ordinary kriging. Weights that sum to 1 amount to estimating the mean by generalised least squares and then
 * predicting the residual, so the system is solved once and not for each site.
 */
export function krige(readings: Reading[], model: Variogram): Predictor {
  const lower = factorise(covarianceMatrix(readings, model));
  const meanWeights = solve(lower, new Float64Array(readings.length).fill(1));
  const precision = sum(meanWeights);
  const values = Float64Array.from(readings, ({ value }) => value);
  const mean = dot(meanWeights, values) / precision;
  const residuals = solve(
    lower,
    values.map((value) => value - mean),
  );
  const covariance = covarianceOf(model);
  const buffer = new Float64Array(readings.length);
  const covariancesWith = ({ x, y }: Site): Float64Array => {
    for (let i = 0; i < readings.length; i++) buffer[i] = covariance(x - readings[i].x, y - readings[i].y);
    return buffer;
  };
  return {
    value: (site) => mean + dot(covariancesWith(site), residuals),
    variance: (site) => {
      const covariances = covariancesWith(site);
      const shortfall = 1 - dot(meanWeights, covariances);
      const whitened = solveLower(lower, covariances);
      return model.nugget + model.sill - dot(whitened, whitened) + shortfall ** 2 / precision;
    },
  };
}
