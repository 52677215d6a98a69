import mt19937 from "@stdlib/random-base-mt19937";
import fc from "fast-check";
import { betainc, drawLogGamma, gammainc, normalQuantile } from "recount/numeric";
import { logRatio, posteriorMedian, posteriorQuantiles } from "recount/stats";
import { expect, test } from "vitest";
import { LogitBeta } from "../../../src/statistics/posterior/logit-beta.ts";
import small from "../../fixtures/risk/posteriors.json";
import thesis from "../../fixtures/risk/thesis.json";

const MEASURES = ["or", "rr", "mr", "irr"];
const table = ([a, b, c, d]) => ({ a, b, c, d });
const logUniform = (least, most) => fc.integer({ min: 0, max: 1e6 }).map((i) => least * (most / least) ** (i / 1e6));
const count = fc.oneof(fc.nat(3), logUniform(1, 1e15).map(Math.floor));
const probability = fc.integer({ min: 1, max: 999 }).map((thousandths) => thousandths / 1000);

test.each(MEASURES)("%s matches SciPy", (measure) => {
  const references = [{ rows: thesis.posteriorQuantiles.rows, probabilities: [0.025, 0.5, 0.975] }, small];
  for (const { rows, probabilities } of references) {
    for (const row of rows) {
      expect(posteriorQuantiles(measure, table(row.cells), row.c, probabilities)).toEqual(
        row[measure].map((value) => expect.closeTo(value, 9)),
      );
    }
  }
});

test("the incomplete beta kernel agrees with stdlib in both tails", () => {
  const shape = logUniform(0.01, 2e4);
  const property = fc.property(shape, shape, fc.integer({ min: -50, max: 50 }), (a, b, tenths) => {
    const y = Math.log(a / b) + (tenths / 10) * Math.min(Math.sqrt(1 / a + 1 / b), 1);
    const variable = new LogitBeta(a, b);
    variable.moveTo(y);
    const smaller = 1 / (1 + Math.exp(Math.abs(y)));
    for (const upper of [false, true]) {
      const expected = y < 0 ? betainc(smaller, a, b, upper) : betainc(smaller, b, a, !upper);
      expect(variable.tail(upper) / expected).toBeCloseTo(1, 8);
    }
  });
  fc.assert(property, { seed: 2006, numRuns: 500 });
});

test("when everyone has the event and c = 1, the log relative risk is a difference of exponentials", () => {
  const property = fc.property(count, count, fc.oneof(probability, logUniform(1e-15, 0.01)), (a, c, p) => {
    const below = (c + 1) / (a + c + 2);
    const expected = p < below ? Math.log(p / below) / (a + 1) : -Math.log(((1 - p) * (a + c + 2)) / (a + 1)) / (c + 1);
    expect(posteriorQuantiles("rr", { a, b: 0, c, d: 0 }, 1, [p])[0]).toBeCloseTo(expected, 8);
  });
  fc.assert(property, { seed: 2006, numRuns: 300 });
});

test.each(["or", "rr", "irr"])("%s: beside huge counts, a small one gives a log gamma variable", (measure) => {
  const huge = 2 ** 50;
  const offset = logRatio(measure, { a: 1, b: huge, c: huge, d: huge });
  const property = fc.property(fc.nat(5), logUniform(0.02, 2), probability, (a, c, p) => {
    const [x] = posteriorQuantiles(measure, { a, b: huge, c: huge, d: huge }, c, [p]);
    expect(gammainc(Math.exp(x - offset), a + c)).toBeCloseTo(p, 8);
  });
  fc.assert(property, { seed: 2006 });
});

test("counts past 2³¹ give the normal limit", () => {
  const [a, b, c, d] = [3e11, 5e12, 7e11, 2e11];
  const variances = {
    or: 1 / a + 1 / b + 1 / c + 1 / d,
    rr: b / (a * (a + b)) + d / (c * (c + d)),
    mr: (b + c) / ((a + b) * (a + c)),
    irr: 1 / a + 1 / c,
  };
  for (const [measure, variance] of Object.entries(variances)) {
    const expected = logRatio(measure, { a, b, c, d }) + normalQuantile(0.975) * Math.sqrt(variance);
    expect(posteriorQuantiles(measure, { a, b, c, d }, 0.5, [0.975])[0]).toBeCloseTo(expected, 10);
  }
});

test("with c = 0.002 and empty cells, the quantiles split simulated draws as they should", () => {
  const random = mt19937.factory({ seed: 2006 }).normalized;
  const add = (x, y) => Math.max(x, y) + Math.log1p(Math.exp(-Math.abs(x - y)));
  const cells = [0, 3, 0, 1];
  const draws = Array.from({ length: 40_000 }, () => {
    const [a, b, c, d] = cells.map((count) => drawLogGamma(random, count + 0.002));
    return { or: a + d - b - c, rr: a - add(a, b) - c + add(c, d), mr: add(a, b) - add(a, c), irr: a - c };
  });
  for (const measure of MEASURES) {
    for (const p of [0.1, 0.6]) {
      const [x] = posteriorQuantiles(measure, table(cells), 0.002, [p]);
      expect(Math.abs(draws.filter((draw) => draw[measure] <= x).length / draws.length - p)).toBeLessThan(0.01);
    }
  }
});

test.each(MEASURES)("%s: quantiles rise, and exchanging the groups mirrors them", (measure) => {
  const property = fc.property(fc.tuple(count, count, count, count), logUniform(0.001, 5), ([a, b, c, d], constant) => {
    const quantiles = posteriorQuantiles(measure, { a, b, c, d }, constant, [0.01, 0.5, 0.8]);
    const exchanged = table(measure === "mr" ? [a, c, b, d] : [c, d, a, b]);
    posteriorQuantiles(measure, exchanged, constant, [0.99, 0.5, 0.2]).forEach((mirrored, i) => {
      expect(Math.abs(mirrored + quantiles[i])).toBeLessThan(1e-8 * (1 + Math.abs(mirrored)));
      expect(quantiles[i]).toBeGreaterThan((quantiles[i - 1] ?? -Infinity) - 1e-13);
    });
  });
  fc.assert(property, { seed: 2006, numRuns: 200 });
});

test("an improper posterior, a negative count and an impossible probability are refused", () => {
  expect(() => posteriorMedian("or", table([0, 1, 2, 3]), 0)).toThrow(/count of 0 with a constant of 0/);
  expect(() => posteriorMedian("or", table([-1, 1, 2, 3]), 2)).toThrow(RangeError);
  expect(() => posteriorQuantiles("rr", table([1, 1, 2, 3]), 0.5, [1])).toThrow(/between 0 and 1/);
  expect(() => posteriorMedian("hr", table([1, 1, 2, 3]), 0.5)).toThrow(/Choose from: or, rr, mr, irr/);
});
