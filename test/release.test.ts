// Each fixture is a small paper, with the record that the release of that name wrote for it.
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFolder } from "../src/core/files.ts";
import { repository } from "./support/cli.ts";
import { project } from "./support/project.ts";

const stored = (version = "0.1.0") =>
  project(Object.fromEntries(readFolder(join(repository, `test/fixtures/release-${version}`))));

test("a project of 0.1.0 builds unchanged, with the numbers that it had", () => {
  const paper = stored();
  paper.succeed("build");
  expect(paper.read("site/dist/index.html")).toMatch(/>10<.*>1\.58<.*>0\.96<.*>2\.38</s);
  expect(paper.succeed("verify")).toBe("Compared 4 results and 1 verdict: 5 identical.\n");
});

test("its record still catches a changed result, and can be brought up to date", () => {
  const paper = stored();
  paper.edit("pipeline/command.yaml", "1e3", "1001");
  const { status, stdout } = paper.call("verify");
  expect([status, stdout]).toEqual([1, expect.stringMatching(/different +echo\[n=1\] +at seed/)]);
  paper.succeed("verify --update");
  expect(JSON.parse(paper.read("pipeline/recount.lock")).version).toBe(3);
  paper.succeed("verify");
});

test("a project of 0.2.0 builds unchanged, and no number of its record has changed", () => {
  const paper = stored("0.2.0");
  paper.succeed("build");
  expect(paper.read("site/dist/index.html")).toMatch(/The mean is <a[^>]*>25\.5</);
  expect(paper.read("site/dist/index.html").match(/<figure/g)).toHaveLength(4);
  paper.succeed("verify");
});

test("a record of 0.2.0 verifies, though it holds the rows behind a histogram, which an update then drops", () => {
  const paper = stored("0.2.0");
  const { status, stdout, stderr } = paper.call("verify");
  expect([status, stdout]).toEqual([0, expect.stringContaining("9 identical, 2 within rounding")]);
  expect(stderr).toContain("The record has version 2");
  expect(JSON.parse(paper.read("pipeline/recount.lock")).shown["figure:incomes"].rows).toEqual([[20.5], [30.5]]);
  paper.succeed("verify --update");
  expect(JSON.parse(paper.read("pipeline/recount.lock")).shown["figure:incomes"].rows.flat()).not.toContain(20.5);
  paper.succeed("verify");
});

test.each([
  ["pipeline/people.csv", "20.5", "20.6", /different +figure:incomes +at rows.0.income: recorded 20.5, now 20.6/],
  ["pipeline/people.csv", "B,", "C,", /different +observation richer/],
  ["pipeline/pipeline.yaml", "slope: 2", "slope: 3", /different +figure:many/],
  ["pipeline/steps.ts", "3e-13", "8e-20", /different +summary +at p/],
  ["pipeline/draw.cjs", 'y="20"', 'y="21"', /different +figure:drawn/],
])("a record of 0.2.0 catches a change in %s of %s to %s", (file, from, to, finding) => {
  const paper = stored("0.2.0");
  paper.edit(file, from, to);
  expect(paper.call("verify")).toMatchObject({ status: 1, stdout: expect.stringMatching(finding) });
});
