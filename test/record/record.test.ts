import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readFolder } from "../../src/core/files.ts";
import { compareWithFingerprint, fingerprintOf } from "../../src/record/fingerprint.ts";
import { folder, readUnseen, repository, writeFiles } from "../support/cli.ts";
import { project } from "../support/project.ts";

const LOCK = "pipeline/recount.lock";
const fromVersion1 = Object.fromEntries(readFolder(join(repository, "test/fixtures/record-1")));

/** Each comparison that is not identical, and the exit status. */
function verify(paper, options = {}) {
  const { stdout, stderr, status } = paper.call("verify --json", options);
  expect(stdout, stderr).not.toBe("");
  const changed = JSON.parse(stdout).filter((comparison) => comparison.status !== "identical");
  return { exit: status, ...Object.fromEntries(changed.map((comparison) => [comparison.name, comparison.status])) };
}

test("changing a result flips its verdicts, which fails the audit once they are recorded but never the build", () => {
  const paper = project({ ...fromVersion1, "content/index.md": "# Paper\n\nIt is {{ rises | verdict }}." });
  expect(paper.succeed("audit")).toContain("Claims: 2 reproduced, 1 not-checkable.");
  paper.edit("pipeline/pipeline.yaml", "0.5", "-0.5");
  expect(JSON.parse(paper.call("audit --json").stdout).map(({ id, verdict }) => `${id} ${verdict}`)).toEqual([
    "rises not-reproduced",
    "table not-reproduced",
    "table[n=1,slope] not-reproduced",
    "lost not-checkable",
  ]);
  expect(paper.fail("audit")).toContain("rises is now not-reproduced, but was recorded as reproduced");
  paper.succeed("build");
  expect(paper.read("site/dist/audit.html")).toContain("&lt;b&gt;");
});

test("an observation has no verdict and is not counted, and an unknown experiment is an error with its line", () => {
  const paper = project({
    "pipeline/pipeline.yaml": `experiments: { fit: { run: a.ts#fit } }
claims:
  ours: { observes: It is steep., run: a.ts }
  theirs: { numbers: { fit.slope: 0.50 }, assumes: Metres. }`,
    "pipeline/a.ts": 'export const fit = () => ({ slope: 0.504 }); export default () => ({ found: "Very." });',
  });
  expect(paper.succeed("audit")).toContain("Claims: 1 reproduced with an assumption.");
  const entries = JSON.parse(paper.succeed("audit --json"));
  expect(entries[0]).toMatchObject({ id: "theirs", title: "Theirs", assumes: "Metres." });
  expect(entries.at(-1)).toEqual({ id: "ours", title: "Ours", source: "", observes: "It is steep.", found: "Very." });
  paper.edit("pipeline/pipeline.yaml", "fit.slope", "fitt.slope");
  expect(paper.fail("audit")).toMatch(/pipeline.yaml:4:\d+: There is no experiment "fitt".*Did you mean "fit"/s);
});

test("a record of version 1 opens, and catches a change that alters no verdict", () => {
  const paper = project(fromVersion1);
  expect(paper.succeed("verify")).toContain("Compared 3 results and 4 verdicts: 7 identical.");
  paper.edit("pipeline/pipeline.yaml", "0.5", "0.501");
  expect(paper.call("verify")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("at rows.0: recorded 0.5, now 0.501 (by 0.001, relative 2.0e-3)"),
  });
});

test("a record that is absent, damaged or from a later version is refused", () => {
  const paper = project({});
  expect(paper.fail("verify")).toContain("recount verify --update");
  for (const text of ["<<<<<<< HEAD", '{"version": 2, "verdicts": {}}']) {
    paper.write({ [LOCK]: text });
    expect(paper.fail("verify")).toContain("The record is damaged");
  }
  paper.write({ [LOCK]: '{"version": 4}' });
  expect(paper.fail("verify")).toContain("Upgrade recount");
});

const STUDY = {
  "pipeline/pipeline.yaml": `experiments:
  load: { run: a.ts#load, inputs: [p.csv] }
  mean: { run: a.ts#mean, needs: [load] }
  last: { run: b.ts }
tables:
  shown: { run: a.ts#shown, needs: [load] }
  unshown: { run: a.ts#unshown, needs: [load] }`,
  "pipeline/p.csv": "name,x\nPATIENT-1,0.25\nPATIENT-2,0.5\n",
  "pipeline/a.ts": `export const load = ({ inputs }) => inputs["p.csv"].rows();
export const mean = ({ needs }) => ({ x: (needs.load[0].x + needs.load[1].x) / 2, first: "SECRET" });
export const shown = ({ needs }) => ({ rows: needs.load, columns: [{ key: "x" }] });
export const unshown = ({ needs }) => ({ rows: needs.load.map(({ x }) => ({ x, note: "UNSHOWN" })) });`,
  "pipeline/b.ts": "export default () => ({ total: 0.6, residual: 0.1 + 0.2 + 0.3 - 0.6 });",
  "content/index.md":
    "# Paper\n\nThe mean is {{ mean.x }}.\n\n::: {#tbl-shown}\nValues.\n:::\n\n::: {.content-hidden}\n{{ load.0.name }}\n:::\n",
  "content/notes.md": "---\ndraft: true\n---\n\n# Notes\n\n{{ mean.first }}\n",
};

test("the record holds what is published and nothing else, and verify tells what a change did", () => {
  const paper = project(STUDY);
  paper.succeed("verify --update");
  expect(paper.read(LOCK)).toContain('"mean.x": 0.375');
  expect(paper.read(LOCK)).not.toMatch(/PATIENT|SECRET|UNSHOWN/);

  paper.edit("pipeline/p.csv", "PATIENT-1", "PATIENT-3");
  paper.edit("pipeline/b.ts", "0.6, residual: 0.1 + 0.2 + 0.3", "0.1 + 0.2 + 0.3, residual: 0.1 + (0.2 + 0.3)");
  expect(verify(paper)).toEqual({ exit: 0, load: "without effect", last: "within rounding" });

  paper.edit("pipeline/b.ts", "total: 0.1", "total: 0.10001");
  expect(verify(paper)).toEqual({ exit: 1, load: "without effect", last: "different" });

  paper.edit("pipeline/p.csv", "0.25", "0.26");
  const { stdout } = paper.call("verify");
  expect(stdout).toMatch(/different +load .*different +mean +at x: recorded 0.375, now 0.38/s);
  expect(stdout).toMatch(/different +table:shown +at rows.0.x: recorded 0.25, now 0.26/);
});

const SCRIPTS = {
  "pipeline/pipeline.yaml": `experiments:
  make: { command: [node, make.cjs], inputs: [], outputs: [stamped.csv, last.csv, plot.png, each/] }
  use: { command: [node, use.cjs], inputs: [stamped.csv], outputs: [sum.json] }
  sum: { file: sum.json }`,
  "pipeline/make.cjs": `const { writeFileSync: write, mkdirSync } = require("fs");
const { machine, x, y } = JSON.parse(process.env.STUDY);
write("stamped.csv", "when,x\\n" + Math.random() + "," + x);
write("last.csv", "y\\n" + y);
write("plot.png", "drawn by " + machine);
mkdirSync("each", { recursive: true });
write("each/PATIENT-1.txt", "seen");`,
  "pipeline/use.cjs": `const fs = require("fs");
fs.writeFileSync("sum.json", fs.readFileSync("stamped.csv", "utf8").split(",").at(-1));`,
  "content/index.md": "# Paper\n\nThe sum is {{ sum }}.",
};

test("a script's files are compared one by one, and a picture by what it was made from", () => {
  const [paper, outside] = [project(SCRIPTS), folder()];
  // Not even strace makes a file in a program's own cache count.
  const study = ".cache/pip/a.json";
  paper.edit("pipeline/make.cjs", "process.env.STUDY", readUnseen(join(outside, study)));
  const set = (changes) => writeFiles(outside, { [study]: JSON.stringify({ machine: 1, x: 111, y: 0.3, ...changes }) });
  set({});
  paper.succeed("verify --update");
  expect(paper.read(LOCK)).not.toContain("PATIENT");

  set({ y: 0.1 + 0.2 });
  const stamped = { "pipeline/stamped.csv": "without effect" };
  expect(verify(paper)).toEqual({ exit: 0, ...stamped, "pipeline/last.csv": "within rounding" });
  set({ machine: 2 });
  expect(verify(paper)).toEqual({ exit: 1, ...stamped, "pipeline/plot.png": "not comparable" });
  set({ y: 0.31 });
  expect(verify(paper)).toEqual({ exit: 1, ...stamped, "pipeline/last.csv": "different" });
  set({});
  paper.edit("pipeline/make.cjs", "drawn by", "redrawn by");
  expect(verify(paper)).toEqual({ exit: 1, ...stamped, "pipeline/plot.png": "different" });

  paper.succeed("build");
  set({ x: 222 });
  const { stderr } = paper.call("verify --update");
  expect(stderr).toMatch(/The cache held other results.*make: pipeline\/stamped.csv/s);
  expect(stderr.split("The cache held")[1]).not.toContain("plot.png");
  expect(paper.read("site/dist/index.html")).toContain(">222<");
  rmSync(join(outside, study));
  expect(paper.show("sum")).toBe(222);
});

async function agreement(before, now, tolerance = "unpublished") {
  const [recorded, thing] = [before, now].map((value, at) => ({ exact: `${at}`, content: () => ({ says: [value] }) }));
  return (await compareWithFingerprint(await fingerprintOf(recorded, tolerance), thing, tolerance)).status;
}

test("the hash of something published tells one small p-value from another", async () => {
  expect(await agreement([3e-13], [8e-20], "published")).toBe("different");
  expect(await agreement([0, 3e-13], [0, 3.000000000001e-13], "published")).toBe("within rounding");
});

test("a rounded hash ignores another processor's rounding, of round decimals too, and notices a real change", async () => {
  const number = fc.oneof(
    fc.double({ min: 1e-4, max: 1e7, noNaN: true }),
    fc.integer({ min: 1, max: 1e6 }).map((whole) => whole / 1000),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(number, { minLength: 1, maxLength: 200, size: "max" }),
      fc.nat(),
      async (values, pick) => {
        const noisy = values.map((value, at) => value * (1 + (at % 2 ? 4 : -4) * Number.EPSILON));
        fc.pre(values.every((value) => value < 5e6));
        expect(await agreement({ values, zero: 0 }, { zero: -3e-17, values: noisy })).toBe("within rounding");
        const at = pick % values.length;
        expect(await agreement(values, values.with(at, values[at] * (1 + 1e-6)))).toBe("different");
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [1e12, 1e12 + 1],
  [1e-30, 1e-40],
  [1, "1"],
  [[[1], 2], [[1, 2]]],
  [Number.NaN, null],
])("a rounded hash tells %j from %j", async (before, now) => {
  expect(await agreement(before, now)).toBe("different");
});
