import type { Measure } from "../ratio.ts";
import { LogCount } from "./log-count.ts";
import { range } from "./range.ts";
import { type Simplex, STEPS, trueLogRatios } from "./simplex.ts";
import type { Engine, RiskTotals } from "./totals.ts";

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

/** The chance that everyone falls in cells that hold some number of parts, and the estimator's moments if they do. */
interface Conditional {
  chance: number;
  estimator: Estimator | undefined;
}

const ALL_CELLS = 0b1111;
const NEGLIGIBLE = 1e-18;

/** The amended odds ratio or marginal ratio of one multinomial sample, at a cost that does not grow with n. */
export function amendedMultinomial(measure: Measure, n: number, grid: Simplex, onlyEmpty: boolean): Engine {
  const truths = trueLogRatios(measure, grid);
  const EstimatorClass = measure === "or" ? OddsRatio : MarginalRatio;
  if (!onlyEmpty) return (constant, totals) => addPoints(totals, new EstimatorClass(n, constant, STEPS), grid, truths);

  // Given that some cells are empty the rest are multinomial again, so inclusion and exclusion over sets of cells gives
  // the tables with an empty cell. The full tables are all tables less those, and do not depend on the constant.
  const conditionals = (constant: number): Conditional[] =>
    range(0, STEPS).map((whole) => {
      const chance = Math.exp(n * Math.log(whole / STEPS));
      return { chance, estimator: chance > NEGLIGIBLE ? new EstimatorClass(n, constant, whole) : undefined };
    });
  const errors = { bias: new Float64Array(truths.length), squared: new Float64Array(truths.length) };
  const unamended = conditionals(0);
  for (let empty = 0; empty < ALL_CELLS; empty++) addEmptySet(errors, grid, truths, unamended, empty, -1);
  return (constant, totals) => {
    const total = { bias: errors.bias.slice(), squared: errors.squared.slice() };
    const amended = conditionals(constant);
    for (let empty = 1; empty < ALL_CELLS; empty++) addEmptySet(total, grid, truths, amended, empty, 1);
    for (let i = 0; i < truths.length; i++) totals.add(total.bias[i], total.squared[i], grid.copies[i]);
  };
}

function addPoints(
  totals: RiskTotals,
  estimator: Estimator,
  { a, b, c, d, copies }: Simplex,
  truths: Float64Array,
): void {
  for (let i = 0; i < truths.length; i++) {
    const bias = estimator.mean(a[i], b[i], c[i], d[i]) - truths[i];
    totals.add(bias, bias * bias + estimator.variance(a[i], b[i], c[i], d[i]), copies[i]);
  }
}

/** Adds the term for one set of empty cells, which `empty` holds as bits. */
function addEmptySet(
  errors: Errors,
  grid: Simplex,
  truths: Float64Array,
  conditionals: Conditional[],
  empty: number,
  sign: number,
): void {
  const keepA = ~empty & 1;
  const keepB = (~empty >> 1) & 1;
  const keepC = (~empty >> 2) & 1;
  const keepD = (~empty >> 3) & 1;
  const signOfSet = keepA ^ keepB ^ keepC ^ keepD ? sign : -sign;
  for (let i = 0; i < truths.length; i++) {
    const a = keepA * grid.a[i];
    const b = keepB * grid.b[i];
    const c = keepC * grid.c[i];
    const d = keepD * grid.d[i];
    const { chance, estimator } = conditionals[a + b + c + d];
    if (estimator === undefined) continue;
    const bias = estimator.mean(a, b, c, d) - truths[i];
    errors.bias[i] += signOfSet * chance * bias;
    errors.squared[i] += signOfSet * chance * (bias * bias + estimator.variance(a, b, c, d));
  }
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
