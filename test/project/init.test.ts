import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, recount } from "../support/cli.ts";

test("the starter paper builds at once, and its editor schema knows every key that it uses", () => {
  const cwd = folder();
  expect(recount(["init", "."], { cwd }).status).toBe(0);
  expect(recount(["build"], { cwd }).stderr).toContain("Built");
  // Student's mean difference, as R's t.test gives it for the sleep data.
  expect(readFileSync(join(cwd, "site/dist/index.html"), "utf8")).toContain(">1.58</a> hours");
  const { properties } = JSON.parse(readFileSync(join(cwd, "pipeline/schema.json"), "utf8"));
  const used = readFileSync(join(cwd, "pipeline/pipeline.yaml"), "utf8").match(/^\w+/gm);
  expect(Object.keys(properties)).toEqual(expect.arrayContaining(used));
});

test("init overwrites nothing, and then writes nothing", () => {
  const cwd = folder({ "README.md": "Mine" });
  const { status, stderr } = recount(["init", "."], { cwd });
  expect([status, stderr]).toEqual([1, expect.stringContaining("already has README.md")]);
  expect(readdirSync(cwd)).toEqual(["README.md"]);
  expect(readFileSync(join(cwd, "README.md"), "utf8")).toBe("Mine");
});
