import { expect, test } from "vitest";
import { loadPipeline } from "../../src/config/pipeline.ts";
import { folder } from "../support/cli.ts";
import { project } from "../support/project.ts";

const load = (text) => loadPipeline({ root: folder({ "pipeline/pipeline.yaml": text }) });
const step = "experiments: { a: { run: a.ts } }\n";

test("a line of dashes does not drop the rest of the file", () => {
  expect(() => load(`# Steps\n---\n${step}---\nseed: 2\n`)).toThrow("pipeline.yaml:4: A second YAML document");
  expect(load(`---\n${step}---\n# The end\n`).steps.size).toBe(1);
});

test("an alias within its own anchor is refused", () => {
  expect(() => load("experiments: { a: { run: a.ts, params: &p { x: *p } } }")).toThrow("Its aliases stand for more");
});

test("an empty matrix has one task", () => {
  const paper = project({
    "pipeline/pipeline.yaml": "experiments: { a: { run: a.ts, matrix: {} } }",
    "pipeline/a.ts": "export default () => 4321",
    "content/index.md": "# Paper\n\n{{ a.0.result }}\n",
  });
  paper.succeed("build");
  expect(paper.read("site/dist/index.html")).toMatch(/4,?321/);
});

test("a name that YAML would turn into another is refused, unless it is in quotes", () => {
  expect(() => load("experiments: { 01: { run: a.ts } }")).toThrow(/one experiment as 1,.*in quotes/s);
  expect([...load('experiments: { "01": { run: a.ts }, 2: { run: a.ts } }').steps.keys()].sort()).toEqual(["01", "2"]);
});

test("a parameter may have a key that YAML reads as a number", () => {
  const { params } = load("experiments: { a: { run: a.ts, params: { 0.10: { k: 1 } } } }").steps.get("a");
  expect(params).toEqual({ 0.1: { k: 1 } });
});
