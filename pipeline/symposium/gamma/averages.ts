import { drawBinomial, drawNormal, type Random } from "recount/numeric";
import { quantile } from "../../common/lists.ts";

/** A mean, its standard error, and the standard deviation of one plain replicate. */
export interface Moments {
  value: number;
  se: number;
  sd: number;
}

/** The median of a plain average over many replicates, and its 1% and 99% quantiles. */
export interface Spread {
  value: number;
  range: [number, number];
}

const AVERAGES = 2000;
/** How many replicates of an average are expected to be extreme. */
const EXTREMES = 50;

export function weightedMoments(values: Float64Array, weights: Float64Array): Moments {
  let [total, weighted, variance, error] = [0, 0, 0, 0];
  for (let i = 0; i < values.length; i++) {
    total += weights[i];
    weighted += weights[i] * values[i];
  }
  const value = weighted / total;
  for (let i = 0; i < values.length; i++) {
    const square = weights[i] * (values[i] - value) ** 2;
    variance += square;
    error += weights[i] * square;
  }
  return { value, se: Math.sqrt(error) / total, sd: Math.sqrt(variance / total) };
}

/**
 * How an average of `replicates` plain draws varies when it has no variance. The draws come sorted, most extreme
 * first. Each simulated average resamples its few extreme draws by weight, and takes the sum of the rest as normal.
 */
export function spreadOfAverage(
  random: Random,
  weights: Float64Array,
  replicates: number,
): (values: Float64Array) => Spread {
  let total = 0;
  const cumulative = weights.map((weight) => {
    total += weight;
    return total;
  });
  const last = firstAbove(cumulative, (total * EXTREMES) / replicates);
  const averages = Array.from({ length: AVERAGES }, () => ({
    extremes: Array.from({ length: drawBinomial(random, replicates, cumulative[last] / total) }, () =>
      firstAbove(cumulative, random() * cumulative[last]),
    ),
    noise: drawNormal(random),
  }));
  return (values) => {
    const { value, sd } = weightedMoments(values.subarray(last + 1), weights.subarray(last + 1));
    const drawn = averages.map(({ extremes, noise }) => {
      const others = replicates - extremes.length;
      return extremes.reduce((sum, i) => sum + values[i], others * value + Math.sqrt(others) * sd * noise) / replicates;
    });
    // Extreme draws magnify rounding errors, so further digits would differ between processors.
    const at = (share: number): number => Number(quantile(drawn, share).toPrecision(5));
    return { value: at(0.5), range: [at(0.01), at(0.99)] };
  };
}

function firstAbove(sorted: Float64Array, bound: number): number {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] > bound) high = middle;
    else low = middle + 1;
  }
  return low;
}
