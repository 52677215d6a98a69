import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFolder } from "../../src/core/files.ts";
import { folder, meetingPlace, writeFiles } from "../support/cli.ts";
import { eventually, project } from "../support/project.ts";

const script = (body) => `const fs = require("fs"); const [, , ...args] = process.argv;\n${body}`;
const files = {
  "pipeline/pipeline.yaml": `folder: ..
experiments:
  clean: { command: [node, clean.cjs], inputs: [data/], outputs: [out/clean.csv, out/note.txt] }
  scale:
    command: [node, scale.cjs, "{k}", "{print}"]
    matrix: { k: [1.0, 02] }
    inputs: [out/clean.csv]
    stdout: "out/scaled_{k}.csv"
  total: { run: total.ts, inputs: ["out/scaled_*.csv"] }
  rows: { file: out/clean.csv }`,
  "data/a.csv": "1",
  "data/more/b.csv": "2",
  "clean.cjs":
    script(`const found = fs.readdirSync("data", { recursive: true }).filter((name) => name.endsWith(".csv")).sort();
    console.log("read", found.length); console.error("a warning");
    fs.writeFileSync("out/clean.csv", ["ci.lb", ...found.map((name) => fs.readFileSync("data/" + name))].join("\\n"));
    fs.writeFileSync("out/note.txt", "first");`),
  "scale.cjs": script(`console.error(args.join(" "));
    console.log(String(fs.readFileSync("out/clean.csv")).replace(/\\d+/g, (x) => x * args[0]));`),
  "total.ts": `export default ({ inputs }) =>
    Object.fromEntries(Object.entries(inputs).map(([name, file]) => [name, file.rows().map((row) => row["ci.lb"])]));`,
  "out/clean.csv": "ci.lb\n99",
};

test("files pass from step to step, a copy on disk is never read, and the project is left as it was", () => {
  const paper = project(files);
  const before = readFolder(paper.root);
  expect(paper.call("run").stderr).toContain("Tasks: 5 computed. 3 wrote to stderr");
  expect(paper.show("total")).toEqual({ "out/scaled_02.csv": [2, 4], "out/scaled_1.0.csv": [1, 2] });
  expect(paper.show("rows")).toEqual([{ "ci.lb": 1 }, { "ci.lb": 2 }]);
  expect(paper.succeed("log scale[k=02]")).toBe("02 {print}\n");
  expect(paper.succeed("log clean").split("\n").sort()).toEqual(["", "a warning", "read 2"]);
  expect(readFolder(paper.root)).toEqual(before);
});

test("a task reruns for the files that it takes, and for no others", () => {
  const paper = project(files);
  paper.computed();
  paper.edit("clean.cjs", "first", "second");
  expect(paper.computed()).toEqual({ clean: "clean.cjs changed" });
  paper.write({ "out/clean.csv": "ci.lb\n98", "unrelated.txt": "" });
  expect(paper.computed()).toEqual({});
  paper.write({ "data/c.csv": "3" });
  expect(paper.computed()).toMatchObject({ clean: "input data/c.csv is new", rows: "input out/clean.csv changed" });
});

test("with no inputs a script depends on its whole folder, but for recount's, git's, packages and outputs", () => {
  const paper = project({
    "pipeline/pipeline.yaml": `folder: ..
experiments:
  other: { command: [node, -p, "1"], inputs: [], stdout: other.txt }
  job: { command: [node, job.cjs], stdout: job.txt }`,
    "job.cjs": "",
    "data/x": "",
  });
  paper.computed();
  const unrelated = [".git/HEAD", "node_modules/a.js", "other.txt", "site/x", "content/index.md"];
  paper.write(Object.fromEntries(unrelated.map((path) => [path, "edited"])));
  expect(paper.computed()).toEqual({});
  paper.write({ "data/y": "" });
  expect(paper.computed()).toEqual({ job: "data/y is new" });
});

test("a missing output fails by name, a stray one is named with its line, and the log outlives the failure", () => {
  const paper = project({
    "pipeline/pipeline.yaml": "experiments: { a: { command: [node, a.cjs], outputs: [fit.rds] } }",
    "pipeline/a.cjs": script('console.log("fitting"); fs.writeFileSync("fit.RDS.bak", "");'),
  });
  expect(paper.fail("log a")).toContain("has not run");
  expect(paper.fail("run")).toMatch(/a failed: It did not write fit.rds.\n +It wrote fit.RDS.bak/);
  expect(paper.succeed("log a")).toBe("fitting\n");
  paper.edit("pipeline/a.cjs", 'log("fitting");', 'log("done"); fs.writeFileSync("fit.rds", "");');
  expect(paper.call("run").stderr).toContain("outputs: [fit.rds, fit.RDS.bak]");
  expect(paper.call("log a")).toMatchObject({ stdout: "done\n", stderr: expect.stringContaining("fit.RDS.bak") });
});

test("a script that writes to its inputs, or links to them, changes neither the project nor the cache", () => {
  const paper = project({
    "pipeline/pipeline.yaml": `experiments:
  make: { command: [node, -p, "'x\\\\n1'"], inputs: [], stdout: made.csv }
  spoil: { command: [node, spoil.cjs], inputs: [made.csv, own.csv], outputs: [kept/] }
  read: { file: made.csv }`,
    "pipeline/own.csv": "mine",
    "pipeline/spoil.cjs": script(`fs.appendFileSync("made.csv", "2"); fs.writeFileSync("own.csv", "spoilt");
      fs.linkSync("made.csv", "kept/linked.csv");`),
  });
  expect(paper.call("run spoil").stderr).toContain("wrote to its input made.csv, own.csv");
  expect(paper.read("pipeline/own.csv")).toBe("mine");
  expect(paper.show("read")).toEqual([{ x: 1 }]);
  expect(paper.computed()).toEqual({});
});

test("checkout replaces its own copies, and another's only by force", () => {
  const paper = project(files);
  expect(paper.fail("checkout")).toContain("out/clean.csv: recount did not write this file");
  expect(readdirSync(join(paper.root, "out"))).toEqual(["clean.csv"]);
  expect(paper.succeed("checkout scale[k=02]")).toBe("out/scaled_02.csv\nWrote 1 file.\n");
  paper.succeed("checkout --force");
  paper.write({ "data/a.csv": "5" });
  paper.succeed("checkout");
  expect(paper.read("out/clean.csv")).toBe("ci.lb\n5\n2");
  paper.write({ "out/clean.csv": "edited" });
  expect(paper.show("rows")).toEqual([{ "ci.lb": 5 }, { "ci.lb": 2 }]);
  paper.fail("checkout clean");
});

test("checkout removes its own unchanged copies of what is no longer made, before a glob can read them", () => {
  const make = (...names) =>
    `for (const name of ${JSON.stringify(names)}) require("fs").writeFileSync("out/" + name, "1");`;
  const paper = project({
    "pipeline/pipeline.yaml": `folder: ..
experiments:
  some: { command: [node, make.cjs], inputs: [], outputs: [out/] }
  each: { command: [node, -p, "{k}"], matrix: { k: [1, 2] }, inputs: [], stdout: "each/{k}.txt" }
  count: { command: [node, -p, "fs.readdirSync('each').length"], inputs: ["each/*.txt"], stdout: count.txt }`,
    "make.cjs": make("a", "b", "c"),
  });
  paper.succeed("checkout");
  paper.write({ "make.cjs": make("a"), "out/c": "edited", "out/mine": "mine" });
  paper.edit("pipeline/pipeline.yaml", "[1, 2]", "[1]");
  expect(paper.succeed("checkout")).toMatch(/Removed each\/2.txt.*Removed out\/b.*Kept out\/c/s);
  expect(readdirSync(join(paper.root, "out"))).toEqual(["a", "c", "mine"]);
  expect(paper.read("count.txt")).toBe("1\n");

  paper.write({ "pipeline/pipeline.yaml": "", "content/index.md": "# Paper\n\n[The count](../count.txt)" });
  expect(paper.succeed("checkout")).toMatch(/Removed each\/1.txt.*Kept count.txt/s);
});

test("a damaged output is made again, and the cache may be a link", () => {
  const paper = project(files);
  const elsewhere = folder();
  symlinkSync(elsewhere, join(paper.root, ".recount"), "junction");
  const { hash } = paper.show("clean").files[0];
  expect(existsSync(join(elsewhere, "results/files", hash))).toBe(true);
  paper.write({ [`.recount/results/files/${hash}`]: "ci.lb\n7\n2" });
  expect(paper.computed("rows").clean).toBe("its cache entry is damaged");
  expect(paper.show("rows")).toEqual([{ "ci.lb": 1 }, { "ci.lb": 2 }]);
});

test("two runs at once both succeed", async () => {
  const paper = project(files);
  const runs = [paper.start("run"), paper.start("run")];
  expect(await Promise.all(runs.map(({ ended }) => ended))).toEqual([0, 0]);
  expect(paper.computed()).toEqual({});
});

test("an edit of the same size in the same instant is seen", () => {
  const paper = project(files);
  for (const digit of "345") {
    paper.write({ "data/a.csv": digit });
    expect(paper.show("rows")[0]).toEqual({ "ci.lb": Number(digit) });
  }
});

test("a task gets a file as it was when the run began", async () => {
  const meeting = meetingPlace();
  const paper = project({
    "pipeline/pipeline.yaml": `experiments:
  wait: { command: [node, wait.cjs] }
  read: { run: read.ts, needs: [wait], inputs: [x.txt] }`,
    "pipeline/x.txt": "before",
    "pipeline/wait.cjs": script(`process.chdir(${JSON.stringify(meeting)}); fs.writeFileSync("begun", "");
      while (!fs.existsSync("edited")); console.log(1);`),
    "pipeline/read.ts": 'export default ({ inputs }) => inputs["x.txt"].text();',
  });
  const run = paper.start("show read");
  await eventually(() => existsSync(join(meeting, "begun"))).toBe(true);
  paper.write({ "pipeline/x.txt": "after" });
  writeFiles(meeting, { edited: "" });
  await eventually(run.output).toContain('"before"');
  expect(paper.show("read")).toBe("after");
});

test("a step's cpus count against --jobs", () => {
  const meeting = meetingPlace();
  const paper = project({
    "pipeline/pipeline.yaml": "experiments: { a: { command: [node, a.cjs], cpus: 2, matrix: { k: [1, 2, 3] } } }",
    "pipeline/a.cjs": script(`const lock = ${JSON.stringify(join(meeting, "lock"))};
      fs.mkdirSync(lock); setTimeout(() => { fs.rmdirSync(lock); console.log(1); }, 200);`),
  });
  expect(Object.keys(paper.computed("--jobs 3"))).toHaveLength(3);
});
