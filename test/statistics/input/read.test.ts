import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readTables } from "../../../src/statistics/input/read.ts";
import { typedTable } from "../../../src/statistics/input/typed.ts";

const read = (text, options) => readTables(new TextEncoder().encode(text), "t.csv", options);
const workbook = (name, options) =>
  readTables(readFileSync(new URL(`../../fixtures/tables/${name}`, import.meta.url)), name, options);
const CLEAN = [
  { study: "A", a: 3, b: 7, c: 1, d: 9 },
  { study: "B", a: 0, b: 12, c: 4, d: 1196 },
];

test.each(
  Object.entries({
    "metafor's cells": "study,ai,bi,ci,di\nA,3,7,1,9\nB,0,12,4,1196",
    "metafor's totals": "study,ai,n1i,ci,n2i\nA,3,10,1,10\nB,0,12,4,1200",
    "meta's columns, beside one named CI": "studlab,Event.e,n_e,event c,N.C,CI\nA,3,10,1,10,x\nB,0,12,4,1200,y",
    "plain cells in another order": "d,c,b,a,Trial\n9,1,7,3,A\n1196,4,12,0,B",
    "cells or totals, row by row": "study,ai,bi,n1i,ci,di,n2i\nA,3,7,10,1,9,\nB,0,NA,12,4,1196,1200",
    "a European export":
      "\ufeffTrials, 2006;;;;\r\n;;;;\r\n Study ; AI;BI;CI;DI\r\nA;3,0;7;1;9\r\n;;;;\r\nB;0;12;4;1.196\r\n",
    thousands: 'study,a,b,c,d\nA,3,7,1,9\nB,0,12,4,"1,196"',
    "tabs and a repeated header": "ward\ta\tb\tc\td\nA\t3\t7\t1\t9\nward\ta\tb\tc\td\nB\t0\t12\t4\t1 196",
    "a total and a footnote": "a,b,c,d,study\n3,7,1,9,A\n0,12,4,1196,B\n3,19,5,1205,Total\nSource: made up",
  }),
)("%s: the clean tables", async (_name, text) => {
  expect((await read(text)).tables).toEqual(CLEAN);
});

test("columns can be mapped", async () => {
  const text = "n,ward,died,Treated n,lost,ci,n2i\n1,A,3,10,0,1,10\n2,B,0,12,0,4,1200";
  expect((await read(text, { columns: "ai=died, n1=treated n,study=ward" })).tables).toEqual(CLEAN);
  await expect(read(text, { columns: "a=dead" })).rejects.toThrow(/no column dead among/);
  await expect(read(text, { columns: "z=died" })).rejects.toThrow(/ROLE=COLUMN/);
});

test("mapping person-time chooses rates, even beside counts", async () => {
  const { tables } = await read("ai,bi,ci,di,py1,py2\n1,2,3,4,50,60", { columns: "x1=ai,t1=py1,x2=ci,t2=py2" });
  expect(tables).toMatchObject([{ x1: 1, t1: 50, x2: 3, t2: 60 }]);
});

test("person-time may have decimal commas", async () => {
  const { kind, tables } = await read("x1i;t1i;x2i;t2i\n4;1,234;9;0,5");
  expect([kind, tables]).toEqual(["rates", [{ study: "1", x1: 4, t1: 1.234, x2: 9, t2: 0.5 }]]);
});

test("a number with several groups shows what parts the thousands of the others", async () => {
  const { tables } = await read("a,b,c,d\n1.000,1.234.567,3,4");
  expect(tables).toMatchObject([{ a: 1000, b: 1_234_567 }]);
});

test("a row with a missing count is left out and named", async () => {
  const { tables, leftOut } = await read("study,ai,bi,ci,di\nX,,1,NA,1\nA,3,7,1,9");
  expect(tables).toEqual([CLEAN[0]]);
  expect(leftOut).toEqual([{ study: "X", line: 2, reason: "no value for ai, ci" }]);
});

test("a workbook gives the sheet that holds tables", async () => {
  expect(await workbook("trials.xlsx")).toMatchObject({ tables: CLEAN, leftOut: [{ study: "C", line: 7 }] });
  await expect(workbook("two-sheets.xlsx")).rejects.toThrow(/Trials, Rates.\n.*--sheet/);
  expect((await workbook("two-sheets.xlsx", { sheet: "Rates" })).tables).toMatchObject([{ t1: 1.234 }]);
  await expect(read("PK\x03\x04broken")).rejects.toThrow(/The file is damaged/);
});

test.each([
  ["a,b,c,d\n\n1,-2,3,4", /t.csv:3:2: "-2" in row 3, column b, is negative/],
  ["ai,n1i,ci,n2i\n11,10,3,4", /row 2, column ai, is above the total of 10/],
  ["ai,bi,n1i,ci,di\n1,2,4,3,4", /row 2, column n1i, contradicts the cells/],
  ["a,b,c,d\n1.5,2,3,x", /not a whole number.*\n.*Correct the number.*\n.*column d, is not a number/],
  ["a,b,c,d\n1,2,3,1e16", /above the limit/],
  ["a;b;c;d\n1;2;3;1.000", /could mean 1000 or 1/],
  ["x1i,t1i,x2i,t2i\n1,0,1,1", /column t1i, is no time/],
  ["study,a,b,c,d\nSmith, 1990,1,2,3,4", /6 cells/],
  ["Trials\nai,bi,ci\n1,2,3", /t.csv:2: There is no column di or n2i/],
  ['x1i,t1i,x2i,t2i\n1,"1,234",1,1', /could mean 1234 or 1.234; .* a fourth decimal/],
  ["ai,bi,ci\n1,2,3", /no column di or n2i/],
  ["a,b,c,d,A\n1,2,3,4,5", /Two columns are named/],
  ["a,b,c,d,ai,bi,ci,di\n1,2,3,4,5,6,7,8", /two sets of counts/],
  ["a,b,c,d\n", /No row/],
])("%j is refused", async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test.each(["3 7 1 9", "3/10 1/10", "3,7,1,9", "3, 7, 1, 9", "3 / 10 1 / 10"])("%s is one typed table", (text) => {
  expect(typedTable(text.split(" "), "counts").tables).toEqual([{ ...CLEAN[0], study: "1" }]);
});

test.each(["3 7 1", "3/10 1 9", "11/10 1/10", "3 -7 1 9"])("%s is no table", (text) => {
  expect(() => typedTable(text.split(" "), "counts")).toThrow(/neither|above|negative/);
});
