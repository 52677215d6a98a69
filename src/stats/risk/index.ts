export { posteriorMedian, posteriorQuantiles } from "../posterior/quantiles.ts";
export { type Cells, logRatio, type Measure } from "../ratio.ts";
