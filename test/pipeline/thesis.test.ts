import mt19937 from "@stdlib/random-base-mt19937";
import fc from "fast-check";
import { posteriorMedian } from "recount/stats";
import { expect, test } from "vitest";
import { halfIsGood } from "../../pipeline/thesis/claims/half.ts";
import { readingsAgree } from "../../pipeline/thesis/claims/readings.ts";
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

test.each([
  [0.2, 0.2, "reproduced"],
  [0.21, 0.2, "partly"],
  [0, 0.21, "partly"],
  [0.21, 0.21, "not-reproduced"],
])("excesses of %s and %s make the claim that 0.5 is good %s", (bias, rmse, verdict) => {
  const best = { bias: { c: 0.3, excessAtHalf: bias }, rmse: { c: 1, excessAtHalf: rmse } };
  expect(halfIsGood({ needs: { best } }).verdict).toBe(verdict);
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
