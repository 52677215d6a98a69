import fc from "fast-check";
import { estimate, formatInterval, formatP } from "recount/stats";
import { describe, expect, test } from "vitest";
import { expectClose, reference } from "./reference.ts";

const METAFOR_NAMES = { or: "OR", rr: "RR", mr: "MPRR", irr: "IRR" };
const table = (a, b, c, d) => ({ a, b, c, d });

describe.each(reference("single-tables").tables)("$id", (data) => {
  const { a, b, c, d, t1, t2 } = data;
  const run = (measure, options) =>
    estimate(measure === "irr" ? { x1: a, t1, x2: c, t2 } : { a, b, c, d }, {
      measure,
      keepUninformative: true,
      ...options,
    });

  function expectWald(options, values) {
    for (const [measure, name] of Object.entries(METAFOR_NAMES)) {
      const { yi, vi, lb, ub } = values[name];
      const found = run(measure, options);
      if (vi > 1e-300) expectClose(found, { yi, vi, lower: Math.exp(lb), upper: Math.exp(ub) }, 1e-9, 1e-15);
      else expect(found.note).toMatch(/uninformative|variance would be 0|empty cell/);
    }
  }

  test("amended estimates match metafor", () => {
    for (const c of [0.25, 0.5, 1]) expectWald({ c }, data.thesis[`c=${c}`]);
    for (const c of [0, 0.5]) {
      for (const to of ["all", "only0"]) expectWald({ c, to, totals: "n+2c" }, data.metafor[`add=${c},to=${to}`]);
    }
  });

  test("the default limits match R", () => {
    for (const [level, byMeasure] of Object.entries(data.usual)) {
      for (const [measure, [lower, upper]] of Object.entries(byMeasure)) {
        expectClose(run(measure, { level: Number(level) }), { lower, upper }, 1e-7);
      }
    }
  });

  test.each(["or", "irr"])("exact and mid-p inference on %s matches R", (measure) => {
    const expected = data[`exact_${measure}`];
    const exact = run(measure, { method: "exact" });
    expectClose(exact, {
      estimate: expected.cmle,
      lower: expected.exact_lb,
      upper: expected.exact_ub,
      p: expected.p_two_sided_minlike,
      pCentral: expected.p_two_sided_central,
      pLess: expected.p_less,
      pGreater: expected.p_greater,
    });
    expectClose(exact, { log10P: expected.log10_p_two_sided_minlike }, 1e-9, 1e-12);
    expectClose(run(measure, { method: "midp" }), {
      estimate: expected.median_unbiased,
      lower: expected.midp_lb,
      upper: expected.midp_ub,
      p: expected.midp_two_sided,
      pLess: expected.midp_less,
      pGreater: expected.midp_greater,
    });
  });
});

test.each(["amended", "bayes", "exact", "midp"])("%s invents no evidence", (method) => {
  for (const empty of [table(0, 10, 0, 200), table(0, 0, 3, 5), table(9, 0, 14, 0), { x1: 0, t1: 1, x2: 0, t2: 9 }]) {
    const nothing = { estimate: null, lower: null, upper: null, yi: null, vi: null, informative: false };
    expect(estimate(empty, { method })).toMatchObject(nothing);
  }
});

test("a constant, a rule for it or a rule for totals selects the amended estimator", () => {
  const methodOf = (options) => estimate(table(1, 9, 4, 6), { measure: "rr", ...options }).method;
  expect([{}, { c: 0 }, { to: "all" }, { totals: "n+c" }, { c: 1, method: "bayes" }].map(methodOf)).toEqual([
    "midp",
    "amended",
    "amended",
    "amended",
    "bayes",
  ]);
});

test("the amended marginal ratio adds ¼ to each cell, and an empty row of pairs is evidence", () => {
  const found = estimate(table(4, 7, 0, 0), { measure: "mr", method: "amended" });
  expectClose(found, { estimate: 11.5 / 4.5, constant: 0.25 });
});

test("only the default gives way to exact limits in a lopsided table, and it says so", () => {
  expect(estimate(table(2, 8, 700, 1300))).toMatchObject({ method: "exact", note: expect.stringMatching(/^exact/) });
  expect(estimate(table(2, 8, 700, 1300), { method: "midp" })).toMatchObject({ method: "midp", note: null });
});

test("an amended relative risk keeps its width when everyone has the event", () => {
  const { vi } = estimate(table(9, 0, 14, 0), { measure: "rr", totals: "n+2c" });
  const found = estimate(table(9, 0, 14, 0), { measure: "rr", method: "amended" });
  expect(found).toMatchObject({ estimate: 1, vi, informative: true });
});

test("default limits for rr and mr hold their estimate, invert with the groups, and for mr agree with p", () => {
  const count = fc.oneof(fc.nat(2), fc.nat(40), fc.nat(3000), fc.nat(1e7));
  const holds = (a, b, c, d, measure, level) => {
    const found = estimate(table(a, b, c, d), { measure, level });
    fc.pre(found.informative);
    expect(found.lower <= found.estimate && found.estimate <= found.upper && found.lower < found.upper).toBe(true);
    const swapped = estimate(measure === "rr" ? table(c, d, a, b) : table(a, c, b, d), { measure, level });
    expectClose(swapped, { lower: 1 / found.upper }, 1e-8);
    if (measure === "mr" && Math.abs(found.p - (1 - level)) > 1e-9) {
      expect(found.lower > 1 || found.upper < 1).toBe(found.p < 1 - level);
    }
  };
  const options = [fc.constantFrom("rr", "mr"), fc.constantFrom(0.01, 0.6, 0.95, 0.999999)];
  fc.assert(fc.property(count, count, count, count, ...options, holds), { seed: 6, numRuns: 1000 });
});

test("a posterior rate ratio allows for person-time", () => {
  // R: q <- qbeta(c(0.5, 0.05, 0.95), 0.5, 4.5); q / (1 - q) * 300 / 100
  const found = estimate({ x1: 0, t1: 100, x2: 4, t2: 300 }, { method: "bayes", level: 0.9 });
  expectClose(found, { estimate: 0.1646061385116, lower: 0.0013857521539346, upper: 1.7057850097331 });
});

test("exact limits past 2³¹ agree with Wald's, and p-values keep their logarithm", () => {
  const large = table(3e9, 4e9, 5e9, 6e9);
  const { estimate: ratio, lower, upper, vi } = estimate(large, { c: 0 });
  const found = estimate(large, { method: "midp" });
  expectClose(found, { estimate: ratio, lower, upper, vi });
  expect(found.p).toBe(0);
  // R: phyper(3e9, 8e9, 10e9, 7e9, log.p = TRUE) / log(10), doubled.
  expectClose(estimate(large, { method: "exact" }), { log10P: -2540636.145537 }, 1e-7);
});

test("intervals hold their estimate and have width, and swapping the groups inverts them", () => {
  const count = fc.oneof(fc.nat(2), fc.nat(40), fc.nat(1e7));
  const method = fc.constantFrom("amended", "bayes", "exact", "midp");
  const holds = (a, b, c, d, method, rates, level) => {
    const make = (a, b, c, d) => (rates ? { x1: a, t1: b + 0.5, x2: c, t2: d + 0.5 } : table(a, b, c, d));
    const found = estimate(make(a, b, c, d), { method, level });
    fc.pre(found.informative);
    expect(found.lower <= found.estimate && found.estimate <= found.upper && found.lower < found.upper).toBe(true);
    const swapped = estimate(make(c, d, a, b), { method, level });
    expectClose(swapped, { estimate: 1 / found.estimate, lower: 1 / found.upper }, 1e-8);
    if (found.p === undefined) return;
    expect(found.p >= 0 && found.p <= 1).toBe(true);
    expectClose(swapped, { log10P: found.log10P }, 1e-8, 1e-8);
  };
  const level = fc.constantFrom(0.5, 0.95, 0.999999);
  fc.assert(fc.property(count, count, count, count, method, fc.boolean(), level, holds), { seed: 6, numRuns: 1000 });
});

test.each([
  [table(1.5, 2, 3, 4), {}, /count a is 1.5/],
  [table(1, 2, 3, 4), { measure: "rr", method: "exact" }, /or and irr/],
  [table(1, 2, 3, 4), { measure: "irr" }, /needs x1, t1, x2 and t2/],
  [table(1, 2, 3, 4), { method: "wald" }, /Choose from/],
  [table(1, 2, 3, 4), { c: -1 }, /constant is -1/],
  [table(1e12, 1e12, 3, 4), { method: "exact" }, /at most 10¹²/],
  [{ x1: 1, t1: 0, x2: 1, t2: 1 }, {}, /t1 is 0/],
])("%j with %j is refused", (given, options, message) => {
  expect(() => estimate(given, options)).toThrow(message);
});

test("text tells close limits apart, and writes a p-value that underflows", () => {
  expect(formatInterval({ estimate: 1.00021, lower: 1.00011, upper: 1.00031 })).toEqual([
    "1.00021",
    "1.00011",
    "1.00031",
  ]);
  expect(formatInterval({ estimate: 0, lower: null, upper: 12345.6 })).toEqual(["0", "–", "12346"]);
  expect(formatP(0, Math.log10(2.5) - 1750)).toBe("2.5e-1750");
});
