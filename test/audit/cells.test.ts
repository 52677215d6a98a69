import fc from "fast-check";
import { expect, test } from "vitest";
import { compareCells } from "../../src/audit/cells.ts";
import { readPrintedTable } from "../../src/audit/printed-table.ts";

const read = (text) => readPrintedTable(Buffer.from(text), "t.csv", ["n"]);
const judge = (printed, cell) =>
  compareCells(read(`n,x\n1,${printed}`), [{ row: { n: 1 }, column: "x", ...cell }], ["n"]).verdict;

test.each([
  ["0.12", { value: 0.1249 }, "reproduced"],
  ["0.120", { value: 0.1249 }, "not-reproduced"],
  ["5.37e3", { value: 5374 }, "reproduced"],
  ["5.37 × 10^3", { value: 5376 }, "not-reproduced"],
  ["−0.5*", { value: -0.54 }, "reproduced"],
  ["<0.001", { value: 1e-9 }, "reproduced"],
  ["<0.001", { value: 0.002 }, "not-reproduced"],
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
    fc.property(fc.double({ min: -1e4, max: 1e4, noNaN: true }), fc.nat(5), (value, digits) => {
      expect(judge(value.toFixed(digits), { value })).toBe("reproduced");
      expect(judge(value.toFixed(digits), { value: value + 2 * 10 ** -digits })).toBe("not-reproduced");
    }),
    { seed: 1 },
  );
});

test("the limit widens with the number of cells, and one miss makes the table partly reproduced", () => {
  const rows = [...Array(100).keys()];
  const printed = read(`n,x\n${rows.map((n) => `${n},0.00000`).join("\n")}`);
  const table = (z) =>
    compareCells(
      printed,
      rows.map((n) => ({ row: { n }, column: "x", value: n ? 0 : z, se: 1 })),
      ["n"],
    );
  // qnorm(1 - 0.005 / 100) is 3.8906 in R.
  expect(table(3.89).verdict).toBe("reproduced");
  expect(table(3.9)).toMatchObject({ verdict: "partly", found: expect.stringContaining("99 reproduced, 1 not") });
});

test("a table saved with semicolons, decimal commas, a title and remarks reads as the clean one", () => {
  const values = (text) => read(text).map(({ row, text: digits, low }) => [row, digits, low]);
  expect(values("Table 2\r\n\r\nN;x;y;Note\r\n0,5;1,20;–;faint\r\n1;3,0;4;\r\n")).toEqual(
    values("n,x,y\n0.5,1.20,\n1,3.0,4"),
  );
});

test("a cell that is unreadable, repeated, not recomputed or NaN is an error with its line", () => {
  expect(() => read("n,x\n1,O.5")).toThrow('t.csv:2:2: "O.5"');
  expect(() => read("n,x\n1,1\n1.0,2")).toThrow("t.csv:3: The row 1.0 is repeated");
  expect(() => judge("1", { column: "y", value: 1 })).toThrow("has 0 recomputed values");
  expect(() => judge("1", { value: Number.NaN })).toThrow("recomputed as NaN");
  expect(() => judge("1", { value: 5, se: Infinity })).toThrow("no finite standard error");
});
