import { drawBinomial, drawNormal, type Random } from "recount/numeric";
import { estimateMoments, NO_FACTOR, type Weights } from "./moments.ts";

/** The median of a plain average over many replicates, and its 1% and 99% quantiles. */
export interface Spread {
  value: number;
  range: [number, number];
}

const AVERAGES = 2000;
/** How many replicates of an average are expected to be extreme. */
const EXTREMES = 50;

/**
 * How an average of `replicates` plain draws varies when it has no variance. The draws come sorted, most extreme
 * first. Each simulated average resamples its few extreme draws by weight, and takes the sum of the rest as normal.
 */
export function spreadOfAverage(
  random: Random,
  { weights, squares }: Weights,
  replicates: number,
): (values: Float64Array) => Spread {
  const cumulative = weights.slice();
  for (let i = 1; i < cumulative.length; i++) cumulative[i] += cumulative[i - 1];
  const total = cumulative[cumulative.length - 1];
  const last = firstAbove(cumulative, (total * EXTREMES) / replicates);
  const tail = cumulative.subarray(0, last + 1);
  const rest = { weights: weights.subarray(last + 1), squares: squares.subarray(last + 1) };
  const averages = Array.from({ length: AVERAGES }, () => {
    const extremes: number[] = [];
    for (let left = drawBinomial(random, replicates, tail[last] / total); left > 0; left--)
      extremes.push(firstAbove(tail, random() * tail[last]));
    return { extremes, noise: drawNormal(random) };
  });
  return (values) => {
    const { value, sd } = estimateMoments(values.subarray(last + 1), rest, NO_FACTOR, 0).mean;
    const drawn = new Float64Array(AVERAGES);
    averages.forEach(({ extremes, noise }, average) => {
      const others = replicates - extremes.length;
      let sum = others * value + Math.sqrt(others) * sd * noise;
      for (const i of extremes) sum += values[i];
      drawn[average] = sum / replicates;
    });
    drawn.sort();
    // Extreme draws magnify rounding errors, so further digits would differ between processors.
    const at = (share: number): number => Number(drawn[Math.round(share * (AVERAGES - 1))].toPrecision(5));
    return { value: at(0.5), range: [at(0.01), at(0.99)] };
  };
}

function firstAbove(sorted: Float64Array, bound: number): number {
  let low = 0;
  let high = sorted.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] > bound) high = middle;
    else low = middle + 1;
  }
  return low;
}
