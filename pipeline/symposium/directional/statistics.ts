import { besselI, concentration, joined, type Resultant } from "./von-mises.ts";

export const TESTS = {
  proposed: "Proposed",
  score: "Score",
  ratio: "Likelihood ratio",
  printedRatio: "Likelihood ratio, as printed",
};

export type Test = keyof typeof TESTS;

/** Four statistics for equal mean directions, each to be compared with χ²(1). */
export function statistics(first: Resultant, second: Resultant): Record<Test, number> {
  const { n, cos, sin } = joined(first, second);
  const pooled = Math.sqrt(cos ** 2 + sin ** 2);
  const meanLength = pooled / n;
  const kappa = concentration(meanLength);
  const slope = 1 - meanLength ** 2 - meanLength / kappa;

  let [proposed, score, separate] = [0, 0, 0];
  for (const group of [first, second]) {
    const along = (group.cos * cos + group.sin * sin) / pooled;
    const across2 = ((group.sin * cos - group.cos * sin) / pooled) ** 2;
    proposed += (slope * kappa ** 2 * group.n * across2) / (slope * kappa * group.n * along - across2);
    score += (kappa * across2) / (meanLength * group.n);
    separate += Math.sqrt(along ** 2 + across2);
  }
  const kappaApart = concentration(separate / n);
  const gain = kappaApart * separate - kappa * pooled;
  const cost = Math.log(besselI(0, kappaApart) / besselI(0, kappa));
  return { proposed, score, ratio: 2 * (gain - n * cost), printedRatio: 2 * (gain - cost) };
}
