import fc from "fast-check";
import { expect, test } from "vitest";
import { readRows, toCsv } from "../../src/formats/csv/csv.ts";
import { readGrid } from "../../src/formats/csv/grid.ts";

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
    "spaces and empty rows": '\n name , x \n\n "A" , 1.5\n\nB, −2\n\n',
    "rows that Excel only formatted": "\ufeffname,x\r\nA,1.5\r\nB,-2\r\n,\r\n,\r\n",
    comments: "# Made on 2 May, by hand\nname,x\nA,1.5\n# checked\nB,-2",
    "R's write.table": '"name" "x"\n"A" 1.5\n"B" -2\n',
    "old Mac line ends": "name,x\rA,1.5\rB,-2\r",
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
  expect(readGrid(bytes('a,b\n"x\ny",1.50\n\nz,5.37e3'), "data.csv").rows.slice(1)).toEqual([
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
  ["id,x\n1,12\n2,<5\n3,7", /data.csv:3: "<5" in column "x"/],
  ["id,x\n1,<5\n2,<5\n3,7", /data.csv:2: "<5"/],
  ['"id","x"\n"1","12"\n"2","refused"\n"3","7"', /data.csv:3: "refused"/],
  ["year,x\n2001,1\n2002,2\nTotal,3", /data.csv:4: "Total" in column "year"/],
  ["id,x\nA,mg\nB,2\nC,3", /data.csv:2: "mg"/],
  ["ok\nTRUE\nFALSE\nmaybe", /data.csv:4: "maybe" .* not TRUE or FALSE/],
  ["well,x\n1E2,1\n2E3,2", /"1E2" in column "well" could be a code or the number 100/],
  ['id,pop,picks\nA,"1,234","1,2"\nB,"12,345","3,4"', /"1,234" in column "pop" could mean/],
  ["a;b\nx;0.5\ny;0,5\nz;1.5", /data.csv:3: "0,5"/],
  ["a,b\nx,1\nSource: a survey", /data.csv:3: This row has one cell/],
  ["a,b\n1,2,5\n2,3,5", /data.csv:2: This row has 3 cells/],
  ["site,,\nA,b,c\nB,d,e", /data.csv:1: "site" could be a title, or a header/],
  ["x\n5\nrefused\nrefused\nrefused\n7", /data.csv:3: "refused"/],
  ["A,1.5\nB,2.5", /not with a header/],
  ["site,,,,\nA,1,2,3,4\nB,5,6,7,8", /data.csv:2: .* not with a header/],
  ["a,a\n1,2", /Two columns/],
  ["1,2\n3,4", /not with a header/],
  ["", /empty/],
])("%j is refused", (text, message) => {
  expect(() => rows(text)).toThrow(message);
});

test.each([
  ["x,y\n1.5,1\n,\n2.5,3\n", { x: [1.5, NaN, 2.5], y: [1, NaN, 3] }],
  ['x\n1.5\n""\n2.5\n""\n', { x: [1.5, NaN, 2.5, NaN] }],
  ["x\n1\n\n3\n\n", { x: [1, NaN, 3] }],
  ['"x"\n1,5\n2,25\nNA\n', { x: [1.5, 2.25, NaN] }],
  ["# of cases,group\n5,low\n7,high\n", { "# of cases": [5, 7], group: ["low", "high"] }],
  [
    "site,x,,,\nA,1,2,3,4\nB,5,6,7,8\n",
    { site: ["A", "B"], x: [1, 5], column3: [2, 6], column4: [3, 7], column5: [4, 8] },
  ],
  ["land,2019,2020\nA,1,2\nB,3,4", { land: ["A", "B"], 2019: [1, 3], 2020: [2, 4] }],
  ["n,10,20\nA,0.1,0.2", { n: ["A"], 10: [0.1], 20: [0.2] }],
  ["x\n12\nNULL\n.\n.a\n#N/A\nNone", { x: [12, NaN, NaN, NaN, NaN, NaN] }],
  ['x\n"1,200.5"\n"1,234"\n7', { x: [1200.5, 1234, 7] }],
  ["a;b\n1.200,5;1 200\n3;4", { a: [1200.5, 3], b: [1200, 4] }],
  ["a;b\n0,5;1,234\n0,25;2,345", { a: [0.5, 0.25], b: [1.234, 2.345] }],
  ['x,picks\n1.234,"1,2"\n2.345,all', { x: [1.234, 2.345] }, ["x"]],
  ["well,x\n1E2,1E2\n1A3,5", { well: ["1E2", "1A3"], x: [100, 5] }],
  // R: write.csv, then write.table with row names.
  [
    '"","ok","s","x","chr"\n"1",TRUE,"NA",Inf,"1"\n"2",NA,NA,NaN,"X"\n"3",FALSE,"a",1e-04,"Y"\n',
    {
      column1: [1, 2, 3],
      ok: [true, null, false],
      s: ["NA", null, "a"],
      x: [Infinity, NaN, 1e-4],
      chr: ["1", "X", "Y"],
    },
  ],
  ['"x"\t"y"\n"a"\t1\t2\n"b"\t3\t4\n', { column1: ["a", "b"], x: [1, 3], y: [2, 4] }],
  ['"x"\n"a" 1\n"b" 3\n', { column1: ["a", "b"], x: [1, 3] }],
  ['"a";"b"\n1,234;1\n2,345;2\n', { a: [1.234, 2.345], b: [1, 2] }],
  ["x n\n1.5 1000\nNA 2\n", { x: [1.5, NaN], n: [1000, 2] }],
  // pandas: to_csv of a frame, and of a series with no name.
  [",ok,x\n0,True,-inf\n1,False,\n", { column1: [0, 1], ok: [true, false], x: [-Infinity, NaN] }],
  [",0\n0,1.5\n1,2.5\n", { column1: [0, 1], 0: [1.5, 2.5] }],
])("%j is read as %o", (text, columns, wanted = undefined) => {
  const table = readRows(bytes(text), "data.csv", wanted);
  const names = Object.keys(table[0]);
  expect(Object.fromEntries(names.map((name) => [name, table.map((row) => row[name])]))).toEqual(columns);
});

test("a column of numbers and words is read when it is named as text, or only shown", () => {
  const read = (options) => readRows(bytes("p\n0.5\n<0.001\nNA"), "data.csv", undefined, options).map(({ p }) => p);
  expect(read({ text: ["p"] })).toEqual(["0.5", "<0.001", null]);
  expect(read({ mixed: true })).toEqual([0.5, "<0.001", null]);
});

test("a column that is only quoted reads 1,200 as any other does, and one that is only shown keeps it", () => {
  const read = (cells, options) =>
    readRows(bytes(`k,n\na,"1,200"\n${cells}`), "data.csv", undefined, { mixed: true, ...options })[0].n;
  expect(read('b,"3,400.5"\nc,<5')).toBe(1200);
  expect(() => read("b,950")).toThrow('data.csv:2: "1,200" in column "n" could mean');
  expect(read("b,950", { shown: true })).toBe("1,200");
});

test("empty rows at the end are records if R wrote them, and are refused if that is in doubt", () => {
  expect(rows('"a","b"\n1,3\n,\n,\n')).toEqual([{ a: 1, b: 3 }, ...Array(2).fill({ a: Number.NaN, b: Number.NaN })]);
  expect(() => rows("a,b\n1,3\n,\n")).toThrow("data.csv:3: From here on the rows are empty");
  expect(() => rows('"a"\n1\n\n\n')).toThrow("data.csv:3: From here on");
});

test("a row of totals is refused, unless its label is named as text", () => {
  const text = bytes("site,x\nA,1\nB,2\nTotal,3");
  expect(() => readRows(text, "data.csv", ["x"])).toThrow("data.csv:4: The last row holds totals");
  expect(readRows(text, "data.csv", undefined, { text: ["site"] })).toHaveLength(3);
  expect(rows("score,x\nVerbal,1\nSpatial,2\nTotal,1.4")).toHaveLength(3);
});

test.each(["\n", "\r\n"])("a long file keeps its records and lines across the pieces in which it is parsed", (end) => {
  const note = (i) => (i === 900 ? "long\n".repeat(20_000) : i % 1000 < 5 ? 'a,\n"b"' : "plain").concat("z");
  const table = Array.from({ length: 20_000 }, (_, i) => ({ i, note: note(i) }));
  const text = toCsv(table).replaceAll("\n", end);
  expect(rows(text)).toEqual(table);
  expect(() => rows(`${text}<5,z`)).toThrow(`data.csv:${text.split("\n").length}:`);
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

test("columns that are lined up with spaces are read", () => {
  expect(rows("   x      y\r\n 1.0   -2.5\r\n10.0    4.0  \r\n")).toEqual([
    { x: 1, y: -2.5 },
    { x: 10, y: 4 },
  ]);
  expect(rows("name\nAnn  Lee\nBo  Li\n")).toEqual([{ name: "Ann  Lee" }, { name: "Bo  Li" }]);
});

test("a statistical office's missing values are read, and its flags do not turn numbers into text", () => {
  expect(rows("geo\tv\nAT\t..\nBE\t: \nDE\t2.5\n").map(({ v }) => v)).toEqual([Number.NaN, Number.NaN, 2.5]);
  expect(() => rows("geo,v\nAT,1.5 p\nBE,3 e\nDE,2.5\n")).toThrow(/data.csv:2: "1.5 p"/);
});

test("a code with a leading zero and a point is never read as a number", () => {
  expect(() => rows("icd,n\n250.00,1\n008.5,3\n")).toThrow(/data.csv:3: "008.5" .* could be a code/);
  expect(rows('icd,n\n"250.00",1\n"008.5",3\n').map(({ icd }) => icd)).toEqual(["250.00", "008.5"]);
});
