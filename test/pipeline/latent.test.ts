import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { adjustedRand } from "../../pipeline/symposium/latent/agreement.ts";
import { boundAt, sparsestRotation, updateLoadings } from "../../pipeline/symposium/latent/blocks.ts";
import { encode, fitClasses, sizesOf } from "../../pipeline/symposium/latent/classes.ts";
import { analyse, clusterByCorrespondence } from "../../pipeline/symposium/latent/correspondence.ts";
import { fitModel } from "../../pipeline/symposium/latent/fit.ts";
import { classesOf, lowRank, penaltyOf, rotate } from "../../pipeline/symposium/latent/model.ts";
import { seededRandom } from "../../src/runner/worker/random.ts";
import correspondence from "../fixtures/symposium/correspondence.json";
import reference from "../fixtures/symposium/latent.json";

const answers = encode(reference.answers);
const plain = fitClasses(seededRandom("00002017"), answers, 3, 10);
const toRows = (rows) => rows.map((row) => Float64Array.from(row));

// EM is stopped when a round gains less than 0.01, which leaves it a few tenths short where it is slow.
const SHORTFALL = 0.5;

test("plain latent classes, and the model at full rank with no penalty, reach poLCA's maximum", () => {
  const { expectation } = fitModel(answers, lowRank(plain, answers.starts, 2), 0);
  for (const fit of [plain, expectation]) {
    expect(fit.logLikelihood).toBeLessThan(reference.logLikelihood + 1e-6);
    expect(fit.logLikelihood).toBeGreaterThan(reference.logLikelihood - SHORTFALL);
    expect(sizesOf(fit).sort()).toEqual(reference.sizes.map((size) => expect.closeTo(size, 1)));
  }
});

test("the loadings converge to glmnet's multinomial lasso, zeros included", () => {
  const { scores, counts, rho, loadings } = reference.lasso;
  const cases = Float64Array.from(counts, (row) => row.reduce((sum, count) => sum + count));
  const expected = { cases, categories: toRows(counts) };
  const weight = rho * cases.reduce((sum, count) => sum + count);
  const zeros = () => new Float64Array(3);
  let model = { sizes: sizesOf(expected), means: zeros(), scores: toRows(scores), loadings: [zeros(), zeros()] };
  for (let i = 0; i < 500; i++) model = updateLoadings(model, boundAt(classesOf(model, [0, 3]), expected), weight);
  const found = model.loadings.flatMap((row) => [...row]);
  expect(found).toEqual(loadings.flat().map((loading) => expect.closeTo(loading, 5)));
  expect(found.map((loading) => loading === 0)).toEqual(loadings.flat().map((loading) => loading === 0));
});

test("under any penalty the objective never falls, and the scores stay orthonormal", () => {
  const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
  for (const rho of [0.001, 0.01, 0.05, 1]) {
    const { trace, model } = fitModel(answers, lowRank(plain, answers.starts, 2), rho);
    expect(trace.slice(1).every((value, round) => value > trace[round] - 1e-9)).toBe(true);
    const products = model.scores.flatMap((first) => model.scores.map((second) => dot(first, second)));
    expect(products).toEqual([1, 0, 0, 1].map((product) => expect.closeTo(product, 9)));
  }
});

test("no rotation has less penalty than the sparsest", () => {
  const model = lowRank(plain, answers.starts, 2);
  const least = penaltyOf(sparsestRotation(model));
  fc.assert(
    fc.property(
      fc.integer({ min: 0, max: 628 }),
      (angle) => penaltyOf(rotate(model, 0, 1, angle / 100)) > least - 1e-8,
    ),
    { seed: 2017 },
  );
});

test("the adjusted Rand index counts pairs, whatever the groups are called", () => {
  expect(adjustedRand([0, 0, 1, 1], ["b", "b", "a", "a"])).toBe(1);
  // Of 15 pairs, 6 and 3 are within groups and 2 within both: (2 − 1.2) / (4.5 − 1.2).
  expect(adjustedRand([0, 0, 0, 1, 1, 1], [0, 0, 1, 1, 2, 2])).toBeCloseTo(8 / 33, 12);
});

const animals = readFileSync(new URL("../../pipeline/symposium/latent/zoo.csv", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(",").slice(2).map(Number));

test.each([
  ["zoo", encode(animals)],
  ["made", answers],
])("cluster correspondence analysis finds the clusters that R does in the %s data", (name, data) => {
  const { members, inertia, clusters, rank } = correspondence[name];
  expect(analyse(data, members, clusters, rank).inertia).toBeCloseTo(inertia, 9);
  const given = members.map((_, i) => i % clusters);
  const found = clusterByCorrespondence(seededRandom("00002017"), data, given, { clusters, rank, starts: 100 });
  expect(found.inertia).toBeCloseTo(inertia, 4);
  expect(adjustedRand(found.members, members)).toBeGreaterThan(0.97);
});
