import { expect, test } from "vitest";
import { project } from "../support/project.ts";

const script = (body) => `const fs = require("fs"); const input = JSON.parse(fs.readFileSync(0));\n${body}`;

test("a command gets its parameters, needs, seed, inputs and arguments, and no shell or stray variable", () => {
  const paper = project({
    "pipeline/pipeline.yaml": `experiments:
  a: { run: a.ts }
  fit: { command: [node, fit.cjs, "$HOME; *"], needs: [a], params: { n: 2 }, inputs: [../data/x.txt] }`,
    "pipeline/a.ts": "export default () => Infinity;",
    "pipeline/fit.cjs": script(`console.log(JSON.stringify({ ...input, argument: process.argv[2],
      data: String(fs.readFileSync("../data/x.txt")), files: fs.readdirSync("."), secret: process.env.SECRET }));`),
    "data/x.txt": "one",
  });
  const result = paper.show("fit", { env: { ...process.env, SECRET: "1" } });
  expect(result).toEqual({
    params: { n: 2 },
    needs: { a: "Inf" },
    seed: expect.toSatisfy((seed) => Number.isInteger(seed) && seed > 0 && seed < 2 ** 31),
    argument: "$HOME; *",
    data: "one",
    files: ["a.ts", "fit.cjs"],
  });
  paper.edit("pipeline/fit.cjs", "argv[2]", "argv.length");
  expect(paper.computed()).toEqual({ fit: "fit.cjs changed" });
  expect(paper.show("fit").seed).toBe(result.seed);
});

test("a missing helper, a missing program, a hang and chatter on stdout each fail clearly", () => {
  const errors = project({
    "pipeline/pipeline.yaml": `experiments:
  forgot: { command: [node, forgot.cjs] }
  missing: { command: [no-such-program] }
  hangs: { command: [node, -e, "for(;;);"], timeout: 0.5 }
  chatty: { command: [node, -p, "'hello'"] }`,
    "pipeline/forgot.cjs": script('require("./helper.cjs");'),
  }).fail("run");
  expect(errors).toMatch(/pipeline\/forgot.cjs:2: forgot failed.*list that under "inputs"/s);
  expect(errors).toContain('The program "no-such-program" could not start');
  expect(errors).toContain("hangs failed: It timed out");
  expect(errors).toContain('output is not JSON: "hello"');
});

test("arguments and parameters arrive as they were written", () => {
  const paper = project({
    "pipeline/pipeline.yaml": `experiments:
  a: { command: [node, a.cjs, 007, 1.0, 1e3, 12345678901234567891, true], params: { x: 1.0, n: 1e3 }, matrix: { y: [2.0] } }`,
    "pipeline/a.cjs": `console.log(JSON.stringify([...process.argv.slice(2), String(require("fs").readFileSync(0))]))`,
  });
  const [{ result }] = paper.show("a");
  expect(result.slice(0, -1)).toEqual(["007", "1.0", "1e3", "12345678901234567891", "true"]);
  expect(result.at(-1)).toContain('{"params":{"n":1000,"x":1.0,"y":2.0},');
});

test("text arrives intact, however long and whatever its characters, and what is not UTF-8 is refused", () => {
  const paper = project({
    "pipeline/pipeline.yaml": `experiments:
  long: { command: [node, -p, 'JSON.stringify(["東京😀".repeat(1e5), "\\n\\"".repeat(6e6)])'] }
  check: { run: check.ts, needs: [long] }
  latin: { command: [node, -e, "process.stdout.write(Buffer.from([34, 252, 34]))"] }`,
    "pipeline/check.ts": `export default ({ needs }) => needs.long.join() === "東京😀".repeat(1e5) + "," + '\\n"'.repeat(6e6);`,
  });
  expect(paper.show("check")).toBe(true);
  expect(paper.fail("run latin")).toContain("output is not UTF-8");
});

test("an argument that is just a parameter becomes it, and braces within one stay", () => {
  const paper = project({
    "pipeline/pipeline.yaml": `experiments: { a: { command: [printf, '[%s, "{n}"]', "{n}"], params: { n: 3 } } }`,
  });
  expect(paper.show("a")).toEqual([3, "{n}"]);
});
