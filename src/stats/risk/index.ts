export { posteriorMedian, posteriorQuantiles } from "../posterior/quantiles.ts";
export { type Cells, logRatio, type Measure } from "../ratio.ts";
export { type Advice, advise, type Optimum } from "./advise.ts";
export { pointRisk, type RiskRow, riskCurve } from "./curve.ts";
export type { Design, MultinomialDesign, RateDesign, TwoArmDesign } from "./design.ts";
export { coverage, expectation, gridPoints } from "./expectation.ts";
export { riskAlt, riskPlot } from "./plot.ts";
export type { Setting } from "./setting.ts";
export type { PointRisk } from "./tally.ts";
