import { gammaln } from "recount/numeric";
import { LEVEL } from "../common/rates.ts";

/**
 * A function for the exact p-value of the Kolmogorov–Smirnov test on two samples of one size, which lie mostly within
 * `reach` of zero. A p-value above the level is given as 1, and one that every rule rejects as 0.
 *
 * Sorting would be most of the simulation's work. So it counts the values into bins, and sorts only if the order within
 * a bin could change the answer.
 */
export function twoSampleTest(
  size: number,
  reach: number,
  tests: number,
): (a: Float64Array, b: Float64Array) => number {
  const strictest = LEVEL / tests / harmonic(tests);
  const pValues = leadPValues(size).map((p) => (p > LEVEL ? 1 : p <= strictest ? 0 : p));
  const bins = size;
  const scale = bins / (2 * reach);
  const [ups, downs] = [new Int32Array(bins), new Int32Array(bins)];
  return (first, second) => {
    for (let i = 0; i < size; i++) {
      ups[Math.min(Math.max(((first[i] + reach) * scale) | 0, 0), bins - 1)]++;
      downs[Math.min(Math.max(((second[i] + reach) * scale) | 0, 0), bins - 1)]++;
    }
    let lead = 0;
    let atEdges = 0;
    let possible = 0;
    for (let bin = 0; bin < bins; bin++) {
      possible = Math.max(possible, lead + ups[bin], downs[bin] - lead);
      lead += ups[bin] - downs[bin];
      atEdges = Math.max(atEdges, lead, 0 - lead);
      ups[bin] = 0;
      downs[bin] = 0;
    }
    return pValues[pValues[possible] === pValues[atEdges] ? atEdges : largestLead(first.sort(), second.sort())];
  };
}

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
  const k = pValues.length;
  // No rule rejects a larger p-value.
  const sorted = pValues.filter((p) => p <= LEVEL).sort((a, b) => a - b);
  const stepsUp = (level: number): boolean => sorted.some((p, i) => p <= (level * (i + 1)) / k);
  return { Bonferroni: sorted[0] <= LEVEL / k, BH: stepsUp(LEVEL), BY: stepsUp(LEVEL / harmonic(k)) };
}

function harmonic(k: number): number {
  let total = 0;
  for (let i = 1; i <= k; i++) total += 1 / i;
  return total;
}
