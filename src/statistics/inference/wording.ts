import type { Measure } from "../ratio.ts";
import type { Estimate } from "./estimate.ts";
import { type EstimateOptions, withDefaults } from "./options.ts";

type Interval = Pick<Estimate, "estimate" | "lower" | "upper">;

export const MEASURE_NAMES: Record<Measure, string> = {
  or: "Odds ratio",
  rr: "Relative risk",
  mr: "Marginal ratio",
  irr: "Rate ratio",
};

/** The method and its constant in words. */
export function describeMethod(options: EstimateOptions & { measure: Measure }): string {
  const { measure, method, c, to, totals, level } = withDefaults(options);
  const percent = formatPercent(level);
  const where = to === "only0" ? "tables with an empty cell" : "every table";
  switch (method) {
    case "amended":
      return `Amended with c = ${c} in ${where}${measure === "rr" ? ` (totals ${totals})` : ""}; ${percent} Wald limits`;
    case "bayes":
      return `Posterior median with prior c = ${c} in ${where}; ${percent} credible limits`;
    case "exact":
      return `Conditional maximum likelihood, no constant; ${percent} exact limits`;
    case "midp":
      if (measure === "rr") return `Sample ratio, no constant; ${percent} limits from each risk's mid-p limits (MOVER)`;
      if (measure === "mr") return `Sample ratio, no constant; ${percent} melded mid-p limits`;
      return `Median-unbiased estimate, no constant; ${percent} mid-p limits`;
  }
}

/** A ratio and its limits as text, with enough digits to tell them apart; a dash stands for no value. */
export function formatInterval({ estimate, lower, upper }: Interval): [estimate: string, lower: string, upper: string] {
  const width = Math.log((upper ?? NaN) / (lower ?? NaN));
  const digits = width < 0.1 ? Math.min(15, 2 + Math.ceil(-Math.log10(width))) : 3;
  return [formatNumber(estimate, digits), formatNumber(lower, digits), formatNumber(upper, digits)];
}

/** A p-value as text. One that has underflowed is written from its logarithm, or else as a bound. */
export function formatP(p: number | undefined, log10P?: number): string {
  if (p === undefined || !(p < 1e-300)) return formatNumber(p ?? null, 3);
  if (log10P === undefined) return "<1e-300";
  // From 9.95 the digits round up to the next power.
  const exponent = Math.floor(log10P - Math.log10(0.995));
  return `${Math.exp((log10P - exponent) * Math.LN10).toFixed(1)}e${exponent}`;
}

export function formatNumber(value: number | null, digits: number): string {
  if (value === null || Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "Inf" : "-Inf";
  if (value === 0) return "0";
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e7) return value.toExponential(digits - 1);
  const text = value.toPrecision(digits);
  return text.includes("e") ? value.toFixed(0) : text;
}

export function formatPercent(level: number): string {
  return `${Number((100 * level).toPrecision(12))}%`;
}
