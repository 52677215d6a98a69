import { logRatio, type Measure } from "../ratio.ts";
import { LogCount } from "./log-count.ts";
import { atPoints, type Simplex, STEPS } from "./simplex.ts";
import type { Engine } from "./tally.ts";

/** An estimator's mean and variance where the cells have these parts of the probability. Some may have none. */
interface Estimator {
  mean(a: number, b: number, c: number, d: number): number;
  variance(a: number, b: number, c: number, d: number): number;
}

/** Sums of the error, and of its square, at each grid point. */
interface Errors {
  bias: Float64Array;
  squared: Float64Array;
}

/** The amended odds ratio or marginal ratio of one multinomial sample, at a cost that does not grow with n. */
export function amendedMultinomial(measure: Measure, n: number, grid: Simplex, onlyEmpty: boolean): Engine {
  const { a, b, c, d, copies } = grid;
  const truths = atPoints(grid, (point) => logRatio(measure, point));
  const Kind = measure === "or" ? OddsRatio : MarginalRatio;

  if (!onlyEmpty) {
    return (constant, tally) => {
      const estimator = new Kind(n, constant, STEPS);
      for (let i = 0; i < truths.length; i++) {
        const bias = estimator.mean(a[i], b[i], c[i], d[i]) - truths[i];
        tally.add(bias, bias * bias + estimator.variance(a[i], b[i], c[i], d[i]), copies[i]);
      }
    };
  }

  /** Given that a set of cells is empty the rest are multinomial again, so inclusion and exclusion over sets applies. */
  const chances = Array.from({ length: STEPS + 1 }, (_, whole) => Math.exp(n * Math.log(whole / STEPS)));
  function addEmptySets(errors: Errors, constant: number, sign: number, withEmptySet: boolean): void {
    const estimators = chances.map((chance, whole) => (chance > 1e-18 ? new Kind(n, constant, whole) : undefined));
    for (let set = withEmptySet ? 0 : 1; set < 15; set++) {
      const [keepA, keepB, keepC, keepD] = [1, 2, 4, 8].map((cell) => (set & cell ? 0 : 1));
      const signOfSet = (keepA + keepB + keepC + keepD) % 2 === 1 ? sign : -sign;
      for (let i = 0; i < truths.length; i++) {
        const [pa, pb, pc, pd] = [keepA * a[i], keepB * b[i], keepC * c[i], keepD * d[i]];
        const estimator = estimators[pa + pb + pc + pd];
        if (estimator === undefined) continue;
        const weight = signOfSet * chances[pa + pb + pc + pd];
        const bias = estimator.mean(pa, pb, pc, pd) - truths[i];
        errors.bias[i] += weight * bias;
        errors.squared[i] += weight * (bias * bias + estimator.variance(pa, pb, pc, pd));
      }
    }
  }
  const full = { bias: new Float64Array(truths.length), squared: new Float64Array(truths.length) };
  addEmptySets(full, 0, -1, true);
  return (constant, tally) => {
    const errors = { bias: full.bias.slice(), squared: full.squared.slice() };
    addEmptySets(errors, constant, 1, false);
    for (let i = 0; i < truths.length; i++) tally.add(errors.bias[i], errors.squared[i], copies[i]);
  };
}

class OddsRatio implements Estimator {
  private readonly cell: LogCount;
  /** The covariance of two cells' terms, at one · STEPS + two. */
  private readonly pairs = new Float64Array((STEPS + 1) * STEPS);

  constructor(n: number, constant: number, whole: number) {
    this.cell = new LogCount(n, constant, whole);
    for (let one = 1; one < whole; one++) {
      for (let two = 1; two <= Math.min(one, whole - one); two++) {
        this.pairs[one * STEPS + two] = this.cell.covariance(one, two, 0);
        this.pairs[two * STEPS + one] = this.pairs[one * STEPS + two];
      }
    }
  }

  mean(a: number, b: number, c: number, d: number): number {
    const { mean } = this.cell;
    return mean[a] + mean[d] - mean[b] - mean[c];
  }

  variance(a: number, b: number, c: number, d: number): number {
    const { pairs } = this;
    const { variance } = this.cell;
    const alike = pairs[a * STEPS + d] + pairs[b * STEPS + c];
    const opposed = pairs[a * STEPS + b] + pairs[a * STEPS + c] + pairs[d * STEPS + b] + pairs[d * STEPS + c];
    return variance[a] + variance[b] + variance[c] + variance[d] + 2 * (alike - opposed);
  }
}

class MarginalRatio implements Estimator {
  private readonly margin: LogCount;

  constructor(n: number, constant: number, whole: number) {
    this.margin = new LogCount(n, 2 * constant, whole);
  }

  mean(a: number, b: number, c: number): number {
    return this.margin.mean[a + b] - this.margin.mean[a + c];
  }

  variance(a: number, b: number, c: number): number {
    const { margin } = this;
    return margin.variance[a + b] + margin.variance[a + c] - 2 * margin.covariance(a + b, a + c, a);
  }
}
