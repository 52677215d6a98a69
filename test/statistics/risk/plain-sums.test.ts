import fc from "fast-check";
import { gammaln } from "recount/numeric";
import { coverage, expectation, gridPoints, logRatio, pointRisk, posteriorMedian, riskCurve } from "recount/stats";
import { expect, test } from "vitest";

const upTo = (last) => Array.from({ length: last + 1 }, (_, i) => i);
const logTerm = (count, parameter) => count * Math.log(parameter) - gammaln(count + 1);

function tablesOf({ n, n1, n2 }) {
  if (n)
    return upTo(n).flatMap((a) =>
      upTo(n - a).flatMap((b) => upTo(n - a - b).map((c) => ({ a, b, c, d: n - a - b - c }))),
    );
  return upTo(n1 ?? 30).flatMap((a) => upTo(n2 ?? 30).map((c) => ({ a, b: n1 ? n1 - a : 0, c, d: n2 ? n2 - c : 0 })));
}

function chance({ n, n1, n2 }, table, point) {
  const events = logTerm(table.a, point.a) + logTerm(table.c, point.c);
  if (!n && !n1) return Math.exp(events - point.a - point.c);
  const orders = n ? gammaln(n + 1) : gammaln(n1 + 1) + gammaln(n2 + 1);
  return Math.exp(orders + events + logTerm(table.b, point.b) + logTerm(table.d, point.d));
}

const plainMean = (design, tables, point, f) =>
  tables.reduce((total, table, i) => total + chance(design, table, point) * f(table, i), 0);

function estimate({ measure, method, to }, table, c) {
  if (method === "bayes") return posteriorMedian(measure, table, c);
  const observed = measure === "irr" ? [table.a, table.c] : Object.values(table);
  return logRatio(measure, table, to === "only0" && !observed.includes(0) ? 0 : c);
}

const size = fc.integer({ min: 1, max: 9 });
const rate = fc.integer({ min: 1, max: 30 }).map((tenths) => tenths / 10);
const risks = fc.constantFrom(undefined, [0.02, 0.3], [0.001, 0.004]);
const designs = {
  multinomial: fc.record({ n: size }),
  arms: fc.record({ n1: size, n2: size, risks }),
  rates: fc.record({ maxRate1: rate, maxRate2: rate }),
};
const constant = fc.constantFrom(0.003, 0.1, 0.37, 0.5, 1, 6);
const places = fc.array(fc.nat(), { minLength: 5, maxLength: 5 });
const pairs = [
  ["or", "multinomial"],
  ["mr", "multinomial"],
  ["or", "arms"],
  ["rr", "arms"],
  ["irr", "rates"],
];
const cases = pairs.flatMap((pair) => [{}, { to: "only0" }, { method: "bayes" }].map((options) => [...pair, options]));

test.each(cases)("%s, %s, %o: the risk equals a plain sum over outcomes", (measure, kind, options) => {
  const property = fc.property(designs[kind], constant, places, (design, c, places) => {
    const setting = { measure, design, ...options };
    const [points, tables, { bias, rmse }] = [gridPoints(design), tablesOf(design), pointRisk(setting, c)];
    const estimates = tables.map((table) => estimate(setting, table, c));
    for (const place of [0, points.length - 1, ...places.map((place) => place % points.length)]) {
      const error = (_, i) => estimates[i] - logRatio(measure, points[place]);
      expect(bias[place]).toBeCloseTo(plainMean(design, tables, points[place], error), 8);
      expect(rmse[place] ** 2).toBeCloseTo(
        plainMean(design, tables, points[place], (_, i) => error(_, i) ** 2),
        6,
      );
    }
    const mean = (values) => values.reduce((total, value) => total + Math.abs(value), 0) / values.length;
    const row = { c, meanAbsBias: expect.closeTo(mean(bias), 9), meanRmse: expect.closeTo(mean(rmse), 9) };
    expect(riskCurve(setting, [c])).toEqual([row]);
  });
  fc.assert(property, { seed: 2006, numRuns: 3 });
});

test.each(cases.slice(0, 6).filter(([, , { method }]) => !method))(
  "%s, %s, %o: the expansion holds at n = 70, where it is cut short",
  (measure, _kind, options) => {
    const setting = { measure, design: { n: 70 }, ...options };
    const fast = pointRisk(setting, 0.3);
    const summed = pointRisk({ measure, design: { n: 70 }, estimator: (table, c) => estimate(setting, table, c) }, 0.3);
    for (const key of ["bias", "rmse"]) {
      expect(fast[key].reduce((worst, value, i) => Math.max(worst, Math.abs(value - summed[key][i])), 0)).toBeLessThan(
        1e-10,
      );
    }
  },
);

test("the marginal ratio's expansion is stable at n = 1,000", () => {
  const design = { n: 1000 };
  const points = gridPoints(design);
  const place = points.findIndex(({ a, b, c }) => a === 0.02 && b === 0.01 && c === 0.01);
  const tables = upTo(70).flatMap((a) =>
    upTo(50).flatMap((b) => upTo(50).map((c) => ({ a, b, c, d: 1000 - a - b - c }))),
  );
  const squared = plainMean(design, tables, points[place], (table) => logRatio("mr", table, 0.25) ** 2);
  expect(pointRisk({ measure: "mr", design }, 0.25).rmse[place]).toBeCloseTo(Math.sqrt(squared), 11);
});

test.each(Object.keys(designs))("%s: the mean of a function with no symmetry equals a plain sum", (kind) => {
  const f = ({ a, b, c, d }) => Math.sin(a + 2 * b + 5 * c * d) + c;
  const property = fc.property(designs[kind], fc.nat(), (design, place) => {
    const points = gridPoints(design);
    const i = place % points.length;
    expect(expectation(design, f)[i]).toBeCloseTo(plainMean(design, tablesOf(design), points[i], f), 11);
  });
  fc.assert(property, { seed: 2006, numRuns: 3 });
});

test.each(pairs.slice(2))("%s, %s: coverage equals a plain sum", (measure, kind) => {
  const interval = (table) => [-0.71, 1.13].map((reach) => logRatio(measure, table, 0.5) + reach);
  const property = fc.property(designs[kind], fc.nat(), (design, place) => {
    const points = gridPoints(design);
    const i = place % points.length;
    const truth = logRatio(measure, points[i]);
    const covers = (table) => Number(interval(table)[0] <= truth && truth <= interval(table)[1]);
    expect(coverage({ measure, design }, interval)[i]).toBeCloseTo(
      plainMean(design, tablesOf(design), points[i], covers),
      11,
    );
  });
  fc.assert(property, { seed: 2006, numRuns: 5 });
});
