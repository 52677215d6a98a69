import { drawGamma, gammaln, type Random } from "recount/numeric";
import { describe, type Sample } from "./estimators.ts";

// Each rung reaches a tail about 4.5 times rarer than the one before, so the last reaches one sample in 10⁸.
const RUNGS = 12;

/**
 * Importance sampling of gamma samples of scale 1. Shape estimates explode when the values nearly coincide, which is
 * rare, so every second sample is drawn at a larger shape. A sample's proportions are Dirichlet and independent of its
 * mean: the weight compares the Dirichlet densities, and the mean is drawn afresh at the true shape.
 */
export function weightedSampler(random: Random, shape: number, n: number): () => { sample: Sample; weight: number } {
  const logConstant = (alpha: number): number => gammaln(n * alpha) - n * gammaln(alpha) - n * alpha * Math.log(n);
  const rungs = Array.from({ length: RUNGS }, (_, rung) => {
    const alpha = shape * Math.exp((3 * (rung + 1)) / (n - 1));
    return { alpha, logRatio: logConstant(alpha) - logConstant(shape) };
  });
  const values = new Float64Array(n);
  return () => {
    const drawnAt = rungs[Math.floor(2 * RUNGS * random())]?.alpha ?? shape;
    for (let i = 0; i < n; i++) values[i] = drawGamma(random, drawnAt);
    const sample = describe(values);
    sample.mean = drawGamma(random, n * shape) / n;
    let mixture = 0;
    for (const { alpha, logRatio } of rungs) mixture += Math.exp(logRatio - n * (alpha - shape) * sample.logGap);
    return { sample, weight: 2 / (1 + mixture / RUNGS) };
  };
}
