import { gammaln } from "recount/numeric";
import { LEVEL } from "../common/rates.ts";

/** The Kolmogorov–Smirnov distance between two sorted samples of one size, times that size. */
export function largestLead(first: Float64Array, second: Float64Array): number {
  let [i, j, lead] = [0, 0, 0];
  while (i < first.length && j < second.length) {
    if (first[i] < second[j]) i++;
    else j++;
    lead = Math.max(lead, Math.abs(i - j));
  }
  return lead;
}

/** The exact p-value of each lead from 0 to `size`, by the reflection principle. */
export function leadPValues(size: number): number[] {
  const paths = (shift: number): number =>
    Math.exp(2 * gammaln(size + 1) - gammaln(size + 1 - shift) - gammaln(size + 1 + shift));
  return Array.from({ length: size + 1 }, (_, lead) => {
    if (lead === 0) return 1;
    let total = 0;
    for (let i = 1; i * lead <= size; i++) total += (i % 2 === 1 ? 2 : -2) * paths(i * lead);
    return total;
  });
}

/** Whether several p-values reject together by Bonferroni's rule, Benjamini and Hochberg's, and Benjamini and Yekutieli's. */
export function rejectsTogether(pValues: number[]): Record<"Bonferroni" | "BH" | "BY", boolean> {
  const sorted = pValues.toSorted((a, b) => a - b);
  const k = sorted.length;
  const harmonic = sorted.reduce((total, _, i) => total + 1 / (i + 1), 0);
  const stepsUp = (level: number): boolean => sorted.some((p, i) => p <= (level * (i + 1)) / k);
  return { Bonferroni: sorted[0] <= LEVEL / k, BH: stepsUp(LEVEL), BY: stepsUp(LEVEL / harmonic) };
}
