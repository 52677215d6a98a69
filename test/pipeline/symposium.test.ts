import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { statistics } from "../../pipeline/symposium/directional/statistics.ts";
import { symbols } from "../../pipeline/symposium/discriminant/design.ts";
import { advantageOfZ, expandedRate } from "../../pipeline/symposium/discriminant/theorems.ts";
import { describe as describeSample, estimates } from "../../pipeline/symposium/gamma/estimators.ts";
import { majoriser } from "../../pipeline/symposium/scaling/majorise.ts";
import { loss, unfoldedLoss } from "../../pipeline/symposium/scaling/model.ts";
import { iterate } from "../../pipeline/symposium/scoring/convergence.ts";
import { em, scoring } from "../../pipeline/symposium/scoring/updates.ts";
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
  for (const row of homogeneity.rows) {
    const ours = results[`homogeneity-size[risk=${row.q},strata=${row.K},n=${row.n},oddsRatio=${row.OR}]`];
    const trials = [2500 * (1 - ours.undefined), 5000 - row.undefined];
    expect(rateGap(ours.cochran, 2500, row.T1, 5000)).toBeLessThan(CHANCE);
    for (const [name, column] of Object.entries({ breslowDay: "T2", repaired: "T3", printed: "T3_literal" })) {
      expect(rateGap(ours[name], trials[0], row[column], trials[1]), `${name} ${JSON.stringify(row)}`).toBeLessThan(
        CHANCE,
      );
    }
  }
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
    for (const { shape, n, column, status, value, se } of gamma[quantity]) {
      const ours = results[`gamma[shape=${shape},n=${n}]`][column][quantity];
      const place = `${column} at shape ${shape} and n = ${n}`;
      expect("se" in ours, place).toBe(status === "regular");
      if (status === "regular")
        expect(Math.abs(ours.value - value) / Math.hypot(ours.se, se), place).toBeLessThan(CHANCE);
    }
  });

  test("are plausible, and never reproduced, in the 102 cells without a standard error", () => {
    const irregular = ["mean", "mse"].flatMap((quantity, table) =>
      gamma[quantity]
        .filter(({ status, column }) => status !== "regular" && !/closed|divn/.test(column))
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
    for (const row of discriminant.scaled) {
      expect(expandedRate("W", row, row.c)).toBeCloseTo(row.W_theorem1, 9);
      expect(expandedRate("Z", row, symbols(row).kappa * row.c)).toBeCloseTo(row.Z_theorem2, 9);
    }
    for (const row of discriminant.theorem3) expect(advantageOfZ(row)).toBeCloseTo(row.formula, 9);
  });
});

test("the rejection rates of the sphericity tests agree with the reference", () => {
  const names = {
    FP: "AD",
    FP_KS: "KS",
    "RP1-S": "single",
    "RP10-S": "Bonferroni",
    "RP10-S_BH": "BH",
    "RP10-S_BY": "BY",
  };
  for (const { p, test, column, value, se } of sphericity.cells) {
    const { hits, trials } = results.sphericity[p === 3 ? "low" : "high"].rejections[column][names[test]];
    const error = Math.sqrt((value * (1 - value)) / trials + se ** 2);
    expect(Math.abs(hits / trials - value), `${test} ${column} at p = ${p}`).toBeLessThanOrEqual(
      CHANCE * error + 1 / trials,
    );
  }
});

test.each([
  ["EM", em],
  ["a unit step", scoring(1)],
  ["a longer step", scoring(1.3)],
])("%s reaches the maximum of the observed likelihood", (_, update) => {
  expect(iterate(update, samples.normal.cases).theta).toEqual(samples.normal.estimate.map((x) => expect.closeTo(x, 5)));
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
