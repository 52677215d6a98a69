import type { Context, Matrix } from "recount";
import type { Random } from "recount/numeric";
import { distinct } from "../../common/lists.ts";
import { toDecimals } from "../common/digits.ts";
import { zeros } from "../common/linear.ts";
import { adjustedRand } from "./agreement.ts";
import { type Answers, encode, expect, fitClasses } from "./classes.ts";
import { clusterByCorrespondence } from "./correspondence.ts";
import { type Fit, fitPath, leastBic } from "./fit.ts";
import { classesOf, lowRank, type Model, penaltyOf, rotate } from "./model.ts";

interface Settings {
  /** Random starts, for plain latent classes and for cluster correspondence analysis. */
  starts: number;
  rivalStarts: number;
  penalties: number[];
}

export interface Design extends Settings {
  cases: number;
  variables: number;
  /** How many variables load on each of the two dimensions, and how strongly. */
  informative: number;
  loading: number;
  replicates: number;
}

export const RIVALS = { plain: "Plain latent classes", correspondence: "Cluster correspondence analysis" };
export type Rival = keyof typeof RIVALS;

/** How many rounds of EM there were, and in how many the objective fell. */
export type Rounds = Record<"rounds" | "falls", number>;

export interface Replicate extends Rounds {
  rho: number;
  /** The adjusted Rand index with the true classes. `oracle` assigns each case by the true model. */
  agreement: Record<"penalised" | Rival | "oracle", number>;
  /** How many of the true zeros, and of the other loadings, there are and are found as such. */
  zeros: Record<"found" | "of", number>;
  others: Record<"found" | "of", number>;
}

export interface Zoo extends Rounds {
  animals: number;
  rho: number;
  agreement: Record<"penalised" | Rival, number>;
  /** From the largest: each class's size, the animals' commonest type in it, and its scores. */
  classes: { animals: number; type: string; ofType: number; scores: number[] }[];
  /** For each variable and dimension: the loading of its last category less that of its first. */
  contrasts: { variable: string; loadings: number[] }[];
  /** The fit when it is turned in its first plane. */
  turned: { degrees: number; change: number; penalty: number }[];
}

export interface Needs {
  "latent-made": Matrix<Design, Replicate[]>;
  "latent-zoo": Zoo;
}

const CATEGORIES = 3;

export function simulate({ params, random }: Context<Design>): Replicate[] {
  const truth = plant(params);
  const starts = Array.from({ length: params.variables + 1 }, (_, d) => CATEGORIES * d);
  return Array.from({ length: params.replicates }, () => {
    const { answers, members } = draw(random, truth, starts, params.cases);
    const plain = fitClasses(random, answers, truth.sizes.length, params.starts);
    const fits = fitPath(answers, lowRank(plain, starts, truth.scores.length), params.penalties);
    const { rho, model, expectation } = leastBic(fits);
    const [penalised, byPlain, oracle] = [expectation, plain, expect(answers, classesOf(truth, starts))].map(
      ({ likeliest }) => adjustedRand(likeliest, members),
    );
    const shape = { clusters: truth.sizes.length, rank: truth.scores.length, starts: params.rivalStarts };
    const correspondence = adjustedRand(
      clusterByCorrespondence(random, answers, plain.likeliest, shape).members,
      members,
    );
    const agreement = toDecimals({ penalised, plain: byPlain, correspondence, oracle }, 4);
    return { rho, agreement, ...compareZeros(model, truth), ...roundsOf(fits) };
  });
}

/** Four equal classes at the corners of a square. An informative variable loads on one dimension, in two categories. */
function plant({ variables, informative, loading }: Design): Model {
  const loadings = zeros(2, CATEGORIES * variables);
  for (let d = 0; d < 2 * informative; d++) loadings[d % 2].set([loading, 0, -loading], CATEGORIES * d);
  return {
    sizes: [0.25, 0.25, 0.25, 0.25],
    means: new Float64Array(CATEGORIES * variables),
    scores: [Float64Array.of(0.5, 0.5, -0.5, -0.5), Float64Array.of(0.5, -0.5, 0.5, -0.5)],
    loadings,
  };
}

function draw(random: Random, model: Model, starts: number[], size: number): { answers: Answers; members: number[] } {
  const chances = classesOf(model, starts).logChances.map((row) => row.map(Math.exp));
  const pick = (weights: ArrayLike<number>, from: number, to: number): number => {
    let index = from;
    for (let left = random() - weights[from]; left >= 0 && index < to - 1; left -= weights[index]) index++;
    return index;
  };
  const members = Array.from({ length: size }, () => pick(model.sizes, 0, model.sizes.length));
  const cases = members.map((k) => Int32Array.from(starts.slice(1), (end, d) => pick(chances[k], starts[d], end)));
  return { answers: { cases, starts }, members };
}

/** The order of the two dimensions is arbitrary, so they are matched in the better way. */
function compareZeros(model: Model, truth: Model): Pick<Replicate, "zeros" | "others"> {
  const isZero = (rows: Float64Array[]): boolean[] => rows.flatMap((row) => Array.from(row, (value) => value === 0));
  const planted = isZero(truth.loadings);
  const [straight, swapped] = [model.loadings, model.loadings.toReversed()].map((loadings) => {
    const fitted = isZero(loadings);
    const count = (kind: boolean): Replicate["zeros"] => ({
      found: planted.filter((zero, i) => zero === kind && fitted[i] === kind).length,
      of: planted.filter((zero) => zero === kind).length,
    });
    return { zeros: count(true), others: count(false) };
  });
  return straight.others.found >= swapped.others.found ? straight : swapped;
}

function roundsOf(fits: Fit[]): Rounds {
  // Rounding in a log-likelihood of some thousands is far below this.
  const falls = fits.flatMap(({ trace }) => trace.slice(1).map((value, round) => value < trace[round] - 1e-8));
  return { rounds: falls.length, falls: falls.filter(Boolean).length };
}

export function zoo({ params, inputs, random }: Context<Settings & { rank: number }>): Zoo {
  const rows = inputs["zoo.csv"].rows<{ animal: string; type: string }>();
  const types = rows.map(({ type }) => type);
  const traits = rows.map(({ animal: _, type: __, ...rest }): Record<string, number> => rest);
  const answers = encode(traits.map(Object.values));
  const { starts } = answers;
  const plain = fitClasses(random, answers, distinct(types).length, params.starts);
  const fits = fitPath(answers, lowRank(plain, starts, params.rank), params.penalties);
  const { rho, model, expectation } = leastBic(fits);

  const classes = distinct(expectation.likeliest).map((k) => {
    const own = types.filter((_, i) => expectation.likeliest[i] === k);
    const count = (type: string): number => own.filter((other) => other === type).length;
    const [type] = distinct(own).sort((a, b) => count(b) - count(a));
    return { animals: own.length, type, ofType: count(type), scores: model.scores.map((row) => row[k]) };
  });
  const contrasts = Object.keys(traits[0]).map((variable, d) => ({
    variable,
    loadings: model.loadings.map((row) => row[starts[d + 1] - 1] - row[starts[d]]),
  }));
  const turned = Array.from({ length: 19 }, (_, step) => {
    const rotated = rotate(model, 0, 1, (step * Math.PI) / 36);
    const change = expect(answers, classesOf(rotated, starts)).logLikelihood - expectation.logLikelihood;
    return { degrees: 5 * step, change: toDecimals(change, 9), penalty: toDecimals(penaltyOf(rotated), 1) };
  });
  const shape = { clusters: distinct(types).length, rank: params.rank, starts: params.rivalStarts };
  const agreement = {
    penalised: adjustedRand(expectation.likeliest, types),
    plain: adjustedRand(plain.likeliest, types),
    correspondence: adjustedRand(clusterByCorrespondence(random, answers, plain.likeliest, shape).members, types),
  };
  classes.sort((a, b) => b.animals - a.animals);
  return { animals: rows.length, rho, ...toDecimals({ agreement, classes, contrasts }, 2), turned, ...roundsOf(fits) };
}
