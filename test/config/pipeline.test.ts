import { expect, test } from "vitest";
import { tasksOf } from "../../src/config/matrix.ts";
import { loadPipeline } from "../../src/config/pipeline.ts";
import { folder } from "../support/cli.ts";

const load = (yaml, files = {}) => loadPipeline(folder({ "pipeline/pipeline.yaml": yaml, ...files }));
const hundred = JSON.stringify([...Array(100).keys()]);

test.each([
  ["experiments:\n  a:\n    run: a.ts\n    parms: {}", /yaml:4:5: Unknown key "parms".\n {2}Did you mean "params"/],
  ["Experiments: {}", /yaml:1:1: .*\n.*Did you mean "experiments"/],
  ["experiments:\n  alpha: { run: a.ts }\n  b: { run: a.ts, needs: [alhpa] }", /yaml:3:27: .*\n.*Did you mean "alpha"/],
  ["experiments:\n  a: { run: a.ts, needs: [b] }\n  b: { run: a.ts, needs: [a] }", /yaml:3:27: .*cycle: a → b → a/],
  ["experiments:\n  a: { run: a.ts, needs: b }", /yaml:2:19: .*must be a list/],
  ["experiments:\n  a: { params: {} }", /yaml:2:3: "a" has nothing to run/],
  ["experiments:\n  a: { run: a.ts, command: [x] }", /both "run" and "command"/],
  ["experiments:\n  a: { command: [x, 1.5] }", /Put this argument in quotes/],
  ["experiments:\n  a: { run: a.ts }\n  a: { run: b.ts }", /yaml:3:3: Map keys must be unique/],
  ["experiments:\n\ta: 1", /yaml:2:1: Tabs/],
  ["experiments:\n  ../a: { run: a.ts }", /yaml:2:3: .*A name holds only/],
  ["experiments:\n  a: { run: a.ts, matrix: { n: [1, 1] } }", /n=1 is listed twice/],
  ["experiments:\n  a: { run: a.ts, matrix: { n: [] } }", /at least one value/],
  ["experiments:\n  a: { run: a.ts, params: { n: 1 }, matrix: { n: [1] } }", /in both params and matrix/],
  [
    `experiments:\n  a: { run: a.ts, matrix: { x: &h ${hundred}, y: *h, z: *h } }`,
    /1000000 tasks; the limit is 100000/,
  ],
  ["seed: soon", /yaml:1:1: "seed" must be a number/],
  ["include: [gone.yaml]", /yaml:1:11: pipeline\/gone.yaml does not exist/],
  ["include: [pipeline.yaml]", /included twice/],
  ["claims:\n  c: { source: p. 1, says: x }", /has no check/],
  ["claims:\n  c: { says: x, unchecked: y }", /"claims.c.source" is missing/],
])("a faulty pipeline is refused with its place (%#)", (yaml, message) => {
  expect(() => load(yaml)).toThrow(message);
});

test("an included file's paths are relative to it, and its names may not repeat", () => {
  const files = { "pipeline/one/part.yaml": "\ufeffexperiments:\r\n  a: { run: ./a.ts#f, inputs: [../../d.csv] }\r\n" };
  const step = load("include: [one/part.yaml]", files).steps.get("a");
  expect(step).toMatchObject({ action: { file: "pipeline/one/a.ts", exportName: "f" }, inputs: [{ file: "d.csv" }] });
  expect(() => load("include: [one/part.yaml]\nexperiments: { a: { run: a.ts } }", files)).toThrow("already declared");
});

test("a matrix's tasks come in the declared order", () => {
  const { steps } = load("experiments:\n  m: { run: a.ts, params: { k: 1 }, matrix: { n: [5, 2], by: [x, y] } }");
  const tasks = tasksOf(steps.get("m"));
  expect(tasks.map(({ name }) => name)).toEqual(["m[n=5,by=x]", "m[n=5,by=y]", "m[n=2,by=x]", "m[n=2,by=y]"]);
  expect(tasks[1].params).toEqual({ k: 1, n: 5, by: "y" });
});

test("included files are read only as far as the wanted experiments need", () => {
  const root = folder({
    "pipeline/pipeline.yaml": `include: [one.yaml, broken.yaml]
experiments: { a: { run: a.ts, needs: [b] }, other: { run: a.ts, needs: [c] } }`,
    "pipeline/one.yaml": "experiments: { b: { run: a.ts } }",
    "pipeline/broken.yaml": "experiments: { c: { rnu: a.ts } }",
  });
  expect([...loadPipeline(root, ["a"]).steps.keys()]).toEqual(["a", "b"]);
  for (const wanted of [[], ["other"], ["unknown"]]) expect(() => loadPipeline(root, wanted)).toThrow("broken.yaml:1");
});
