import type { Random } from "recount/numeric";
import { type Rows, zeros } from "../common/linear.ts";
import { drawSample } from "../common/shuffle.ts";

/** Categorical data. The categories of all the variables are numbered in one series. */
export interface Answers {
  /** For each case, its category in each variable. */
  cases: Int32Array[];
  /** The first category of each variable, and then the number of categories. */
  starts: number[];
}

/** A latent class model: the size of each class, and its log probability of each category. */
export interface Classes {
  sizes: number[];
  logChances: Rows;
}

/** The expected number of cases in each class, and in each class and category. */
export interface Counts {
  cases: Float64Array;
  categories: Rows;
}

export type Expectation = Counts & { logLikelihood: number; likeliest: number[] };

/** A rise in the objective that counts as none. A likelihood ratio this small decides nothing. */
export const TOLERANCE = 0.01;
export const MOST_ROUNDS = 2000;

export function encode(rows: number[][]): Answers {
  const levels = rows[0].map((_, variable) => [...new Set(rows.map((row) => row[variable]))].sort((a, b) => a - b));
  const starts = [0];
  for (const values of levels) starts.push(starts[starts.length - 1] + values.length);
  return { cases: rows.map((row) => Int32Array.from(row, (value, d) => starts[d] + levels[d].indexOf(value))), starts };
}

/** The E step, with the log-likelihood (the abstract's equation 7) and each case's likeliest class. */
export function expect({ cases }: Answers, { sizes, logChances }: Classes): Expectation {
  const categories = zeros(sizes.length, logChances[0].length);
  const result: Expectation = { cases: new Float64Array(sizes.length), categories, logLikelihood: 0, likeliest: [] };
  const logSizes = Float64Array.from(sizes, Math.log);
  const shares = new Float64Array(sizes.length);
  for (const given of cases) addCase(result, given, logSizes, logChances, shares);
  return result;
}

/** `shares` is room to work in. */
function addCase(
  totals: Expectation,
  given: Int32Array,
  logSizes: Float64Array,
  logChances: Rows,
  shares: Float64Array,
): void {
  let best = 0;
  for (let k = 0; k < shares.length; k++) {
    const row = logChances[k];
    let log = logSizes[k];
    for (let d = 0; d < given.length; d++) log += row[given[d]];
    shares[k] = log;
    if (log > shares[best]) best = k;
  }
  const top = shares[best];
  let total = 0;
  for (let k = 0; k < shares.length; k++) {
    shares[k] = k === best ? 1 : Math.exp(shares[k] - top);
    total += shares[k];
  }
  totals.logLikelihood += top + Math.log(total);
  totals.likeliest.push(best);
  for (let k = 0; k < shares.length; k++) {
    const share = shares[k] / total;
    const row = totals.categories[k];
    totals.cases[k] += share;
    for (let d = 0; d < given.length; d++) row[given[d]] += share;
  }
}

/** Plain latent class analysis: EM runs for a few rounds from each random start, and to its end from the best. */
export function fitClasses(random: Random, answers: Answers, classes: number, starts: number): Expectation {
  const trials = Array.from({ length: starts }, () => climb(answers, randomCounts(random, answers, classes), 10));
  const best = trials.reduce((best, next) => (next.logLikelihood > best.logLikelihood + TOLERANCE ? next : best));
  return climb(answers, best, MOST_ROUNDS);
}

function climb(answers: Answers, start: Counts, rounds: number): Expectation {
  let current = expect(answers, likeliestClasses(start));
  for (let round = 1; round < rounds; round++) {
    const before = current.logLikelihood;
    current = expect(answers, likeliestClasses(current));
    if (current.logLikelihood - before < TOLERANCE) break;
  }
  return current;
}

export function sizesOf({ cases }: Counts): number[] {
  const total = cases.reduce((sum, count) => sum + count);
  return Array.from(cases, (count) => count / total);
}

function likeliestClasses(counts: Counts): Classes {
  const logChances = zeros(counts.cases.length, counts.categories[0].length);
  counts.categories.forEach((row, k) => {
    for (let c = 0; c < row.length; c++) logChances[k][c] = Math.log(row[c] / counts.cases[k]);
  });
  return { sizes: sizesOf(counts), logChances };
}

/** Each class is an even mixture of one random case and of all the cases. */
function randomCounts(random: Random, { cases, starts }: Answers, classes: number): Counts {
  const overall = new Float64Array(starts[starts.length - 1]);
  for (const categories of cases) for (const category of categories) overall[category] += 1 / cases.length;
  const categories = drawSample(random, cases, classes).map((seed) =>
    overall.map((share, category) => (share + Number(seed.includes(category))) / 2),
  );
  return { cases: new Float64Array(classes).fill(1), categories };
}
