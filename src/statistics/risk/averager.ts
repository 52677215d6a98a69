import type { Cells } from "../ratio.ts";
import { type Arm, type Arms, armOutcomes } from "./arms.ts";
import { dotRows, type Matrix, matrix } from "./matrix.ts";
import { type Simplex, STEPS } from "./simplex.ts";

/** Takes the exact mean of any function of the outcome, at every grid point. */
export interface Averager {
  outcomes: Cells[];
  /** `values` holds the function at each outcome; `means` receives its mean at each point. */
  average(values: Float64Array, means: Float64Array): void;
}

const LARGEST_MULTINOMIAL = 100;
const MOST_OUTCOMES = 2_000_000;

/** W₁ · values · W₂ᵀ, with W the matrices of probabilities. */
export function armAverager(arms: Arms): Averager {
  if (arms[0].counts.length * arms[1].counts.length > MOST_OUTCOMES) {
    throw new RangeError(`The design has more than ${MOST_OUTCOMES} outcomes to sum over. Give smaller sizes.`);
  }
  const [first, second] = arms.map(probabilities);
  return {
    outcomes: armOutcomes(arms),
    average: (values, means) => dotRows(first, dotRows(second, matrix(first.columns, second.columns, values)), means),
  };
}

function probabilities({ distributions, counts }: Arm): Matrix {
  const weights = matrix(distributions.length, counts.length);
  for (const [row, { first, mass }] of distributions.entries()) {
    weights.values.set(mass, row * counts.length + first - counts[0]);
  }
  return weights;
}

/**
 * Three nested binomials: the diagonal's total, then the split of each diagonal. With both splits raised to degree n
 * the mean is a Bernstein polynomial in three independent shares, so it is evaluated one share at a time.
 */
export function multinomialAverager(n: number, { blocks }: Simplex): Averager {
  if (n > LARGEST_MULTINOMIAL) {
    throw new RangeError(`A sum over all tables of ${n} is too long. Give a size of at most ${LARGEST_MULTINOMIAL}.`);
  }
  const size = n + 1;
  const outcomes: Cells[] = [];
  for (let total = 0; total <= n; total++) {
    for (let a = 0; a <= total; a++) {
      for (let b = 0; b <= n - total; b++) outcomes.push({ a, b, c: n - total - b, d: total - a });
    }
  }
  const raise = degreeRaisers(n);
  const splits = blocks.map(({ diagonal, rows, columns }) => ({
    ofA: bernstein(n, 1, rows, diagonal),
    ofB: bernstein(n, 1, columns, STEPS - diagonal),
  }));
  const ofTotal = bernstein(n, blocks[0].diagonal, blocks.length, STEPS);
  const raised = matrix(size * size, size);
  const byBlock = new Float64Array(blocks.length * size * size);
  const scratch = new Float64Array(Math.max(size, STEPS) * size);

  function average(values: Float64Array, means: Float64Array): void {
    for (let total = 0, start = 0; total <= n; total++) {
      const slice = matrix(total + 1, size - total, values.subarray(start));
      const square = dotRows(raise[total], dotRows(raise[n - total], slice, scratch), byBlock).values;
      for (let i = 0; i < size * size; i++) raised.values[i * size + total] = square[i];
      start += slice.rows * slice.columns;
    }
    dotRows(ofTotal, raised, byBlock);
    for (let block = 0, start = 0; block < splits.length; block++) {
      const { ofA, ofB } = splits[block];
      const square = matrix(size, size, byBlock.subarray(block * size * size));
      dotRows(ofA, dotRows(ofB, square, scratch), means.subarray(start));
      start += ofA.rows * ofB.rows;
    }
  }
  return { outcomes, average };
}

/** Binomial probabilities of 0 to n, with a row for each of the shares first / whole, (first + 1) / whole, …. */
function bernstein(n: number, first: number, rows: number, whole: number): Matrix {
  const basis = matrix(rows, n + 1);
  for (let row = 0, i = 0; row < rows; row++) {
    const odds = (first + row) / (whole - first - row);
    let mass = Math.exp(-n * Math.log1p(odds));
    for (let count = 0; count <= n; count++) {
      basis.values[i++] = mass;
      mass *= (odds * (n - count)) / (count + 1);
    }
  }
  return basis;
}

/** For each degree m, the hypergeometric matrix that rewrites Bernstein coefficients of degree m in degree n. */
function degreeRaisers(n: number): Matrix[] {
  const choose = [[1]];
  for (let m = 1; m <= n; m++) choose.push([0, ...choose[m - 1]].map((left, k) => left + (choose[m - 1][k] ?? 0)));
  return choose.map((_, m) => {
    const raiser = matrix(n + 1, m + 1);
    for (let k = 0; k <= m; k++) {
      for (let added = 0; added <= n - m; added++) {
        raiser.values[(k + added) * (m + 1) + k] = (choose[m][k] * choose[n - m][added]) / choose[n][k + added];
      }
    }
    return raiser;
  });
}
