import fc from "fast-check";
import { expect, test } from "vitest";
import { readRecords, readRows, toCsv } from "../../src/csv/csv.ts";

const bytes = (text) => new TextEncoder().encode(text);
const rows = (text) => readRows(bytes(text), "data.csv");

test("toCsv writes every key, spells non-finite numbers and keeps formulas as text", () => {
  const csv = toCsv([
    { name: "=1+1", x: -2.5 },
    { name: 'a, "b"', x: -Infinity, y: null },
    { name: "-0.50", y: true },
  ]);
  expect(csv).toBe('name,x,y\n\'=1+1,-2.5,\n"a, ""b""",-Inf,\n-0.50,,true\n');
});

test.each(
  Object.entries({
    plain: "name,x\nA,1.5\nB,-2\n",
    "semicolons and decimal commas": "name;x\nA;1,5\nB;-2\n",
    "tabs, a byte-order mark and CRLF": "\ufeffname\tx\r\nA\t1.5\r\nB\t-2\r\n",
    "spaces and empty rows": '\n name , x \n\n "A" , 1.5\n,\nB, −2\n\n',
    "a title": "Results\n\nname,x\nA,1.5\nB,-2",
    "a padded title and empty columns": "Results, final;;\nname;x;\nA;1,5;\nB;-2;",
  }),
)("%s reads as the clean file does", (_name, text) => {
  expect(rows(text)).toEqual([
    { name: "A", x: 1.5 },
    { name: "B", x: -2 },
  ]);
});

test("records keep their digits and their lines", () => {
  expect(readRecords(bytes('a,b\n"x\ny",1.50\n\nz,5.37e3'), "data.csv").records).toEqual([
    { line: 2, cells: ["x\ny", "1.50"] },
    { line: 5, cells: ["z", "5.37e3"] },
  ]);
});

test("named columns are found in any letter case, and an absent one is an error", () => {
  expect(readRows(bytes("Note,DOSE\n#REF!,2"), "data.csv", ["dose"])).toEqual([{ dose: 2 }]);
  expect(() => readRows(bytes("dose\n2"), "data.csv", ["doze"])).toThrow(/no column "doze".*Did you mean "dose"/s);
});

test("identifiers stay text, and missing numbers are NaN", () => {
  expect(rows("id,x,land\n007,NA,NA\n12,3,DE")).toEqual([
    { id: "007", x: NaN, land: "NA" },
    { id: "12", x: 3, land: "DE" },
  ]);
});

test.each([
  ['a,b\n1,"1,234"', /data.csv:2: "1,234" in column "b" could mean 1234 or 1.234/],
  ["a;b\n0,5;1.234", /could mean 1234 or 1.234/],
  ["a,b\n1,2\n1,2,3", /data.csv:3: This row has 3 cells/],
  ['a,b\n1,2\n"x,3\n4,5', /data.csv:3: A quoted cell/],
  ["a,b\n1,2\n3,#DIV/0!", /data.csv:3: "#DIV\/0!" in column "b" is not a plain number/],
  ["a;b\n1;2\n3;1 200", /not a plain number/],
  ["a,a\n1,2", /Two columns/],
  ["1,2\n3,4", /not with a header/],
  ["", /empty/],
])("%j is refused", (text, message) => {
  expect(() => rows(text)).toThrow(message);
});

test("text that is not UTF-8 is refused", () => {
  expect(() => readRows(Uint8Array.of(0x61, 0x0a, 0xe9), "data.csv")).toThrow(/not UTF-8/);
});

test("what toCsv writes, readRows reads back", () => {
  const name = fc.string({ unit: fc.constantFrom(...'ab ,;"\n\t|') }).map((text) => `x${text}x`);
  const row = fc.record({ name, value: fc.double().filter((x) => !Object.is(x, -0) && !(x >= 1e15 && x < 1e21)) });
  const survives = (table) => expect(rows(toCsv(table))).toEqual(table);
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), (table) => void survives(table)),
    { seed: 1, numRuns: 500 },
  );
});
