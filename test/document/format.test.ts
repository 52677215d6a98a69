import fc from "fast-check";
import { expect, test } from "vitest";
import { formatNumber, numberTex, shownText } from "../../src/document/number-format.ts";

test.each([
  [-0.001, "fixed(2)", "0.00"],
  [1.005, "fixed(2)", "1.01"],
  [-2.675, "fixed(2)", "−2.68"],
  [0.5, "fixed(0)", "1"],
  [-2.5, "int", "−3"],
  [0.145, "percent(0)", "15%"],
  [0.6403, "percent(1)", "64.0%"],
  [0, "percent(1)", "0.0%"],
  [-156849, "int", "−156,849"],
  [0.1, "sig(3)", "0.100"],
  [0, "sig(3)", "0.00"],
  [1.015, "sig(3)", "1.02"],
  [9.995, "sig(3)", "10.0"],
  [12345, "sig(2)", "12000"],
  [1.25e-9, "sig(2)", "1.3 × 10^−9"],
  [9.96e9, "sig(2)", "1.0 × 10^10"],
  [0.1 + 0.2, undefined, "0.3"],
  [100.00001, undefined, "100"],
  [123456.7, undefined, "123457"],
  [-Infinity, "fixed(2)", "−∞"],
  [0.0315, "pvalue", "= 0.032"],
  [0.001, "pvalue", "= 0.001"],
  [0.00096, "pvalue", "< 0.001"],
  [0, "pvalue", "< 0.001"],
  [0.004, "pvalue(2)", "< 0.01"],
])("%d as %s is %s", (value, format, text) => {
  expect(shownText(value, format, 4)).toBe(text);
});

test("a number that is no probability is no p-value", () => {
  expect(() => shownText(1.2, "pvalue")).toThrow("1.2 is not a p-value");
});

test("in a formula, a number keeps its meaning", () => {
  expect(["1,234", "5%", "1.2e-9", "-Infinity"].map(numberTex)).toEqual([
    "1{,}234",
    "5\\%",
    "1.2 \\times 10^{-9}",
    "-\\infty",
  ]);
});

test("rounding agrees with ICU's, which also takes decimal halves away from zero", () => {
  const decimals = fc.tuple(fc.integer({ min: -999_999, max: 999_999 }), fc.integer({ min: 0, max: 4 }));
  const icu = (value, options) =>
    value.toLocaleString("en", { useGrouping: false, signDisplay: "negative", ...options });
  fc.assert(
    fc.property(decimals, fc.integer({ min: 1, max: 5 }), ([units, shift], digits) => {
      const value = Number(`${units}e-${shift}`);
      const places = { minimumFractionDigits: digits - 1, maximumFractionDigits: digits - 1 };
      expect(formatNumber(value, `fixed(${digits - 1})`, 6)).toBe(icu(value, places));
      expect(formatNumber(value, `percent(${digits - 1})`, 6)).toBe(icu(value, { ...places, style: "percent" }));
      expect(formatNumber(value, `sig(${digits})`, 6)).toBe(
        icu(value, { minimumSignificantDigits: digits, maximumSignificantDigits: digits }),
      );
    }),
    { seed: 1, numRuns: 1000 },
  );
});
