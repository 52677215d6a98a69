import pow from "@stdlib/math-base-special-pow";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";

const single = (code, files = {}) =>
  project({ "pipeline/pipeline.yaml": "experiments: { a: { run: a.ts } }", "pipeline/a.ts": code, ...files });

test.each([
  ['import { readFileSync } from "node:fs";', 'readFileSync("x.csv")', /fs.readFileSync is refused.*\n.*"inputs"/],
  ['import fs from "fs";', 'fs.promises.readFile("x.csv")', /fs.promises.readFile is refused/],
  ["", 'import("node:fs/promises").then((fs) => fs.readFile("x.csv"))', /readFile is refused/],
  ['import fs from "fs";', '{ try { return fs.existsSync("x") } catch { return 0 } }', /existsSync is refused/],
  ['import { execSync } from "child_process";', 'execSync("true")', /execSync is refused/],
  ['import { randomBytes } from "node:crypto";', "randomBytes(1)[0]", /randomBytes is refused.*\n.*random\(\)/],
  ["", "crypto.randomUUID()", /randomUUID is refused/],
  ["", "Date.now()", /date or time is refused/],
  ["", "new Date().getFullYear()", /date or time is refused/],
  ["", "performance.now()", /date or time is refused/],
  ["", "new Intl.DateTimeFormat().format()", /date or time is refused/],
  ["", "new Intl.DateTimeFormat().formatToParts()", /date or time is refused/],
  ["", 'fetch("data:,1")', /fetch is refused/],
  ["const name = './b' + String(1);", "require(name)", /at run time is refused/],
  ["", 'context.inputs["x.csv"].text()', /"x.csv" is not among its inputs/],
  ["", "context.needs.other", /"other" is not among its needs/],
])("an undeclared input is refused at its line (%#)", (imports, body, message) => {
  const errors = single(`${imports}\nexport default (context) => ${body}`).fail("run");
  expect(errors).toMatch(/pipeline\/a.ts:2:\d+: a failed/);
  expect(errors).toMatch(message);
});

test("the environment, time zone, locale and path do not reach a result", () => {
  const paper = single(
    `import { createHash } from "node:crypto";
import loadedAt from "clock";
export default () => [process.env.SECRET ?? null, new Date(0).getHours(), (1234.5).toLocaleString(),
  new Intl.NumberFormat().format(0.5), process.cwd(), loadedAt, createHash("md5").digest("hex").length];`,
    { "node_modules/clock/index.js": "module.exports = Date.now();" },
  );
  const env = { ...process.env, SECRET: "1", TZ: "Asia/Tokyo", LC_ALL: "de_DE.UTF-8", LANG: "de_DE.UTF-8" };
  expect(paper.show("a", { env })).toEqual([null, 0, "1,234.5", "0.5", "/", 0, 32]);
});

test("powers keep their meaning, and numbers that are not finite survive the cache", () => {
  const paper = project({
    "pipeline/pipeline.yaml": "experiments: { a: { run: a.ts#a }, b: { run: a.ts#b, needs: [a] } }",
    "pipeline/a.ts": `export const a = () => [0 ** -1, -(2 ** 2000), (-1) ** 0.5, NaN ** 0, Number(2n ** 10n), "Inf"];
export const b = ({ needs }) => needs.a.map((value) => typeof value);`,
  });
  expect(paper.show("a")).toEqual(["Inf", "-Inf", "NaN", 1, 1024, "Inf"]);
  expect(paper.show("b")).toEqual([...Array(5).fill("number"), "string"]);
});

// Node's own pow gives a neighbouring double for some of these, so the test fails without the patch.
test("powers are stdlib's, whichever way they are written", () => {
  const bases = Array.from({ length: 500 }, (_, index) => 0.37 + index / 7);
  const portable = bases.map((base) => pow(base, 1.7));
  const paper = single(`const bases = ${JSON.stringify(bases)};
export default () => [bases.map((base) => base ** 1.7), bases.map((base) => Math.pow(base, 1.7))];`);
  expect(bases.map((base) => Math.pow(base, 1.7))).not.toEqual(portable);
  expect(paper.show("a")).toEqual([portable, portable]);
});
