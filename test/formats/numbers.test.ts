import fc from "fast-check";
import { expect, test } from "vitest";
import { readCell } from "../../src/formats/numbers/cell.ts";
import { commonMark, countMarks, isAmbiguous, markShownBy, tableMark } from "../../src/formats/numbers/decimal-mark.ts";
import { findHeader } from "../../src/formats/numbers/header.ts";
import { parseNumber } from "../../src/formats/numbers/number.ts";
import { findNumbers } from "../../src/formats/numbers/printed.ts";

function printedNumbers(text, mark = ".") {
  const { numbers, fault } = readCell({ text, position: {} }, mark);
  return fault ? undefined : numbers;
}

const written = fc
  .record({
    sign: fc.constantFrom("", "-", "−"),
    whole: fc.nat().chain((most) => fc.constantFrom(most, most % 1e6, most % 1e3)),
    decimals: fc.stringMatching(/^\d{0,4}$/),
    marks: fc.constantFrom(".", ".,", ". ", ".’", ",", ",.", ",\u202f"),
  })
  .map(({ sign, whole, decimals, marks: [mark, gap = ""] }) => ({
    mark,
    text: sign + String(whole).replace(/\B(?=(?:\d{3})+$)/g, gap) + (decimals && mark + decimals),
    value: Number(`${sign && "-"}${whole}.${decimals}`),
  }));

test("a number has the same value as a cell of data and as a printed one", () => {
  const agrees = ({ text, mark, value }) => {
    expect(parseNumber(text, mark)).toBe(value);
    expect(printedNumbers(text, mark)).toMatchObject([{ value }]);
  };
  fc.assert(fc.property(written, agrees), { seed: 1, numRuns: 1000 });
});

test("a number shows its own decimal mark, or is ambiguous, or has one value with either mark", () => {
  const isAccountedFor = ({ text, mark, value }) => {
    const other = parseNumber(text, mark === "." ? "," : ".");
    expect(markShownBy(text)).toBe(other === undefined ? mark : undefined);
    expect(isAmbiguous(text)).toBe(other !== undefined && other !== value);
  };
  fc.assert(fc.property(written, isAccountedFor), { seed: 1, numRuns: 1000 });
});

test.each([
  ["0.99 (0.10)", [0.99, 0.1]],
  ["(0.90, 0.99)", [0.9, 0.99]],
  ["[0.90,0.99]", [0.9, 0.99]],
  ["1,234", [1234]],
  ["1\u2009234.5", [1234.5]],
  ["0·99 (0·90–1·09)", [0.99, 0.9, 1.09]],
  ["–0.5***", [-0.5]],
  ["− 0.5", [-0.5]],
  ["−0.05 to −0.01", [-0.05, -0.01]],
  ["-0.05--0.01", [-0.05, -0.01]],
  ["(0.34 - 0.70)", [0.34, 0.7]],
  ["0.34 -0.70", [0.34, -0.7]],
  ["12%–15%", [12, 15]],
  ["1.2 ± .3", [1.2, 0.3]],
  ["45/120 (37.5%)", [45, 120, 37.5]],
  ["3.1 × 10⁻⁵", [3.1e-5]],
  ["3.1×10−5", [3.1e-5]],
  ["< 10^-3", [0.001]],
  ["0.45^a", [0.45]],
  ["0.10²", [0.1]],
  ["-$1,200", [-1200]],
  ["(1.2, Inf)", [1.2, Infinity]],
  ["1,234 567", [1234, 567]],
  ["1.2.3", undefined],
  ["1O.5", undefined],
  ["1.2 million", [1.2e6]],
  ["25.6M (1.5B)", [25.6e6, 1.5e9]],
  ["1–2 million", undefined],
  ["1.2 days", [1.2]],
  ["-$ 520", [-520]],
  ["−  0.52", [-0.52]],
  ["−(0.52)", [-0.52]],
  ["0.99-", undefined],
  ["\\minus 0.52", undefined],
  ["minus 0.52", undefined],
  ["\ufffd0.52", undefined],
  ["0.O2", undefined],
  ["O.5", undefined],
  ["150 (100,200)", [150, 100, 200]],
  ["5,000 (1,200)", [5000, 1200]],
  ["76.1_±0.2", [76.1, 0.2]],
])("%s holds %j", (cell, values) => {
  expect(printedNumbers(cell)?.map(({ value }) => value)).toEqual(values);
});

test.each([
  ["t(30) = −2.1, p < .05", ["30", "−2.1", "< .05"]],
  ["F(1,876) = 5.7 in 1,876 people", ["1", "876", "5.7", "1,876"]],
  ["COVID-19, x1 and 2SLS in R 4.2.2, with R^2 of 0.3", ["0.3"]],
  ["the effect – 0.5 – was small in 2019-2020", ["0.5", "2019", "2020"]],
  ["675 633", ["675", "633"]],
])("the text %j has the numbers %j, each where it starts", (text, numbers) => {
  expect(findNumbers(text).map((number) => text.slice(number.start, number.start + number.text.length))).toEqual(
    numbers,
  );
});

test("India's groups are read in a cell of data, and part the numbers of a printed one", () => {
  expect(parseNumber("3,12,000", ".")).toBe(312_000);
  expect(printedNumbers("3,12,000").map(({ value }) => value)).toEqual([3, 12_000]);
});

test.each([
  [["0,5", "0,25", "1.5"], ".", ","],
  [["0,5", "1.5"], ",", ","],
  [["1.234", "12", "n/a"], undefined, undefined],
  [["1.234", "1.234.567"], ".", ","],
])("the column %j, where %s is usual, has the mark %s", (cells, usual, mark) => {
  expect(commonMark(countMarks(cells), usual)).toBe(mark);
});

test.each([
  [["1.234"], "\t", "."],
  [["1.234"], ";", undefined],
  [["0.5"], ";", "."],
  [["0,5"], "\t", undefined],
  [["0,5", "0,25"], "\t", ","],
  [["0,5", "0,25", "1.5", "2.5"], ";", undefined],
])("a table of %j, parted by %j, has the mark %s", (cells, separator, mark) => {
  expect(tableMark(countMarks(cells), separator)).toBe(mark);
});

test.each([
  ["", { top: 0, main: 0 }],
  ["Results\n2020,final\n", { top: 2, main: 2 }],
  ["# a,b,c,d,e\n", { top: 1, main: 1 }],
  ["Results\n,Men,,Women,\n", { top: 1, main: 2 }],
])("the header is found below %j", (above, position) => {
  const lines = `${above}k,a,b,c,d\nx,1,2,3,4\ny,5,6,7,8`.split("\n");
  const rows = lines.map((line) => ({ cells: line.split(",") }));
  expect(findHeader(rows, /^#/)).toEqual({ ...position, width: 5 });
});
