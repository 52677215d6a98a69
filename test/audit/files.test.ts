import { expect, test } from "vitest";
import { project } from "../support/project.ts";

const REWRITING = {
  "content/index.md": "# Yields",
  "pipeline/pipeline.yaml": `experiments:
  fit: { command: [node, fit.cjs], stdout: table.csv }
claims:
  table: { printed: table.csv, against: fit, output: table.csv }`,
  "pipeline/fit.cjs": 'console.log("term,estimate\\nage,0.75");',
};

test("a printed table is the author's file, though a step writes to its path, and is never our copy", () => {
  const paper = project({ ...REWRITING, "pipeline/table.csv": "term,estimate\nage,0.25\n" });
  expect(JSON.parse(paper.succeed("audit --json"))[1]).toMatchObject({
    printed: "0.25",
    recomputed: 0.75,
    verdict: "not-reproduced",
  });
  paper.succeed("checkout --force");
  expect(paper.fail("audit")).toContain("made by recount checkout");
  expect(project(REWRITING).fail("audit")).toContain('never what "fit" writes there');
});

test("a claim that is at fault hides no other's verdict", () => {
  const paper = project({
    "pipeline/pipeline.yaml": `experiments:
  ours: { file: ours.csv }
claims:
  itself: { printed: ours.csv, against: ours }
  sound: { printed: paper.csv, against: ours }`,
    "pipeline/ours.csv": "term,estimate\nage,0.254\n",
    "pipeline/paper.csv": "term,estimate\nage,0.25\n",
  });
  const { status, stdout, stderr } = paper.call("audit");
  expect([status, stdout, stderr]).toEqual([
    1,
    expect.stringMatching(/sound +reproduced/),
    expect.stringContaining("compared with itself"),
  ]);
});

test("a card names and links what it compared, and lists what it did not examine", () => {
  const paper = project({ ...REWRITING, "pipeline/table.csv": "Table 7\nterm,estimate\nage,0.25\n" });
  paper.succeed("build");
  const page = paper.read("site/dist/audit.html");
  expect(page).toMatch(
    /<a href="[^"]*#cells-table"><code>pipeline\/table.csv<\/code><\/a>.* with .*<a href="[^"]*fit[^"]*"><code>pipeline\/table.csv/,
  );
  expect(page).toMatch(/It numbers a table.*7 \(line 1\)/s);
});
