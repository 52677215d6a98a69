import { isDeepStrictEqual } from "node:util";
import mt19937 from "@stdlib/random-base-mt19937";
import fc from "fast-check";
import { posteriorMedian } from "recount/stats";
import { expect, test } from "vitest";
import { halfIsGood, priorSuffices } from "../../pipeline/thesis/claims/half.ts";
import { equationMatchesDraws, readingsAgree } from "../../pipeline/thesis/claims/readings.ts";
import { onceBeatsTwice, passesHalf } from "../../pipeline/thesis/claims/sizes.ts";
import { simulatedMedian } from "../../pipeline/thesis/experiments/draws.ts";
import { middleValues } from "../../pipeline/thesis/experiments/middle.ts";
import coverage from "../fixtures/risk/coverage.json";
import reference from "../fixtures/risk/thesis.json";
import { results } from "./record.ts";

test.each(Object.keys(reference.curves))("the experiment %s matches NumPy to 1e-9", (name) => {
  const { c, meanAbsBias, meanRmse } = reference.curves[name];
  expect(results[name.replace(/^figure/, "figure-")]).toEqual(
    expect.arrayContaining(
      c.map((c, i) => ({
        c,
        meanAbsBias: expect.closeTo(meanAbsBias[i], 9),
        meanRmse: expect.closeTo(meanRmse[i], 9),
      })),
    ),
  );
});

test.each(coverage.rows)(
  "the coverage of $interval intervals for $measure matches R",
  ({ measure, interval, ...row }) => {
    const found = results[`coverage[measure=${measure},interval=${interval}]`];
    for (const [key, value] of Object.entries(row)) expect(found[key]).toBeCloseTo(value, 6);
  },
);

test.each(coverage.surveys)("the survey of $measure in $design matches R", ({ measure, design, least, mean }) => {
  const { result } = results[`limits-${measure}`].find(({ params }) => isDeepStrictEqual(params.design, design));
  expect(result.default).toEqual({ least: expect.closeTo(least, 5), mean: expect.closeTo(mean, 5) });
});

test("the default limits keep the floors that the report states, and no other limits do", () => {
  const floors = { or: 0.94, irr: 0.94, rr: 0.9, mr: 0.9 };
  const keeps = (interval) =>
    Object.entries(floors).every(([measure, floor]) => results.floors[measure][interval] >= floor);
  expect(["default", "wald", "posterior"].filter(keeps)).toEqual(["default"]);
  expect([results.lopsided.midp.least < 0.94, results.lopsided.default.least >= 0.94]).toEqual([true, true]);
});

test("the pooled limits match R", () => {
  expect(results.pooling).toEqual({
    amended: expect.closeTo(coverage.pooled, 6),
    mantelHaenszel: expect.closeTo(1, 9),
  });
});

test.each([
  [0.12, "not-reproduced"],
  [0.499, "partly"],
  [0.506, "reproduced"],
])("a best constant that goes from 0.13 to %s makes the claim that it passes 0.5 %s", (c, verdict) => {
  const sizes = [0.13, c].map((c, n) => ({ params: { n }, result: { bias: { c }, rmse: { c: 1 } } }));
  expect(passesHalf({ needs: { "sizes-or": sizes } }).verdict).toBe(verdict);
});

test.each([
  [1.005, "reproduced"],
  [1.02, "not-reproduced"],
])("less bias at %s times the RMSE makes the claim of doing better %s", (meanRmse, verdict) => {
  const result = { once: { meanAbsBias: 0.9, meanRmse }, twice: { meanAbsBias: 1, meanRmse: 1 } };
  expect(onceBeatsTwice({ params: { tie: 0.01 }, needs: { totals: [{ result }] } }).verdict).toBe(verdict);
});

test("equation 24 is a misprint only if its correction fits the draws", () => {
  const needs = Object.fromEntries(
    ["figure-6", "simulated-6", "bayes-relative-risk-lowered"].map((name) => [name, results[name]]),
  );
  expect(equationMatchesDraws({ needs }).verdict).toBe("misprint");
  expect(equationMatchesDraws({ needs: { ...needs, "figure-6": results["figure-5"] } }).verdict).toBe("not-reproduced");
});

test("selection finds the middle of the sorted values", () => {
  const lists = fc.array(fc.integer({ min: -20, max: 20 }), { minLength: 1, maxLength: 60 });
  fc.assert(
    fc.property(lists, (values) => {
      const sorted = values.toSorted((a, b) => a - b);
      expect(middleValues(Float64Array.from(values))).toEqual([
        sorted[(values.length - 1) >> 1],
        sorted[values.length >> 1],
      ]);
    }),
    { seed: 2006 },
  );
});

test.each(["or", "rr", "mr", "irr"])("many draws approach the exact median of %s", (measure) => {
  const table = { a: 1, b: 4, c: 0, d: 5 };
  const simulated = simulatedMedian(measure, 200_000, mt19937.factory({ seed: 2006 }).normalized)(table, 0.5);
  expect(Math.abs(simulated - posteriorMedian(measure, table, 0.5))).toBeLessThan(0.03);
});

const point = (c, meanAbsBias, meanRmse) => ({ c, meanAbsBias, meanRmse });
/** Both scores are 1 at their least. */
function verdictOnHalf([bias, rmse], other) {
  const least = (excessAtHalf) => ({ ...point(0.3, 1, 1), excessAtHalf });
  const needs = { curve: [point(0.5, 1 + bias, 1 + rmse), other], best: { bias: least(bias), rmse: least(rmse) } };
  return halfIsGood({ needs }).verdict;
}

test.each([
  [0.2, 0.2, "reproduced"],
  [0.21, 0.2, "partly"],
  [0, 0.21, "partly"],
  [0.21, 0.21, "not-reproduced"],
])("excesses of %s and %s make the claim that 0.5 is good %s", (bias, rmse, verdict) => {
  expect(verdictOnHalf([bias, rmse], point(0.6, 1.1, 1.1))).toBe(verdict);
});

test.each([
  [0, 0.4, "reproduced"],
  [0, 0.6, "partly"],
  [0.6, 0.6, "not-reproduced"],
])("where no constant passes, excesses of %s and %s against the nearest one's are %s", (bias, rmse, verdict) => {
  expect(verdictOnHalf([bias, rmse], point(0.6, 1.1, 1.3))).toBe(verdict);
});

test.each([
  ["a smaller prior is better on both scores", point(0.4, 0.5, 0.5), "reproduced"],
  ["an added constant trades bias for RMSE", point(0.7, 1.1, 0.5), "reproduced"],
  ["an added constant is better on both scores", point(0.7, 0.9, 0.9), "not-reproduced"],
])("if %s, the claim that a prior of 0.5 needs none is judged rightly", (_, other, verdict) => {
  const curve = [point(0.5, 1, 1), point(0.6, 2, 1), other];
  const needs = Object.fromEntries([5, 6, 7, 8].map((figure) => [`figure-${figure}`, curve]));
  expect(priorSuffices({ needs }).verdict).toBe(verdict);
});

test("two readings agree less as one curve is bent", () => {
  const main = results["figure-2"];
  const judge = (bend) => {
    const other = main.map((row) => ({ ...row, meanAbsBias: row.meanAbsBias * bend(row.c) }));
    const curves = ["main", "other"].map((name) => [name, name]);
    return readingsAgree({ params: { curves }, needs: { main, other } }).verdict;
  };
  expect([() => 1.005, () => 2, (c) => (c === 0.5 ? 2 : 1)].map(judge)).toEqual([
    "reproduced",
    "partly",
    "not-reproduced",
  ]);
});
