import type { Verdict } from "recount";

export const MEASURE_NAMES = { or: "Odds ratio", rr: "Relative risk", mr: "Marginal ratio", irr: "Poisson ratio" };

export function percent(share: number, digits: number = 0): string {
  return `${(100 * share).toFixed(digits)}%`;
}

export function inWords(verdict: Verdict): string {
  return verdict.replace("-", " ");
}
