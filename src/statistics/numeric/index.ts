// Each stdlib module costs milliseconds to load, so code under src/ imports the one file that it needs.
export { betainc } from "./betainc.ts";
export { chiSquaredTail, gammainc } from "./gammainc.ts";
export { gammaln } from "./gammaln.ts";
export { findMinimum } from "./minimum.ts";
export { normalCdf } from "./normal-cdf.ts";
export { normalQuantile } from "./normal-quantile.ts";
export { digamma, polygamma, trigamma } from "./polygamma.ts";
export { pow } from "./pow.ts";
export { findRoot } from "./root.ts";
export { sum } from "./sum.ts";
export {
  drawBinomial,
  drawChiSquared,
  drawExponential,
  drawGamma,
  drawLogGamma,
  drawNormal,
  type Random,
} from "./variates.ts";
