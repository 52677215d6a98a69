// Many functions' bundles are kept between runs. Whatever could change one must still rerun its task.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";

const NAMES = Array.from({ length: 12 }, (_, index) => `f${index}`);

function many() {
  const paper = project({
    "pipeline/pipeline.yaml": `experiments:\n${NAMES.map((name) => `  ${name}: { run: ./all.ts#${name} }`).join("\n")}`,
    "pipeline/all.ts": `import { own } from "./helper";
import { theirs } from "library";
class Box { size?: number }
export const f0 = () => [own, theirs, Object.keys(new Box())];
${NAMES.slice(1)
  .map((name) => `export const ${name} = () => 1;`)
  .join("\n")}`,
    "pipeline/helper/index.ts": "export const own = 1;",
    "node_modules/library/index.js": "exports.theirs = 2;",
    "tsconfig.json": '{ "compilerOptions": { "useDefineForClassFields": false } }',
  });
  paper.succeed("run");
  expect(readdirSync(join(paper.root, ".recount/bundles"))).toHaveLength(1);
  expect(paper.computed()).toEqual({});
  return paper;
}

test.each([
  ["pipeline/helper/index.ts", "export const own = 5;", [5, 2, []]],
  ["pipeline/helper.ts", "export const own = 6;", [6, 2, []]],
  ["pipeline/node_modules/library/index.js", "exports.theirs = 7;", [1, 7, []]],
  ["tsconfig.json", '{ "compilerOptions": { "useDefineForClassFields": true } }', [1, 2, ["size"]]],
])("a new %s is seen", (path, text, value) => {
  const paper = many();
  paper.write({ [path]: text });
  paper.succeed("run");
  expect(paper.show("f0")).toEqual(value);
});

test("a missing export is reported at its step", () => {
  const paper = many();
  paper.edit("pipeline/all.ts", "const f3", "const g3");
  expect(paper.fail("run")).toMatch(/pipeline\.yaml:5.*"f3"/s);
});
