import { boundAt, sparsestRotation, updateLoadings, updateScores } from "./blocks.ts";
import { type Answers, type Expectation, expect, MOST_ROUNDS, sizesOf, TOLERANCE } from "./classes.ts";
import { classesOf, type Model, penaltyOf } from "./model.ts";

export interface Fit {
  rho: number;
  model: Model;
  expectation: Expectation;
  /** The penalised log-likelihood, the abstract's equation 8, at the start of each round. */
  trace: number[];
  bic: number;
}

/** A rotation costs several rounds' work, and is seldom far out. */
const ROUNDS_PER_ROTATION = 10;

/** Sweeps over the blocks in one M step. They cost less than an E step, and their bound is cautious. */
const SWEEPS = 2;

/** Penalised EM. */
export function fitModel(answers: Answers, start: Model, rho: number): Fit {
  const weight = answers.cases.length * rho;
  const trace: number[] = [];
  let model = start;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const expectation = expect(answers, classesOf(model, answers.starts));
    trace.push(expectation.logLikelihood - weight * penaltyOf(model));
    if (Math.abs(trace[round] - trace[round - 1]) < TOLERANCE) {
      const bic = -2 * expectation.logLikelihood + Math.log(answers.cases.length) * freeLoadings(model, answers.starts);
      return { rho, model, expectation, trace, bic };
    }
    if (round % ROUNDS_PER_ROTATION === 0) model = sparsestRotation(model);
    model = { ...model, sizes: sizesOf(expectation) };
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      const bound = boundAt(classesOf(model, answers.starts), expectation);
      model = updateScores(updateLoadings(model, bound, weight), bound);
    }
  }
  throw new RangeError(`The fit at ρ = ${rho} did not settle in ${MOST_ROUNDS} rounds.`);
}

/** A fit for each penalty in turn, each starting from the one before. */
export function fitPath(answers: Answers, start: Model, penalties: number[]): Fit[] {
  const fits: Fit[] = [];
  for (const rho of penalties) fits.push(fitModel(answers, fits.at(-1)?.model ?? start, rho));
  return fits;
}

export function leastBic(fits: Fit[]): Fit {
  return fits.reduce((best, fit) => (fit.bic < best.bic ? fit : best));
}

/** The loadings that are not zero, short of one where all of a variable's are, since only their differences count. */
function freeLoadings({ loadings }: Model, starts: number[]): number {
  let count = 0;
  for (const row of loadings) {
    for (let d = 1; d < starts.length; d++) {
      const own = row.subarray(starts[d - 1], starts[d]);
      count += Math.min(own.length - 1, own.filter((loading) => loading !== 0).length);
    }
  }
  return count;
}
