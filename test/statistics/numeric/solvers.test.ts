import fc from "fast-check";
import { findMinimum, findRoot, sum } from "recount/numeric";
import { expect, test } from "vitest";

const inside = fc.double({ min: -9, max: 9, noNaN: true });

test("findRoot finds smooth, flat and discontinuous crossings", () => {
  fc.assert(
    fc.property(
      inside,
      fc.constantFrom(Math.expm1, (x) => x * x * x, Math.sign),
      (root, shape) => {
        expect(findRoot((x) => shape(x - root), -10, 10)).toBeCloseTo(root, 12);
      },
    ),
    { seed: 1 },
  );
});

test("findRoot copes with infinite values and refuses an interval with no change of sign", () => {
  expect(findRoot(Math.log, 0, 50)).toBeCloseTo(1, 13);
  expect(() => findRoot(Math.exp, 0, 1)).toThrow(/No root is bracketed/);
});

test("findMinimum finds smooth minima and kinks", () => {
  fc.assert(
    fc.property(inside, fc.constantFrom(Math.cosh, Math.abs), (at, shape) => {
      expect(findMinimum((x) => shape(x - at), -10, 10).x).toBeCloseTo(at, 6);
    }),
    { seed: 1 },
  );
});

test("sum keeps what a plain loop loses", () => {
  expect(sum([1, 1e100, 1, -1e100])).toBe(2);
  expect(sum([])).toBe(0);
  expect(sum([1, Infinity])).toBe(Infinity);
});
