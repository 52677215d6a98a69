import fc from "fast-check";
import { expect, test } from "vitest";
import { verdictWithCorrection } from "../../pipeline/common/findings.ts";
import { tallies } from "../../src/audit/audit.ts";
import { cellRows } from "../../src/audit/cell-rows.ts";
import { auditOne } from "./claim.ts";

const table = (text, cells, more = "") => auditOne(`printed: t.csv\nrun: c.ts\n${more}`, { "claim:t": cells }, text);
const judge = (printed, cell) => table(`n,x\n1,"${printed}"`, [{ row: { n: 1 }, column: "x", ...cell }]).verdict;

test.each([
  ["0.12", { value: 0.1249 }, "reproduced"],
  ["0.120", { value: 0.1249 }, "not-reproduced"],
  ["5.37e3", { value: 5374 }, "reproduced"],
  ["5.37 × 10^3", { value: 5376 }, "not-reproduced"],
  ["−0.5*", { value: -0.54 }, "reproduced"],
  ["<0.001", { value: 1e-9 }, "reproduced"],
  ["<0.001", { value: 0.002 }, "not-reproduced"],
  ["Inf", { value: 3 }, "not-reproduced"],
  ["∞", { value: Infinity }, "reproduced"],
  ["-Inf", { value: Infinity }, "not-reproduced"],
  // One cell's limit is the normal quantile 2.5758, and the two errors make 0.05.
  ["1.00", { value: 1.005 + 0.05 * 2.57, se: 0.03, paperSe: 0.04 }, "reproduced"],
  ["1.00", { value: 1.005 + 0.05 * 2.58, se: 0.03, paperSe: 0.04 }, "not-reproduced"],
  ["9.45", { value: 9.45, range: [8, 120] }, "plausible"],
  ["7.99", { value: Infinity, range: [8, 120] }, "not-reproduced"],
  ["1", { value: Number.NaN, unchecked: "No data." }, "not-checkable"],
])("%s against %o is %s", (printed, cell, verdict) => {
  expect(judge(printed, cell)).toBe(verdict);
});

test("a number agrees with itself at any rounding, and not with the next printed value but one", () => {
  fc.assert(
    fc.property(fc.double({ min: -1e7, max: 1e7, noNaN: true }), fc.nat(5), (value, digits) => {
      const text = value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });
      expect(judge(text, { value })).toBe("reproduced");
      expect(judge(text, { value: value + 2 * 10 ** -digits })).toBe("not-reproduced");
    }),
    { seed: 1 },
  );
});

test("the limit widens with the number of cells, and one miss makes the table partly reproduced", () => {
  const rows = [...Array(100).keys()];
  const withGap = (z) =>
    table(
      `n,x\n${rows.map((n) => `${n},0.00000`).join("\n")}`,
      rows.map((n) => ({ row: { n }, column: "x", value: n ? 0 : z, se: 1 })),
    );
  // qnorm(1 - 0.005 / 100) is 3.8906 in R.
  expect(withGap(3.89).verdict).toBe("reproduced");
  expect(withGap(3.9)).toMatchObject({ verdict: "partly", found: expect.stringContaining("99 reproduced, 1 not") });
});

test("a printed cell that we cannot check is a finding, and a faulty cell of ours an error", () => {
  const one = [{ row: { n: 1 }, column: "x", value: 1 }];
  expect(judge("O.5", { value: 0.5 })).toBe("not-checkable");
  expect(table("n,x\n1,1\n1.0,2", one).verdict).toBe("partly");
  expect(table("n,x\n1,1\n2,2", one).cells[1]).toMatchObject({ line: 3, unchecked: "We have no such row." });
  expect(() => table("n,x\n1,1", [...one, ...one])).toThrow("has 2 recomputed values");
  expect(() => judge("1", { value: Number.NaN })).toThrow("recomputed as NaN");
  expect(() => judge("1", { value: 5, se: Infinity })).toThrow("no finite standard error");
});

const DICE = "total,chance\n2,0.028\n10,0.038";
const CHANCES = [2, 10].map((total) => ({ row: { total }, column: "chance", value: (6 - Math.abs(total - 7)) / 36 }));
const corrected = (total, to) => `correction: Swapped.\ncorrected: [{ row: { total: ${total} }, to: ${to} }]`;

test("a misprint fails as printed and holds as corrected", () => {
  expect(table(DICE, CHANCES, corrected(10, "0.083"))).toMatchObject({
    verdict: "misprint",
    correction: "Swapped.",
    cells: [{ verdict: "reproduced" }, { verdict: "misprint", printed: "0.038", corrected: "0.083" }],
  });
  expect(table(DICE, CHANCES, corrected(10, "0.080"))).toMatchObject({ verdict: "partly", correction: undefined });
  expect(table(DICE, CHANCES, corrected(2, "0.03")).verdict).toBe("partly");
  expect(() => table(DICE, CHANCES, corrected(11, "0.083"))).toThrow("No printed cell is there");
});

test.each([
  [[false], [true, true], "misprint"],
  [[true], [true], "reproduced"],
  [[false], [true, false], "not-reproduced"],
])("checks of %j as printed and %j as corrected give %s", (asPrinted, corrected, verdict) => {
  expect(verdictWithCorrection("Read b.", { asPrinted, corrected }).verdict).toBe(verdict);
});

test("an assumption marks the cells that the claim or its function names, or else all, and is counted apart", () => {
  const marks = (cells, more) => table(DICE, cells, more).cells.map(({ assumed }) => Boolean(assumed));
  const flagged = [{ ...CHANCES[0], assumed: true }, CHANCES[1]];
  expect(marks(CHANCES, "")).toEqual([false, false]);
  expect(marks(CHANCES, "assumes: Fair dice.")).toEqual([true, true]);
  expect(marks(CHANCES, "assumes: Fair dice.\naffects: [{ row: { total: 10 } }]")).toEqual([false, true]);
  expect(marks(flagged, "assumes: Fair dice.")).toEqual([true, false]);
  expect(() => marks(flagged, "")).toThrow('Say in "assumes"');
  expect(() => marks(CHANCES, "assumes: A.\naffects: [{ column: chanse }]")).toThrow('Did you mean "chance"');
  expect(() => marks(CHANCES, "labels: { totl: Total }")).toThrow('Did you mean "total"');
  expect(tallies([table(DICE, CHANCES), table(DICE, CHANCES, "assumes: Fair dice.")])).toEqual([
    { verdict: "partly", outright: 1, assuming: 1 },
  ]);
});

test("a table's CSV keeps a key column that is named like one of its own", () => {
  const { cells } = table("z,column,x\n1.96,a,2", [{ row: { z: 1.96, column: "a" }, column: "x", value: 2 }]);
  expect(cellRows(cells)).toMatchObject([{ "key z": "1.96", "key column": "a", column: "x", recomputed: 2 }]);
});
