import { expect, test } from "vitest";
import { compareValues } from "../../src/record/compare-values.ts";

test.each([
  [1e-30, 1e-20],
  [1e12, 1e12 + 1],
  [0, 1e-9],
  [[1], [1, 2]],
  [{ a: 1 }, { b: 1 }],
  [Infinity, 1e308],
  ["1", 1],
])("%o and %o are different", (recorded, now) => {
  expect(compareValues(recorded, now, "unpublished").status).toBe("different");
});

test.each([
  [0, 0.1 + 0.2 - 0.3],
  [-2e-16, 3e-17],
  [3, 3.0000000000000004],
  [6.6e-34, 6.600000000001e-34],
])("%o and %o are within rounding", (recorded, now) => {
  expect(compareValues(recorded, now, "unpublished").status).toBe("within rounding");
});

test.each([
  [3e-13, 8e-20, "different"],
  [0, 1e-16, "different"],
  [3e-13, 3.0000000000001e-13, "within rounding"],
])("published, %o and %o are %s", (recorded, now, status) => {
  expect(compareValues(recorded, now, "published").status).toBe(status);
});
