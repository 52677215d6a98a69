import { formatNumber, MEASURE_NAMES } from "../inference/wording.ts";
import type { Advice, Optimum } from "./advise.ts";
import type { Design } from "./design.ts";
import type { Setting } from "./setting.ts";

/** The estimator, and the design with its grid, in a sentence each. */
export function describeSetting({ measure, design, method, to }: Setting): [estimator: string, design: string] {
  const tables = to === "only0" ? "tables with an empty cell" : "every table";
  const estimator = method === "bayes" ? "the posterior median with prior c" : `c added to ${tables}`;
  return [`${MEASURE_NAMES[measure]} on the log scale, with ${estimator}.`, describeDesign(design)];
}

function describeDesign(design: Design): string {
  if ("n" in design) return `One sample of ${design.n}, averaged over all cell probabilities in whole hundredths.`;
  if ("n1" in design) {
    const [low, high] = design.risks ?? [0.01, 0.99];
    return `Arms of ${design.n1} and ${design.n2}, averaged over risks from ${low} to ${high}.`;
  }
  return `Two Poisson counts, averaged over expected counts from 0.1 up to ${design.maxRate1} and ${design.maxRate2}.`;
}

/** The best constant by each criterion, and what 0.5 costs. */
export function describeOptima({ best, half }: Advice): [bias: string, rmse: string] {
  return [
    describeOptimum("|bias|", best.bias, best.bias.meanAbsBias, half.meanAbsBias),
    describeOptimum("RMSE", best.rmse, best.rmse.meanRmse, half.meanRmse),
  ];
}

function describeOptimum(name: string, { c, kind, excessAtHalf }: Optimum, least: number, atHalf: number): string {
  if (kind === "flat") return `Mean ${name} is ${formatRisk(least)} whatever the constant.`;
  if (c === 0.5) return `Least mean ${name} is ${formatRisk(least)} at c = 0.5.`;
  const edge = kind === "edge" ? ", the edge of the search, where it is still falling" : "";
  const cost = `c = 0.5 gives ${formatRisk(atHalf)}, ${describeExcess(excessAtHalf)}`;
  return `Least mean ${name} is ${formatRisk(least)} at c = ${formatConstant(c)}${edge}; ${cost}.`;
}

/** A best constant to three digits, or to all five where three would pass it off as 0.5. */
export function formatConstant(c: number): string {
  const rounded = Number(c.toPrecision(3));
  return String(rounded === 0.5 ? c : rounded);
}

function describeExcess(excess: number): string {
  if (excess < 0.001) return "under 0.1% more";
  if (excess >= 9) return `${formatNumber(1 + excess, 3)} times as much`;
  return `${(100 * excess).toFixed(excess < 0.0995 ? 1 : 0)}% more`;
}

/** Anything below this is rounding error. */
const NOISE = 1e-13;

export function formatRisk(value: number): string {
  return formatNumber(value < NOISE ? 0 : value, 4);
}
