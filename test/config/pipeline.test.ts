import { expect, test } from "vitest";
import { tasksOf } from "../../src/config/matrix.ts";
import { loadPipeline } from "../../src/config/pipeline.ts";
import { inputsOf } from "../../src/config/task-paths.ts";
import { folder } from "../support/cli.ts";

const load = (yaml, files = {}) => loadPipeline({ root: folder({ "pipeline/pipeline.yaml": yaml, ...files }) });
const hundred = JSON.stringify([...Array(100).keys()]);

test.each([
  ["experiments:\n  a:\n    run: a.ts\n    parms: {}", /yaml:4:5: Unknown key "parms".\n {2}Did you mean "params"/],
  ["Experiments: {}", /yaml:1:1: .*\n.*Did you mean "experiments"/],
  ["experiments:\n  alpha: { run: a.ts }\n  b: { run: a.ts, needs: [alhpa] }", /yaml:3:27: .*\n.*Did you mean "alpha"/],
  ["experiments:\n  a: { run: a.ts, needs: [b] }\n  b: { run: a.ts, needs: [a] }", /yaml:3:27: .*cycle: a → b → a/],
  ["experiments:\n  a: { run: a.ts, needs: b }", /yaml:2:19: .*must be a list/],
  ["experiments:\n  a: { params: {} }", /yaml:2:3: "a" has nothing to run/],
  ["experiments:\n  a: { run: a.ts, command: [x] }", /both "run" and "command"/],
  ["experiments:\n  a: { command: [x, {k}] }", /Put this argument in quotes/],
  ["experiments:\n  a: { run: a.ts, params: { site: 007 } }", /yaml:2:29: 007 would arrive as the number 7/],
  ["experiments:\n  a: { command: [x], matrix: { id: [1, 12345678901234567891] } }", /yaml:2:40: 1234567890123456789/],
  ["experiments:\n  a: { run: a.ts, outputs: [x] }", /"outputs" has no effect beside "run"/],
  [
    "experiments:\n  a: { command: [x], outputs: [o] }\n  b: { command: [y], stdout: o }",
    /yaml:3:22: b outputs o, and a/,
  ],
  ["experiments:\n  a: { command: [x], outputs: [o/] }\n  b: { command: [y], outputs: [o/p] }", /one maker/],
  ["experiments:\n  a: { command: [x], matrix: { k: [1, 2] }, outputs: [o] }", /in its name, as in \{k\}/],
  ["experiments:\n  a: { command: [x], params: { tau: 1 }, outputs: ['{tua}'] }", /\{tua\} is not.*\n.*"tau"/],
  ["experiments:\n  a: { command: [x], outputs: [../../o] }", /not inside the project/],
  ["experiments:\n  a: { command: [x], outputs: [..] }", /not inside the project/],
  ["experiments:\n  a: { command: [x], outputs: ['*.csv'] }", /is a glob/],
  ["experiments:\n  a: { command: [x], inputs: [o], outputs: [o] }", /both an input and an output/],
  [
    "experiments:\n  a: { command: [x], inputs: [p], stdout: o }\n  b: { command: [y, o], stdout: p }",
    /cycle: a → b → a/,
  ],
  ["experiments:\n  a: { command: [x], stdout: o }\n  b: { run: b.ts, needs: [a] }", /gives files and no value/],
  ["folder: nowhere", /yaml:1:1: The folder pipeline\/nowhere does not exist/],
  ["experiments:\n  a: { run: a.ts }\n  a: { run: b.ts }", /yaml:3:3: Duplicated mapping key/],
  ["experiments:\n\ta: 1", /yaml:2:1: Tab/],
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
])("a faulty pipeline is refused with its place (%#)", (yaml, message) => {
  expect(() => load(yaml)).toThrow(message);
});

test("an included file's paths are relative to it, and its names may not repeat", () => {
  const files = { "pipeline/one/part.yaml": "\ufeffexperiments:\r\n  a: { run: ./a.ts#f, inputs: [../../d.csv] }\r\n" };
  const step = load("include: [one/part.yaml]", files).steps.get("a");
  expect(step.action).toMatchObject({ file: "pipeline/one/a.ts", exportName: "f" });
  expect(inputsOf("/project", step, tasksOf(step)[0])).toMatchObject([{ path: "d.csv" }]);
  expect(() => load("include: [one/part.yaml]\nexperiments: { a: { run: a.ts } }", files)).toThrow("already declared");
});

test("a matrix's tasks come in the declared order", () => {
  const { steps } = load("experiments:\n  m: { run: a.ts, params: { k: 1 }, matrix: { n: [5, 2], by: [x, y] } }");
  const tasks = tasksOf(steps.get("m"));
  expect(tasks.map(({ name }) => name)).toEqual(["m[n=5,by=x]", "m[n=5,by=y]", "m[n=2,by=x]", "m[n=2,by=y]"]);
  expect(tasks[1].params).toEqual({ k: 1, n: 5, by: "y" });
});

test("a step needs the makers of the paths that it names, in whatever order they are declared", () => {
  const { steps } = load(`folder: ..
experiments:
  plot: { command: [plot], inputs: ["out/sim_*.csv"], outputs: [figures/] }
  one: { command: [show, --data=out/sim_5.csv], stdout: one.txt }
  sim: { command: [sim, "{k}"], matrix: { k: [5, 007] }, outputs: ["out/sim_{k}.csv"] }
  notes: { command: [notes], outputs: [out/notes.txt] }
figures:
  a: { file: figures/a.png, alt: Thirteen ratios, most below 1. }`);
  expect([...steps.values()].map(({ needs }) => needs)).toEqual([["sim"], ["sim"], [], [], ["plot"]]);
  expect(tasksOf(steps.get("sim")).map(({ name }) => name)).toEqual(["sim[k=5]", "sim[k=007]"]);
  expect(steps.get("figure:a").params).toEqual({ alt: "Thirteen ratios, most below 1." });
});

test("where several scripts are given the same folder, each needs those that are declared before it", () => {
  const entries = ["a", "b", "c"].map((name) => `${name}: { command: [x, out], outputs: [out/${name}] }`);
  const { steps } = load(`experiments: { ${entries} }`);
  expect([...steps.values()].map(({ needs }) => needs)).toEqual([[], ["a"], ["a", "b"]]);
});
