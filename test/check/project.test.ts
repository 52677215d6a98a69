import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readFolder } from "../../src/core/files.ts";
import { commit, folder, recount, writeFiles } from "../support/cli.ts";
import { cellsOf, logOf, modelsOf, tableOf } from "./study.ts";

const models = modelsOf(1);
const cells = cellsOf(models);
const stale = cells.with(1, ["9.999", ...cells[1].slice(1)]);
const [right] = cells[1];

/** The data hold the results in thousandths of a unit, so that no file of the project has what the paper prints. */
const data = (some) => logOf(some).replace(/-?\d+\.\d+/g, (value) => `<${Math.round(value * 1e5)}>`);
const FIT = `import { readFileSync } from "node:fs";
console.log(readFileSync("data.txt", "utf8").replace(/<(-?\\d+)>/g, (_, value) => (value / 1e5).toFixed(5)));
`;
const STEP = "folder: ..\nexperiments:\n  fit: { command: [node, fit.mjs], inputs: [data.txt], stdout: out/fit.log }\n";

function study(files = {}, yaml = "") {
  const cwd = folder({
    "pipeline/pipeline.yaml": `paper: paper.md\n${STEP}${yaml}`,
    "site/site.yaml": "",
    "content/index.md": "# A study\n",
    "paper.md": tableOf(stale),
    "fit.mjs": FIT,
    "data.txt": data(models),
    ...files,
  });
  const run = (...args) => recount(args, { cwd });
  const numbers = () =>
    JSON.parse(run("check", "--json").stdout).filter(({ skipped }) => skipped !== "a section, table or figure");
  return { cwd, run, numbers, write: (changes) => writeFiles(cwd, changes) };
}

const wordsOf = (cwd, page) =>
  readFileSync(join(cwd, "site/dist", page), "utf8")
    .replace(/<[^>]*>/g, " ")
    .replace(/\s+/g, " ");

test("the paper is checked against what the pipeline prints, and never against a file that lies there", () => {
  const { run } = study({ "old/fit.log": logOf(models).replace(models[0][1].estimate.toFixed(5), "9.99900") });
  const { stdout, stderr, status } = run("check");
  expect(stdout, stderr).toMatch(/^Not reproduced:\n +9.999 +ours is -?[\d.]+ +out\/fit.log:5 /);
  expect([status, stdout]).toEqual([1, expect.stringContaining("Searched 1 output that the pipeline computed.")]);
});

test("a number that a script only echoes is not reproduced, and its line is named", () => {
  const { numbers } = study({
    "paper.md": `${tableOf(cells)}\nThe mean age was 47.318 years.\n`,
    "fit.mjs": `${FIT}console.log("mean age", 47.318);\n`,
  });
  expect(numbers().at(-1)).toMatchObject({ text: "47.318", verdict: "not-found", typed: { file: "fit.mjs", line: 3 } });
});

test("a copy of a file that was not computed is no source", () => {
  const { run } = study({
    "data.txt": logOf(models),
    "fit.mjs": 'import { readFileSync } from "node:fs";\nprocess.stdout.write(readFileSync("data.txt"));\n',
  });
  expect(run("check").stdout).toMatch(/0 reproduced.*as it is a copy of a file that was not computed: out\/fit.log/s);
});

test("nor is a line that a step reads from an old log, and prints among its own", () => {
  const { numbers } = study({
    "pipeline/pipeline.yaml": `paper: paper.md\n${STEP.replace("data.txt", "data.txt, old.log")}`,
    "paper.md": `${tableOf(cells)}\nThe elasticity was 3.143 (SE 0.272).\n`,
    "old.log": "An old run\nelasticity 3.14271 se 0.27183\n",
    "fit.mjs": `${FIT}console.log(readFileSync("old.log", "utf8"));\n`,
  });
  expect(numbers().slice(-2)).toMatchObject(
    Array(2).fill({ verdict: "not-found", typed: { file: "old.log", line: 2 } }),
  );
});

test("a step that is given the whole folder is not taken to have read the paper", () => {
  const { run } = study({ "pipeline/pipeline.yaml": `paper: paper.md\n${STEP.replace("data.txt", "./")}` });
  expect(run("check").stdout).toContain("1 not reproduced, 0 not found, 0 plausible, 19 reproduced");
});

test("what rests on a shipped result is only plausible", () => {
  const { numbers } = study({
    "pipeline/pipeline.yaml": `paper: paper.md\n${STEP.replace("inputs:", "shipped:")}`,
  });
  expect(numbers().map(({ verdict }) => verdict)).not.toContain("reproduced");
  expect(numbers()[0]).toMatchObject({ verdict: "plausible", caveat: expect.stringContaining("shipped") });
});

test("corrections outlast a revision of the paper, and one that no longer applies is told", () => {
  const prose = "A pilot found a slope of 0.8127 in mice.\n";
  const { numbers, run, write } = study(
    { "paper.md": `${tableOf(stale)}\n${prose}` },
    `corrections:
  - { near: pilot found a slope, skip: From another study. }
  - { table: Table 1, row: Body weight, column: Crude, number: "9.999", skip: Explained in the letter. }
`,
  );
  const corrected = () => numbers().flatMap(({ text, corrected }) => (corrected ? text : []));
  expect(corrected()).toEqual(["9.999", "0.8127"]);
  write({ "paper.md": `A new opening.\n\n${prose.replace("0.8127", "0.8128")}\n${tableOf(cells)}` });
  expect(corrected()).toEqual(["0.8128"]);
  for (const command of ["check", "audit", "build"]) expect(run(command).stderr).toMatch(/pipeline.yaml:7/);
});

test("audit, verify and diff cover the paper", () => {
  const { cwd, run, write } = study();
  expect(run("audit").stdout).toMatch(/Table 1 +not-reproduced +19 of 20 +fit.mjs/);
  expect(JSON.parse(run("audit", "--json").stdout)).toContainEqual(
    expect.objectContaining({ id: "paper:Table 1[Body weight, Crude]", verdict: "not-reproduced" }),
  );
  expect([run("verify", "--update").status, run("verify").status]).toEqual([0, 0]);
  commit(cwd);
  write({ "paper.md": tableOf(cells) });
  expect(run("diff").stdout).toMatch(
    new RegExp(String.raw`Body weight, Crude\].*Printed 9.999.*Printed ${right}`, "s"),
  );
  for (const command of ["audit", "verify"]) {
    const { status, stdout, stderr } = run(command);
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining("paper:Table 1[Body weight, Crude]")]);
  }
});

test("the site and the record have a few words round each number, and of an output only what was matched", () => {
  const sentence = `Zanzibar was where we first saw that the effect of a dose was ${cells[0][0]} in all, as Quixote and then Rocinante foretold.`;
  const { cwd, run } = study({ "paper.md": `${sentence}\n\n${tableOf(stale)}` });
  expect([run("verify", "--update").status, run("build").status]).toEqual([0, 0]);
  expect(wordsOf(cwd, "audit.html")).toMatch(/Table 1 fit.mjs not reproduced 19 0 0 1/i);
  const published = [
    ...readFolder(join(cwd, "site/dist")).values(),
    readFileSync(join(cwd, "pipeline/recount.lock")),
  ].join();
  expect(published).toContain("effect of a dose was");
  const unreported = models[1].map(({ estimate }) => estimate.toFixed(5));
  expect(["Zanzibar", "Rocinante", ...unreported].filter((text) => published.includes(text))).toEqual([]);
});

describe.skipIf(process.platform !== "linux")("an adopted package", () => {
  test("has its failed script named by a check", () => {
    const cwd = folder({ "paper.md": tableOf(cells), "fit.sh": "echo started\nexit 3\n" });
    recount(["adopt", "fit.sh"], { cwd });
    expect(recount(["check", "paper.md"], { cwd }).stderr).toMatch(/fit failed, so .*\n.*recount log fit/);
  });

  test("has a row for each table in the editor's report", () => {
    const cwd = folder({
      "paper.md": tableOf(stale),
      "fit.sh": "node fit.mjs\n",
      "fit.mjs": FIT,
      "data.txt": data(models),
    });
    expect(recount(["adopt", "fit.sh"], { cwd }).status).toBe(0);
    const yaml = readFileSync(join(cwd, "pipeline/pipeline.yaml"), "utf8");
    writeFiles(cwd, {
      "pipeline/pipeline.yaml": yaml.replace("# paper: paper.pdf", "paper: paper.md"),
      "site/site.yaml": "",
    });
    expect(recount(["build"], { cwd }).status).toBe(0);
    const words = wordsOf(cwd, "index.html");
    expect(words).toMatch(/20 numbers in the paper : 19 reproduced , 1 not reproduced/i);
    expect(words).toMatch(/What did not hold not reproduced Table 1 . Its 9.999 differs from our/i);
    expect(words).toMatch(/Table 1 fit.sh not reproduced 19 0 0 1/i);
  });
});
