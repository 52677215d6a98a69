import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { modifiedPca } from "../../pipeline/symposium/selection/modified-pca.ts";
import { ScaledItems } from "../../pipeline/symposium/selection/optimal-scaling.ts";
import { backward, exhaustive } from "../../pipeline/symposium/selection/search.ts";
import reference from "../fixtures/symposium/selection.json";
import { results } from "./record.ts";

const answers = readFileSync(new URL("../../pipeline/symposium/selection/personality.csv", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(",").map(Number));

test.each(reference.unscaled)(
  "both criteria of modified PCA match R's regressions",
  ({ kept, rank, proportion, rv }) => {
    expect(modifiedPca(new ScaledItems(answers).correlations, kept, rank)).toMatchObject({
      proportion: expect.closeTo(proportion, 9),
      rv: expect.closeTo(rv, 9),
    });
  },
);

test.each(reference.scaled)(
  "optimal scaling reaches the maximum that R's optimiser finds",
  ({ kept, rank, proportion }) => {
    const scaled = new ScaledItems(answers.map((row) => row.slice(0, 8)));
    scaled.refit(kept, rank);
    expect(modifiedPca(scaled.correlations, kept, rank).proportion).toBeCloseTo(proportion, 4);
    for (const scores of scaled.scores) expect(scores).toEqual(scores.toSorted());
  },
);

test("an item that everyone answers alike is refused", () => {
  expect(() => new ScaledItems(answers.map((row) => [row[0], 3]))).toThrow("same answer from everyone");
});

test("the item parameters and both IRT criteria match mirt's", () => {
  const { items, searches } = results["selection-personality-irt"];
  expect(items).toEqual(
    reference.items.map(({ name, a, b }) => ({ name, a: expect.closeTo(a, 2), b: expect.closeTo(b, 2) })),
  );
  for (const { criterion, backward } of searches) {
    const steps = backward.flatMap(({ kept, value }) => {
      const expected = reference.closeness.find((subset) => subset.kept.join() === kept.join());
      return expected ? value / expected[criterion] : [];
    });
    expect(steps.length).toBeGreaterThan(1);
    for (const ratio of steps) expect(ratio).toBeCloseTo(1, 3);
  }
});

test("backward elimination is never better than trying every subset, and equals it when merits add", () => {
  const total = (values) => (items) => items.reduce((sum, item) => sum + values[item], 0);
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 3, maxLength: 7 }), (values) => {
      const merits = (search, merit) => search(values.length, 1, merit).map((subset) => subset.merit);
      expect(merits(backward, total(values))).toEqual(merits(exhaustive, total(values)));
      const rugged = (items) => Math.sin(total(values)(items));
      const best = merits(exhaustive, rugged);
      expect(merits(backward, rugged).every((merit, i) => merit <= best[i])).toBe(true);
    }),
    { seed: 2017 },
  );
});
