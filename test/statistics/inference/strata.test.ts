import fc from "fast-check";
import { strata } from "recount/stats";
import { describe, expect, test } from "vitest";
import { expectClose, reference } from "./reference.ts";

const table = (a, b, c, d) => ({ a, b, c, d });
const ratio = ({ estimate, log, se, lb, ub }) => ({ estimate, log, se, lower: lb, upper: ub });
const chi = ({ statistic, df, p }) => ({ statistic, df, p });
const { datasets } = reference("stratified");

describe.each(datasets.filter(({ kind }) => kind === "2x2"))("$id", (data) => {
  const result = strata(data.strata.map(({ study, ai, bi, ci, di }) => ({ study, ...table(ai, bi, ci, di) })));

  test("pools as metafor does, and names what it drops", () => {
    expectClose(result.mhOr, ratio(data.mh_or), 1e-9, 1e-15);
    expectClose(result.mhRr, ratio(data.mh_rr), 1e-9, 1e-15);
    expect(result.dropped.map(({ study }) => study)).toEqual(data.uninformative);
  });

  test("tests as R does", () => {
    const { cmh, breslow_day: breslowDay } = data;
    expectClose(result.cmh, chi(cmh));
    expectClose(result.cmh.corrected, { statistic: cmh.statistic_corrected, p: cmh.p_corrected });
    expectClose(result.cochranQ, chi(data.cochran_q_informative_only));
    expectClose(result.cochranQAll, chi(data.cochran_q));
    expectClose(result.breslowDay, chi(breslowDay));
    expectClose(result.tarone, { statistic: breslowDay.statistic_tarone, p: breslowDay.p_tarone });
    expectClose(result.fujiiDoubled, chi(data.fujii_t3));
    expectClose(result.fujii, chi(data.fujii_ordered));
    for (const [index, fit] of result.fits.entries()) {
      const expected = data.fujii_t3.strata?.[index];
      expect(fit?.small).toBe(expected?.small);
      if (fit)
        expectClose(
          fit,
          { fitted: expected.fitted_a, breslowDay: expected.x2, fujiiDoubled: expected.y2 },
          1e-9,
          1e-15,
        );
      if (fit?.small) expectClose(fit, { midP: expected.midp_ordered, midPDoubled: expected.midp });
    }
  });
});

test("rates pool as in metafor", () => {
  const data = datasets.find(({ kind }) => kind === "rates");
  const result = strata(data.strata.map(({ x1i, t1i, x2i, t2i }) => ({ x1: x1i, t1: t1i, x2: x2i, t2: t2i })));
  expectClose(result.mhIrr, ratio(data.mh_irr));
  expectClose(result.cochranQAll, chi(data.cochran_q));
  expect(result.cochranQ.df).toBe(2);
  expect(result.dropped).toEqual([{ study: "3", reason: "no events in either group" }]);
});

test("strata of one person or none change nothing", () => {
  const tables = [table(3, 7, 1, 9), table(6, 4, 2, 8)];
  const { mhOr, mhRr, cmh, cochranQ, tarone, fujii } = strata(tables);
  const padded = strata([...tables, table(1, 0, 0, 0), table(0, 0, 0, 0)]);
  expect(padded).toMatchObject({ mhOr, mhRr, cmh, cochranQ, tarone, fujii });
});

test("Fujii's statistic stays finite when a mid-p value underflows", () => {
  const { fits } = strata([table(1e7, 1e7, 1e7, 1e7), table(400, 0, 0, 1e6)]);
  expect(fits[1].midP).toBe(0);
  // R: dhyper and pchisq, both in logs.
  expectClose(fits[1], { fujiiDoubled: 7042.12800927802, fujii: 7043.51410688499 });
});

test("a stratum's mid-p value counts less likely outcomes whole, and equally likely ones by half", () => {
  // The pooled odds ratio is 1, so the weights of 0 to 4 events are 1, 16, 36, 16 and 1 in 70.
  const tied = strata([table(3, 1, 1, 3), table(1, 3, 3, 1)]).fits[0];
  expectClose(tied, { midP: (2 + 32 / 2) / 70 });
  // Here they are 1, 12, 18 and 4 in 35 for 0 to 3 events.
  const [one, three] = strata([table(1, 2, 3, 1), table(2, 1, 1, 3), table(3, 0, 1, 3), table(1, 3, 3, 0)]).fits.filter(
    (_, index) => index % 2 === 0,
  );
  expectClose(one, { midP: (1 + 4 + 12 / 2) / 35, midPDoubled: (2 * (1 + 12 / 2)) / 35 });
  expectClose(three, { midP: (1 + 4 / 2) / 35, midPDoubled: 4 / 35 });
});

test("every value is a number in its range or has a stated reason, and swapping groups inverts the ratio", () => {
  const count = fc.oneof(
    fc.nat(2),
    fc.nat(30),
    fc.nat().map((n) => 5 * n),
  );
  const tables = fc.array(fc.record({ a: count, b: count, c: count, d: count }), { minLength: 1, maxLength: 5 });
  const holds = (given) => {
    const result = strata(given);
    const swapped = strata(given.map(({ a, b, c, d }) => table(c, d, a, b)));
    for (const name of ["mhOr", "mhRr"]) {
      const { lower, upper, note, estimate } = result[name];
      expect(Boolean(note)).toBe(!(lower < upper));
      expectClose(swapped[name], { estimate: 1 / estimate });
    }
    for (const name of ["cmh", "cochranQ", "breslowDay", "tarone", "fujii", "fujiiDoubled"]) {
      const { statistic, p, note } = result[name];
      expect(/^undefined/.test(note ?? "")).toBe(!(Number.isFinite(statistic) && p >= 0 && p <= 1));
      expectClose(swapped[name], { statistic }, 1e-7, 1e-7);
    }
  };
  fc.assert(fc.property(tables, holds), { seed: 6, numRuns: 500 });
});

test("impossible input is refused", () => {
  expect(() => strata([])).toThrow(/no strata/);
  expect(() => strata([table(1, -2, 3, 4)])).toThrow(/count b is -2/);
  expect(() => strata([table(1, 2, 3, 4)], { level: 95 })).toThrow(/such as 0.95/);
  expect(() => strata([table(1, 2, 3, 4), { x1: 1, t1: 2, x2: 3, t2: 4 }])).toThrow(/one kind/);
});
