export { type Estimate, estimate, estimator } from "./estimate.ts";
export { forestPlot } from "./forest.ts";
export type { StratumFit } from "./homogeneity.ts";
export type { PooledRatio } from "./mantel-haenszel.ts";
export type { EstimateMethod, EstimateOptions } from "./options.ts";
export { type ChiSquaredTest, type CountStrata, type RateStrata, type StrataOptions, strata } from "./strata.ts";
export type { CountTable, RateTable, StudyTable } from "./table.ts";
export { formatInterval, formatP, MEASURE_NAMES } from "./wording.ts";
