import mt19937 from "@stdlib/random-base-mt19937";
import * as numeric from "recount/numeric";
import { expect, test } from "vitest";

const { betainc, drawBinomial, drawChiSquared, drawExponential, drawGamma, drawLogGamma, drawNormal } = numeric;
const { chiSquaredTail, gammainc, normalCdf } = numeric;
const DRAWS = 200_000;

test.each([
  ["normal", drawNormal, normalCdf, [-3.6, -2, -0.5, 0, 0.1, 1, 3, 3.6]],
  ["exponential", drawExponential, (x) => -Math.expm1(-x), [0.01, 1, 5]],
  ["gamma of shape 0.3", (r) => drawGamma(r, 0.3), (x) => gammainc(x, 0.3), [1e-6, 0.1, 1, 4]],
  ["gamma of shape 7", (r) => drawGamma(r, 7), (x) => gammainc(x, 7), [2, 7, 15]],
  ["log gamma of shape 0.005", (r) => drawLogGamma(r, 0.005), (x) => gammainc(Math.exp(x), 0.005), [-600, -100, -1]],
  ["chi-squared on 1", (r) => drawChiSquared(r, 1), (x) => 1 - chiSquaredTail(x, 1), [0.01, 1, 6]],
  ["chi-squared on 5", (r) => drawChiSquared(r, 5), (x) => 1 - chiSquaredTail(x, 5), [1, 5, 12]],
  ["binomial of 12", (r) => drawBinomial(r, 12, 0.7), (k) => betainc(0.3, 12 - k, k + 1), [4, 8, 11]],
  ["binomial of 9000", (r) => drawBinomial(r, 9000, 0.4), (k) => betainc(0.6, 9000 - k, k + 1), [3500, 3600, 3660]],
])("%s variates follow their distribution function", (_name, draw, cdf, points) => {
  const random = mt19937.factory({ seed: 2006 }).normalized;
  const draws = Float64Array.from({ length: DRAWS }, () => draw(random));
  for (const x of points) {
    const p = cdf(x);
    const share = draws.filter((value) => value <= x).length / DRAWS;
    expect(Math.abs(share - p)).toBeLessThan(4 * Math.sqrt((p * (1 - p)) / DRAWS));
  }
});

test("impossible parameters are refused", () => {
  expect(() => drawGamma(Math.random, Number.NaN)).toThrow(RangeError);
  expect(() => drawLogGamma(Math.random, 0)).toThrow(RangeError);
  expect(() => drawBinomial(Math.random, 2.5, 0.5)).toThrow(RangeError);
});
