import { dot, type Rows, zeros } from "../common/linear.ts";
import { modifiedPca } from "./modified-pca.ts";

/** A change in the explained share that counts as none, as the share is printed to four decimals. */
const TOLERANCE = 1e-5;
const MOST_ROUNDS = 500;

/**
 * Ordered answers with a score for each category, refitted by alternating least squares as in PRINCIPALS. Every step
 * needs only the cross-tables of pairs of items, so its cost does not grow with the number of people.
 */
export class ScaledItems {
  readonly correlations: Rows;
  /** For each item, the scores of its categories in order, with mean 0 and variance 1 over the people. */
  scores: Float64Array[] = [];
  /** For each item, the share of the people in each category. */
  readonly #shares: Float64Array[];
  /** At [j][k]: for each category of item j, the share of the people who are in it and in each category of item k. */
  readonly #crossTables: Rows[][];

  /** Takes a row of answers for each person, and starts from the answers' own values. */
  constructor(answers: number[][]) {
    const levels = answers[0].map((_, item) => [...new Set(answers.map((row) => row[item]))].sort((a, b) => a - b));
    if (levels.some((values) => values.length < 2))
      throw new RangeError("An item has the same answer from everyone. Leave it out.");
    const codes = levels.map((values, item) => answers.map((row) => values.indexOf(row[item])));
    this.#crossTables = codes.map((first, j) =>
      codes.map((second, k) => {
        const table = zeros(levels[j].length, levels[k].length);
        for (let person = 0; person < answers.length; person++)
          table[first[person]][second[person]] += 1 / answers.length;
        return table;
      }),
    );
    this.#shares = levels.map((values, j) => Float64Array.from(values, (_, c) => this.#crossTables[j][j][c][c]));
    this.correlations = zeros(levels.length, levels.length);
    this.rescore(levels.map((values, j) => standardise(Float64Array.from(values), this.#shares[j])));
  }

  /** Alternates the components of the kept items with the ordered scores that leave least unexplained by them. */
  refit(kept: number[], rank: number): void {
    const p = this.scores.length;
    let before = -Infinity;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const { proportion, axes } = modifiedPca(this.correlations, kept, rank);
      if (proportion - before < TOLERANCE) return;
      before = proportion;
      // The residuals of all the items are the scored answers times this matrix.
      const residual = zeros(p, p);
      for (let j = 0; j < p; j++) residual[j][j] = 1;
      for (const { weights, loadings } of axes()) {
        kept.forEach((k, place) => {
          for (let j = 0; j < p; j++) residual[k][j] -= weights[place] * loadings[j];
        });
      }
      const scores = [...this.scores];
      for (let j = 0; j < p; j++) scores[j] = this.#bestScores(j, scores, residual);
      this.rescore(scores);
    }
    throw new RangeError(`The optimal scores did not settle in ${MOST_ROUNDS} rounds.`);
  }

  /** Counts a kept item's part in predicting the others too. Without that the share can fall, and need not settle. */
  #bestScores(j: number, scores: Float64Array[], residual: Rows): Float64Array {
    const shares = this.#shares[j];
    const target = new Float64Array(shares.length);
    for (let k = 0; k < scores.length; k++) {
      if (k === j) continue;
      const pull = -dot(residual[j], residual[k]);
      const table = this.#crossTables[j][k];
      for (let c = 0; c < target.length; c++) target[c] += (pull * dot(table[c], scores[k])) / shares[c];
    }
    const rising = monotone(target, shares);
    return rising[0] < rising[rising.length - 1] ? standardise(rising, shares) : scores[j];
  }

  rescore(scores: Float64Array[]): void {
    this.scores = scores;
    for (let j = 0; j < scores.length; j++) {
      for (let k = 0; k <= j; k++) {
        const table = this.#crossTables[j][k];
        let total = 0;
        for (let c = 0; c < table.length; c++) total += scores[j][c] * dot(table[c], scores[k]);
        this.correlations[j][k] = total;
        this.correlations[k][j] = total;
      }
    }
  }
}

function standardise(scores: Float64Array, shares: Float64Array): Float64Array {
  const mean = dot(scores, shares);
  const centred = scores.map((score) => score - mean);
  const deviation = Math.sqrt(centred.reduce((total, score, c) => total + shares[c] * score * score, 0));
  return centred.map((score) => score / deviation);
}

/** The rising sequence nearest to the values in weighted squares, by pooling adjacent violators. */
export function monotone(values: Float64Array, weights: Float64Array): Float64Array {
  const pools: { mean: number; weight: number; start: number }[] = [];
  values.forEach((mean, start) => {
    let pool = { mean, weight: weights[start], start };
    for (let last = pools.at(-1); last && last.mean > pool.mean; last = pools.at(-1)) {
      const weight = last.weight + pool.weight;
      pool = { mean: (last.mean * last.weight + pool.mean * pool.weight) / weight, weight, start: last.start };
      pools.pop();
    }
    pools.push(pool);
  });
  const fitted = new Float64Array(values.length);
  for (const { mean, start } of pools) fitted.fill(mean, start);
  return fitted;
}
