import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { statistics } from "../../pipeline/symposium/directional/statistics.ts";
import { symbols } from "../../pipeline/symposium/discriminant/design.ts";
import { advantageOfZ, expandedRate } from "../../pipeline/symposium/discriminant/theorems.ts";
import { describe as describeSample, estimates } from "../../pipeline/symposium/gamma/estimators.ts";
import { majoriser } from "../../pipeline/symposium/scaling/majorise.ts";
import { loss, unfoldedLoss } from "../../pipeline/symposium/scaling/model.ts";
import { iterate } from "../../pipeline/symposium/scoring/convergence.ts";
import { summarise } from "../../pipeline/symposium/scoring/normal.ts";
import { em, scoring } from "../../pipeline/symposium/scoring/updates.ts";
import { largestLead, leadPValues, twoSampleTest } from "../../pipeline/symposium/sphericity/two-sample.ts";
import discriminant from "../fixtures/symposium/discriminant.json";
import gamma from "../fixtures/symposium/gamma.json";
import homogeneity from "../fixtures/symposium/homogeneity.json";
import samples from "../fixtures/symposium/samples.json";
import sphericity from "../fixtures/symposium/sphericity.json";
import { CHANCE, rateGap, results, verdicts } from "./record.ts";

test("all 642 printed cells have a verdict", () => {
  const cells = Object.keys(verdicts()).filter((id) => /^(gamma|discriminant|sphericity)-table-\d\[/.test(id));
  expect(cells).toHaveLength(642);
});

test("the sizes of the homogeneity tests agree with a simulation in NumPy", () => {
  for (const { risk, strata, n, oddsRatio, replicates, defined, cochran, ...sizes } of homogeneity.rows) {
    const task = `homogeneity-size[risk=${risk},strata=${strata},n=${n},oddsRatio=${oddsRatio}]`;
    const ours = results[task];
    expect(rateGap(ours.cochran, 2500, cochran, replicates), task).toBeLessThan(CHANCE);
    for (const [name, size] of Object.entries(sizes))
      expect(rateGap(ours[name], 2500 * (1 - ours.undefined), size, defined), `${name} ${task}`).toBeLessThan(CHANCE);
  }
});

test.each([
  "homogeneity-as-printed",
  "gamma-label",
  "discriminant-label",
  "scoring-printed-updates",
  "directional-printed-ratio",
  "scaling-update",
])("%s fails as printed and holds after its correction", (claim) => {
  expect(verdicts()[claim]).toBe("misprint");
});

describe("gamma estimators", () => {
  test.each(samples.gamma)("match mpmath on $values", ({ values, estimates: expected }) => {
    const found = estimates(describeSample(values));
    for (const [name, [alpha, beta]] of Object.entries(expected)) {
      // A corrected shape is the difference of two numbers as large as the uncorrected one.
      expect(Math.abs(found[name].alpha - alpha), name).toBeLessThan(1e-8 * expected.ML[0]);
      expect(found[name].beta / beta, name).toBeCloseTo(1, 7);
    }
  });

  test.each(["mean", "mse"])("have the reference's %s, and a standard error only where one exists", (quantity) => {
    for (const { shape, n, column, value, se } of gamma[quantity]) {
      const ours = results[`gamma[n=${n}]`].atShape[shape][column][quantity];
      const place = `${column} at shape ${shape} and n = ${n}`;
      expect("se" in ours, place).toBe(se !== undefined);
      if (se !== undefined) expect(Math.abs(ours.value - value) / Math.hypot(ours.se, se), place).toBeLessThan(CHANCE);
    }
  });

  test("are plausible, and never reproduced, in the 102 cells without a standard error", () => {
    const irregular = ["mean", "mse"].flatMap((quantity, table) =>
      gamma[quantity]
        .filter(({ se, column }) => se === undefined && !/closed|divn/.test(column))
        .map(
          ({ shape, n, column }) =>
            verdicts()[`gamma-table-${table + 1}[alpha=${shape === 3 ? 5 : shape},n=${n},${column}]`],
        ),
    );
    expect(irregular).toEqual(Array(102).fill("plausible"));
  });
});

describe("the W and Z rules", () => {
  test("have the reference's error rates", () => {
    for (const { N1, p, delta, column, value } of discriminant.cells) {
      expect(Math.abs(results[`discriminant-rates[N1=${N1},p=${p},delta=${delta}]`][column] - value)).toBeLessThan(
        2e-5,
      );
    }
  });

  test("have the reference's expansions", () => {
    for (const row of discriminant.expansions) {
      expect(expandedRate("W", row, row.c)).toBeCloseTo(row.W, 9);
      expect(expandedRate("Z", row, symbols(row).kappa * row.c)).toBeCloseTo(row.Z, 9);
      expect(advantageOfZ(row)).toBeCloseTo(row.advantage, 12);
    }
  });
});

test("the rejection rates of the sphericity tests agree with the reference", () => {
  for (const { p, test, column, rate, trials } of sphericity.cells) {
    const ours = results.sphericity[p === 3 ? "low" : "high"].rejections[column][test];
    expect(rateGap(ours.hits / ours.trials, ours.trials, rate, trials), `${test} ${column} ${p}`).toBeLessThan(CHANCE);
  }
});

test("counting into bins gives the two-sample p-value that sorting gives, wherever it matters", () => {
  const [byBins, exact] = [twoSampleTest(20, 0.5, 10), leadPValues(20)];
  const values = fc.uniqueArray(fc.integer({ min: -999, max: 999 }), { minLength: 40, maxLength: 40 });
  fc.assert(
    fc.property(fc.noBias(values), fc.noBias(fc.integer({ min: 0, max: 999 })), (all, shift) => {
      const first = Float64Array.from(all.slice(20), (value) => value / 1000);
      const second = Float64Array.from(all.slice(0, 20), (value) => (value + shift + 0.5) / 1000);
      const p = exact[largestLead(first.toSorted(), second.toSorted())];
      expect(byBins(first, second)).toBe(p > 0.05 ? 1 : p < 0.0017 ? 0 : p);
    }),
    { seed: 2017, numRuns: 500 },
  );
});

test.each([
  ["EM", em],
  ["a unit step", scoring(1)],
  ["a longer step", scoring(1.3)],
])("%s reaches the maximum of the observed likelihood", (_, update) => {
  const [{ cases, estimate }] = samples.normal;
  expect(iterate(update, summarise(cases)).theta).toEqual(estimate.map((x) => expect.closeTo(x, 5)));
});

test.each(samples.directional)("the directional statistics match SciPy's fits", ({ first, second, ...expected }) => {
  const total = (angles, f) => angles.reduce((sum, angle) => sum + f(angle), 0);
  const resultant = (angles) => ({ n: angles.length, cos: total(angles, Math.cos), sin: total(angles, Math.sin) });
  const found = statistics(resultant(first), resultant(second));
  for (const [name, value] of Object.entries(expected)) expect(found[name] / value, name).toBeCloseTo(1, 5);
});

test("in cluster scaling the two losses are equal, and the corrected update never raises them", () => {
  const list = (item, length) => fc.array(item, { minLength: length, maxLength: length });
  const tenths = (min, max) => fc.integer({ min, max }).map((x) => x / 10);
  fc.assert(
    fc.property(list(list(tenths(0, 60), 6), 6), list(list(tenths(-30, 30), 2), 5), (data, points) => {
      const model = { clusters: [0, 0, 1, 1, 2, 2], labels: [0, 1, 0], points };
      const next = { ...model, points: majoriser(data, model, "corrected")(points) };
      expect(unfoldedLoss(data, model)).toBeCloseTo(loss(data, model), 8);
      expect(loss(data, next)).toBeLessThanOrEqual(loss(data, model) + 1e-8);
    }),
    { seed: 2017 },
  );
});

test("the association rules imply the shares of the groups that a separate calculation found", () => {
  for (const [group, share] of Object.entries({ F1: 0.116, F2: 0.151, M3: 0.214, F3: 0.232 })) {
    const { low, high } = results.association.group.find(({ name }) => name === group);
    expect(Math.abs((low + high) / 2 - share)).toBeLessThan(0.0015);
  }
});
