import { drawGamma, gammaln, type Random } from "recount/numeric";
import { describe, type Sample } from "./estimators.ts";
import type { Weights } from "./moments.ts";

/** Shapes at which samples are drawn, in turn. They cover the shapes from 1 to 7 that are studied. */
const BODY = [1, 1, 1, 1, 1, 1, 1, 1.7, 1.7, 3, 3, 3, 3, 5, 7, 7];
// Each further rung reaches a tail about 10 times rarer than the one before, so the last reaches one sample in 10⁸.
const RUNGS = 8;

export interface Pool {
  /** Each is scaled to a mean of 1. */
  samples: Sample[];
  /** The weights under which they are a sample for this shape. */
  weightsAt(shape: number): Weights;
}

/**
 * Importance sampling of gamma samples, with one pool for every shape. Shape estimates explode when the values nearly
 * coincide, which is rare, so a third of the samples are drawn at larger shapes. A sample's proportions are Dirichlet
 * and independent of its mean, so a weight need only compare Dirichlet densities.
 */
export function drawPool(random: Random, n: number, size: number, isSorted: boolean): Pool {
  const top = Math.max(...BODY);
  const turns = [...BODY, ...Array.from({ length: RUNGS }, (_, rung) => top * Math.exp((4.6 * (rung + 1)) / (n - 1)))];
  const values = new Float64Array(n);
  const samples: Sample[] = [];
  while (samples.length < size) {
    const shape = turns[samples.length % turns.length];
    for (let i = 0; i < n; i++) values[i] = drawGamma(random, shape);
    const sample = describe(values);
    sample.mean = 1;
    samples.push(sample);
  }
  if (isSorted) samples.sort((a, b) => a.logGap - b.logGap);
  const logGaps = new Float64Array(samples.map(({ logGap }) => logGap));

  /** Adds a multiple of each sample's density at a shape, less a factor that all shapes share. */
  const addDensity = (totals: Float64Array, shape: number, multiple: number): Float64Array => {
    const logConstant = gammaln(n * shape) - n * gammaln(shape) - n * shape * Math.log(n);
    for (let i = 0; i < size; i++) totals[i] += multiple * Math.exp(logConstant - n * shape * logGaps[i]);
    return totals;
  };
  const mixture = new Float64Array(size);
  for (const shape of new Set(turns)) addDensity(mixture, shape, turns.filter((turn) => turn === shape).length);
  return {
    samples,
    weightsAt: (shape) => {
      const weights = addDensity(new Float64Array(size), shape, turns.length);
      const squares = new Float64Array(size);
      for (let i = 0; i < size; i++) {
        weights[i] /= mixture[i];
        squares[i] = weights[i] * weights[i];
      }
      return { weights, squares };
    },
  };
}
