import fc from "fast-check";
import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { factorise, invert } from "../../pipeline/symposium/common/linear.ts";
import { boxCox, inverseBoxCox } from "../../pipeline/symposium/kriging/box-cox.ts";
import { fitAll, fitFrom } from "../../pipeline/symposium/kriging/fit.ts";
import { krige } from "../../pipeline/symposium/kriging/krige.ts";
import { likelihood, pointOf } from "../../pipeline/symposium/kriging/likelihood.ts";
import { correlationCurve, placeOf, valueAt } from "../../pipeline/symposium/kriging/matern.ts";
import { experimentalVariogram } from "../../pipeline/symposium/kriging/variogram.ts";
import reference from "../fixtures/symposium/kriging.json";
import { results } from "./record.ts";

const { readings, model } = reference;

test("the Matérn correlation matches R's Bessel function", () => {
  for (const { x, smoothness, correlation } of reference.matern)
    expect(valueAt(correlationCurve(smoothness), placeOf(x * x)), `${x} ${smoothness}`).toBeCloseTo(correlation, 7);
});

test.each(reference.exponential)("the $method likelihood matches nlme's", ({ method, deviance }) => {
  const point = pointOf({ ...model, nugget: 0.1, sill: 0.9, smoothness: 0.5 }, readings);
  expect(likelihood(readings, point, method).deviance).toBeCloseTo(deviance, 5);
});

test.each(["ML", "REML"])("the %s gradient is the slope of the deviance, with two readings at one site", (method) => {
  const doubled = [...readings.slice(0, 40), { ...readings[0], value: 1 }];
  const point = pointOf(model, doubled);
  const at = (axis, by) => likelihood(doubled, point.with(axis, point[axis] + by), method).deviance;
  const slopes = point.map((_, axis) => expect.closeTo((at(axis, 1e-4) - at(axis, -1e-4)) / 2e-4, 4));
  expect(likelihood(doubled, point, method).derivatives(5).gradient).toEqual(slopes);
});

test("a factor and an inverse are right at every size, whatever is left over from the blocks", () => {
  for (let n = 1; n <= 14; n++) {
    const root = Matrix.from1DArray(n, n, readings.flatMap(({ x, y }) => [x, y]).slice(0, n * n));
    const matrix = root.mmul(root.transpose()).add(Matrix.eye(n));
    const lower = factorise(matrix.to2DArray().map((row) => Float64Array.from(row)));
    const half = invert(lower);
    const inverse = new Matrix(half.map((row, i) => half.map((other, j) => (j <= i ? row[j] : other[i]))));
    expect(inverse.mmul(matrix).sub(Matrix.eye(n)).norm(), `size ${n}`).toBeLessThan(1e-9);
  }
});

test("the four fits, and those from the true values, reach the maxima that R's optimiser finds", () => {
  const expected = [...reference.fits, ...reference.fits.slice(2)];
  [...fitAll(readings), ...fitFrom(model, readings)].forEach((fit, i) => {
    const { method, isotropic, aic, angle, ratio } = expected[i];
    expect(fit).toMatchObject({ method, isotropic, aic: expect.closeTo(aic, 1) });
    expect(Math.abs(fit.angle - angle)).toBeLessThan(1);
    expect(fit.ratio / ratio).toBeCloseTo(1, 1);
  });
});

test("ordinary kriging and the experimental variogram match gstat's", () => {
  const { value, variance } = krige(readings, model);
  for (const site of reference.kriged) {
    expect(value(site)).toBeCloseTo(site.value, 6);
    expect(variance(site)).toBeCloseTo(site.variance, 6);
  }
  expect(experimentalVariogram(readings, 150, 4, 5)).toEqual(
    reference.lags.map(({ distance, semivariance, pairs }) => ({
      distance: expect.closeTo(distance, 9),
      semivariance: expect.closeTo(semivariance, 9),
      pairs,
    })),
  );
});

test("the Box–Cox power matches MASS's, and the transformation inverts", () => {
  expect(results["kriging-germany"].lambda).toBeCloseTo(reference.germanPower, 2);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 9999 }), fc.integer({ min: -20, max: 20 }), (hundredths, tenths) => {
      expect(inverseBoxCox(boxCox(hundredths / 100, tenths / 10), tenths / 10)).toBeCloseTo(hundredths / 100, 8);
    }),
    { seed: 2017 },
  );
  expect(() => inverseBoxCox(6, -0.18)).toThrow("No positive value");
});
