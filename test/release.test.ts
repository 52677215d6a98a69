// The fixture is the starter paper of 0.1.0, with a command added, and the record that 0.1.0 wrote for it.
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFolder } from "../src/core/files.ts";
import { repository } from "./support/cli.ts";
import { project } from "./support/project.ts";

const stored = () => project(Object.fromEntries(readFolder(join(repository, "test/fixtures/release-0.1.0"))));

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
  expect(JSON.parse(paper.read("pipeline/recount.lock")).version).toBe(2);
  paper.succeed("verify");
});
