import { advise, gridPoints, logRatio, pointRisk, posteriorMedian, riskCurve } from "recount/stats";
import { expect, test } from "vitest";
import reference from "../../fixtures/risk/thesis.json";

const maxCount = (rate) => 10 * rate;
const perMargin = (table, c) => logRatio("mr", table, c / 2);
const settings = {
  figure1: { measure: "or", design: { n: 20 } },
  figure2: { measure: "rr", design: { n1: 20, n2: 32 } },
  figure3: { measure: "mr", design: { n: 10 } },
  figure4: { measure: "irr", design: { maxRate1: 20.1, maxRate2: 30.1, maxCount } },
  figure5: { measure: "or", method: "bayes", design: { n: 10 } },
  figure6: { measure: "rr", method: "bayes", design: { n1: 5, n2: 10 } },
  figure7: { measure: "mr", method: "bayes", design: { n: 10 } },
  figure8: { measure: "irr", method: "bayes", design: { maxRate1: 4.1, maxRate2: 7.1, maxCount } },
  "odds-ratio-n10": { measure: "or", design: { n: 10 } },
  "relative-risk-30-45": { measure: "rr", design: { n1: 30, n2: 45 } },
  "relative-risk-5-10": { measure: "rr", design: { n1: 5, n2: 10 } },
  "relative-risk-20-32-twice": {
    measure: "rr",
    design: { n1: 20, n2: 32 },
    estimator: ({ a, b, c, d }, k) => logRatio("rr", { a: a + k, b: b + k, c: c + k, d: d + k }),
  },
  "marginal-ratio-n20": { measure: "mr", design: { n: 20 } },
  "marginal-ratio-n10-per-margin": { measure: "mr", design: { n: 10 }, estimator: perMargin },
  "marginal-ratio-n20-per-margin": { measure: "mr", design: { n: 20 }, estimator: perMargin },
  "marginal-ratio-n20-appendix": {
    measure: "mr",
    design: { n: 20 },
    estimator: (table, c) => Math.exp(perMargin(table, c)),
    truth: (point) => Math.exp(logRatio("mr", point)),
  },
  "odds-ratio-two-arms": { measure: "or", design: { n1: 20, n2: 32 } },
  "odds-ratio-two-arms-only0": { measure: "or", to: "only0", design: { n1: 20, n2: 32 } },
  "odds-ratio-two-arms-rare": { measure: "or", design: { n1: 100, n2: 100, risks: [0.01, 0.1] } },
  "poisson-ratio-uncut": { measure: "irr", design: { maxRate1: 20.1, maxRate2: 30.1 } },
  "bayes-relative-risk-appendix": {
    measure: "rr",
    design: { n1: 5, n2: 10 },
    estimator: ({ a, b, c, d }, k) => posteriorMedian("or", { a, b: a + b, c, d: c + d }, k),
  },
  "bayes-poisson-ratio-uncut": { measure: "irr", method: "bayes", design: { maxRate1: 4.1, maxRate2: 7.1 } },
};

test.each(Object.keys(reference.curves))("%s matches NumPy to 1e-9", (name) => {
  const { c, meanAbsBias, meanRmse } = reference.curves[name];
  expect(riskCurve(settings[name], c)).toEqual(
    c.map((c, i) => ({ c, meanAbsBias: expect.closeTo(meanAbsBias[i], 9), meanRmse: expect.closeTo(meanRmse[i], 9) })),
  );
});

test.each(Object.keys(reference.least))("the optima of %s match NumPy", (name) => {
  const { bias, rmse } = advise(settings[name], []).best;
  for (const [criterion, found] of Object.entries({ meanAbsBias: bias, meanRmse: rmse })) {
    const { c, value, excessAtHalf } = reference.least[name][criterion];
    expect(Math.abs(found.c - c)).toBeLessThan(0.0011);
    expect(Math.abs(found[criterion] - value)).toBeLessThan(1e-5);
    expect(found.excessAtHalf).toBeCloseTo(excessAtHalf, 2);
    expect(found.kind).toBe("minimum");
  }
});

test("the odds ratio's constant of least bias matches NumPy up to n = 1,000", () => {
  const { n, c } = reference.oddsRatioLeastBiasC;
  n.forEach((n, i) => {
    expect(Math.abs(advise({ measure: "or", design: { n } }, []).best.bias.c - c[i])).toBeLessThan(0.006);
  });
});

test("the bias has mean zero where the design is symmetric, and its size has the curve's mean", () => {
  const { bias } = pointRisk(settings.figure3, 0.5);
  const mean = (values) => values.reduce((total, value) => total + value) / values.length;
  expect(bias).toHaveLength(156_849);
  expect(gridPoints({ n: 10 })).toHaveLength(156_849);
  expect(mean(bias)).toBeCloseTo(0, 12);
  expect(mean(bias.map(Math.abs))).toBeCloseTo(reference.curves.figure3.meanAbsBias[4], 11);
});
