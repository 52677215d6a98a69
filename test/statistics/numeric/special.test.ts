import * as numeric from "recount/numeric";
import { expect, test } from "vitest";

// The expected values are SciPy's.
test.each([
  ["digamma", [0.01], -100.56088545786868],
  ["digamma", [3.5], 1.103156640645243],
  ["digamma", [1e6], 13.81551005796419],
  ["trigamma", [0.1], 101.43329915079275],
  ["trigamma", [12], 0.0869018728717684],
  ["polygamma", [2, 0.7], -6.434992874190923],
  ["polygamma", [3, 25], 0.0001358846365082737],
  ["polygamma", [6, 2.5], -1.318006107550035],
  ["gammaln", [0.3], 1.0957979948180756],
  ["betainc", [0.3, 3.2, 5.5], 0.3620342080145418],
  ["betainc", [0.999, 3.2, 5.5, true], 9.64693210370181e-16],
  ["gammainc", [1.2, 2.5], 0.20852587940567532],
  ["chiSquaredTail", [200, 3], 4.218541107192018e-43],
  ["normalCdf", [-9], 1.1285884059538324e-19],
  ["normalQuantile", [1e-12], -7.034483825301131],
  ["pow", [2, 0.5], Math.SQRT2],
])("%s(%j)", (name, args, expected) => {
  expect({ ...numeric }[name](...args) / expected).toBeCloseTo(1, 12);
});

test("the chi-squared tail is right at both ends", () => {
  expect([0, Infinity].map((x) => numeric.chiSquaredTail(x, 2))).toEqual([1, 0]);
});

// R: pchisq(x, df, lower.tail = FALSE).
test.each([
  [1e-9, 1, 0.99997476867478],
  [1300, 1, 1.1303728441493e-284],
  [3, 2, 0.22313016014843],
  [0.2, 3, 0.97758929776165],
  [900, 12, 5.7438891920909e-185],
  [2005, 401, 4.8556643192572e-211],
  [2018.99, 1999, 0.37234987339855],
  [1900, 2000, 0.94494531376926],
  [19999, 19999, 0.49867015841355],
  [101000, 99999, 0.012794947728403],
])("the chi-squared tail beyond %d on %d degrees of freedom is %d", (x, df, p) => {
  expect(numeric.chiSquaredTail(x, df) / p).toBeCloseTo(1, 11);
});
