import fc from "fast-check";
import { advise, describeOptima, gridPoints, pointRisk, riskAlt, riskCurve } from "recount/stats";
import { expect, test } from "vitest";

const arms = { measure: "rr", design: { n1: 5, n2: 10 } };

test("no constant in a dense scan beats either optimum", () => {
  const dense = Array.from({ length: 301 }, (_, i) => 0.01 * 1000 ** (i / 300));
  const size = fc.integer({ min: 1, max: 150 });
  const risks = fc.tuple(fc.integer({ min: 1, max: 80 }), fc.integer({ min: 1, max: 15 }));
  const setting = fc.record({
    measure: fc.constantFrom("or", "rr"),
    to: fc.constantFrom("all", "only0"),
    design: fc.record({ n1: size, n2: size, risks: risks.map(([low, width]) => [low / 100, (low + width) / 100]) }),
  });
  const property = fc.property(setting, (setting) => {
    const { bias, rmse } = advise(setting, []).best;
    const curve = riskCurve(setting, dense);
    expect(bias.meanAbsBias).toBeLessThan(Math.min(...curve.map((row) => row.meanAbsBias)) * (1 + 1e-4) + 1e-12);
    expect(rmse.meanRmse).toBeLessThan(Math.min(...curve.map((row) => row.meanRmse)) * (1 + 1e-6));
  });
  fc.assert(property, { seed: 2006, numRuns: 30 });
});

test("an optimum at the end of the search says so, and given constants widen the search", () => {
  const rare = { measure: "or", design: { n1: 10, n2: 10, risks: [0.01, 0.02] } };
  expect(advise(rare).best.rmse).toMatchObject({ c: 10, kind: "edge" });
  expect(advise(rare, [20]).searched).toEqual([0.01, 20]);
});

test("every range has 99 risks, so the advice does not jump at a whole hundredth", () => {
  const excess = (high) => advise({ measure: "or", design: { n1: 100, n2: 100, risks: [0.01, high] } }, []).best.bias;
  expect(excess(0.1).excessAtHalf).toBeCloseTo(excess(0.1001).excessAtHalf, 2);
  const risks = gridPoints({ n1: 1, n2: 1 }).map(({ c }) => c);
  expect(risks.slice(0, 99)).toEqual(Array.from({ length: 99 }, (_, i) => (i + 1) / 100));
});

test("an optimum beside 0.5 is printed with the digits that tell it from 0.5", () => {
  const row = { c: 0.5, meanAbsBias: 2e-7, meanRmse: 0.1 };
  const bias = { c: 0.49987, meanAbsBias: 1e-7, excessAtHalf: 1, kind: "minimum" };
  const best = { bias, rmse: { ...row, excessAtHalf: 0, kind: "minimum" } };
  expect(describeOptima({ best, half: row })).toEqual([
    "Least mean |bias| is 1.000e-7 at c = 0.49987; c = 0.5 gives 2.000e-7, 100% more.",
    "Least mean RMSE is 0.1000 at c = 0.5.",
  ]);
});

test.each([
  { measure: "or", design: { n: 12 } },
  { measure: "mr", design: { n: 9 } },
  { measure: "rr", design: { n1: 9, n2: 23 } },
  { measure: "irr", design: { maxRate1: 3, maxRate2: 8 } },
])("the medians that a search interpolates give the curve of those found afresh, for %j", (given) => {
  const setting = { ...given, method: "bayes" };
  const constants = [0.001, 0.13, 0.5, 2.7, 10, 40];
  expect(advise(setting, constants).curve).toEqual(
    riskCurve(setting, constants).map(({ c, meanAbsBias, meanRmse }) => ({
      c,
      meanAbsBias: expect.closeTo(meanAbsBias, 10),
      meanRmse: expect.closeTo(meanRmse, 10),
    })),
  );
});

test("a constant that is never added has no optimum", () => {
  const { best } = advise({ measure: "or", to: "only0", design: { n1: 9000, n2: 9000 } }, []);
  expect(best.bias).toMatchObject({ c: 0.5, kind: "flat", excessAtHalf: 0 });
});

test("the chart's description names a lowest point that is at the edge", () => {
  const alt = riskAlt(riskCurve(arms, [0.7, 0.1, 0.3]));
  expect(alt).toMatch(/bias is lowest at c = 0.3, where.*RMSE is lowest at c = 0.7, the edge/);
});

test.each([
  [{ measure: "mr", design: { n1: 5, n2: 5 } }, /does not suit mr. Give n\./],
  [{ measure: "or", design: { n: 5, n1: 5, n2: 5 } }, /does not suit/],
  [{ measure: "or", design: { n: 2.5 } }, /whole number/],
  [{ measure: "or", design: { n: 5, risks: [0.1, 0.2] } }, /needs two arms/],
  [{ measure: "hr", design: { n: 5 } }, /unknown/],
  [{ ...arms, method: "exact" }, /amended or bayes/],
  [{ ...arms, method: "bayes", estimator: () => 0 }, /replaces method/],
  [{ ...arms, truth: () => 0 }, /needs an estimator/],
  [{ ...arms, estimator: ({ a }) => Math.log(a) }, /"a":0.* is -Infinity/],
  [{ measure: "or", design: { n: 101 }, estimator: () => 0 }, /at most 100/],
  [{ measure: "or", design: { n1: 1e5, n2: 1e5 }, estimator: () => 0 }, /outcomes/],
])("%j is refused", (setting, message) => {
  expect(() => pointRisk(setting, 0.5)).toThrow(message);
});
