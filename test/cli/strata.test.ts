import { expect, test } from "vitest";
import { recount } from "../support/cli.ts";

const COUNTS = "study,ai,bi,ci,di\ns1,3,7,1,9\ns2,0,10,0,12\ns4,6,4,2,8\ns5,4,6,5,5\n";
const RATES = "x1i,t1i,x2i,t2i\n4,1200,9,1100\n0,300,3,350\n12,5000.5,20,4800\n";

test("the readable report names dropped strata and labels Fujii's test", () => {
  const { stdout } = recount(["strata"], { input: COUNTS });
  expect(stdout).toMatch(/Dropped "s2": no events/);
  expect(stdout).toMatch(/Odds ratio +2\.11 +0\.707 +6\.30/);
  expect(stdout).toMatch(/Fujii.* 2\.386 +2 +0\.303 .*reconstruction.*conservative/);
});

test("JSON holds the ratios and tests that apply", () => {
  const counts = JSON.parse(recount(["strata", "-", "--json"], { input: COUNTS }).stdout);
  expect(counts.tarone).toEqual({
    statistic: expect.closeTo(2.9795805543, 9),
    df: 2,
    p: expect.closeTo(0.2254199263, 9),
  });
  const rates = JSON.parse(recount(["strata", "--json"], { input: RATES }).stdout);
  expect(rates.mhIrr.estimate).toBeCloseTo(0.4783768433638691, 12);
  expect(["mhOr", "breslowDay", "fujii"].filter((key) => key in rates)).toEqual([]);
});

test("CSV has one row for each ratio and test", () => {
  const lines = recount(["strata", "--csv"], { input: RATES }).stdout.trim().split("\n");
  expect(lines.map((line) => line.split(",")[0])).toEqual(["name", "mhIrr", "cmh", "cmhCorrected", "cochranQ"]);
});
