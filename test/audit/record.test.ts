import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compareValues } from "../../src/audit/compare.ts";
import { project } from "../support/project.ts";

const files = {
  "pipeline/pipeline.yaml": `experiments:
  fit: { run: a.ts#fit, params: { slope: 0.5 } }
claims:
  rises: { source: p. 1, says: It rises., rule: The slope is positive., run: a.ts#rises, needs: [fit] }
  table: { source: Table 1, says: Slopes., printed: t.csv, keys: [n], run: a.ts#cells, needs: [fit] }
  lost: { source: Figure 1, says: It curves., unchecked: The image is lost. }`,
  "pipeline/a.ts": `export const fit = ({ params }) => ({ rows: [params.slope], limit: NaN });
export const rises = ({ needs }) => ({ verdict: needs.fit.rows[0] > 0 ? "reproduced" : "not-reproduced", found: "<b>" });
export const cells = ({ needs }) => [{ row: { n: 1 }, column: "slope", value: needs.fit.rows[0] }];`,
  "pipeline/t.csv": "n,slope\n1,0.50\n",
  "content/index.md": "# Paper\n\nIt is {{ rises | verdict }}.\n\n{{< claims ris >}}",
};

test("changing a result flips its verdicts, which fails the audit once they are recorded but never the build", () => {
  const paper = project(files);
  const verdicts = () => JSON.parse(paper.call("audit --json").stdout).map(({ id, verdict }) => `${id} ${verdict}`);
  expect(verdicts()).toEqual([
    "rises reproduced",
    "table reproduced",
    "table[n=1,slope] reproduced",
    "lost not-checkable",
  ]);
  paper.succeed("verify --update");
  expect(paper.succeed("audit")).toContain("Claims: 2 reproduced, 1 not-checkable.");

  paper.edit("pipeline/pipeline.yaml", "0.5", "-0.5");
  expect(verdicts().slice(0, 2)).toEqual(["rises not-reproduced", "table not-reproduced"]);
  expect(paper.fail("audit")).toContain("rises is now not-reproduced, but was recorded as reproduced");
  paper.succeed("build");
  expect(paper.read("site/dist/index.html")).toMatch(/audit.html#claim-rises"><span class="verdict not-reproduced"/);
  expect(paper.read("site/dist/audit.html")).toContain("<dd>&lt;b&gt;</dd>");
});

test("verify uses no cache, and tells identical from rounding from different", () => {
  const paper = project(files);
  expect(paper.fail("verify")).toContain("recount verify --update");
  paper.succeed("verify --update");
  expect(paper.succeed("verify")).toContain("5 identical");
  expect(existsSync(join(paper.root, ".recount"))).toBe(false);
  paper.edit("pipeline/recount.lock", "[0.5]", "[0.5000000000000001]");
  expect(paper.succeed("verify")).toMatch(/within rounding +fit +at rows.0/);
  paper.edit("pipeline/recount.lock", "0.5000000000000001", "0.4");
  expect(paper.call("verify")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("at rows.0: recorded 0.4, now 0.5 (by 0.1, relative 2.0e-1)"),
  });
  paper.edit("pipeline/recount.lock", '"version": 1', '"version": 2');
  expect(paper.fail("verify")).toContain("Upgrade recount");
  paper.write({ "pipeline/recount.lock": "<<<<<<< HEAD" });
  expect(paper.fail("audit")).toContain("The record is damaged");
});

test("a record of version 1 opens", () => {
  const lock = `{"version": 1, "verdicts": {"rises": "reproduced", "table": "reproduced",
    "table[n=1,slope]": "reproduced", "lost": "not-checkable"}, "results": {"fit": {"rows":[0.5],"limit":"\\u0000NaN"}}}`;
  expect(project({ ...files, "pipeline/recount.lock": lock }).succeed("verify")).toContain("5 identical");
});

test.each([
  [1e-30, 1e-20],
  [1e12, 1e12 + 1],
  [[1], [1, 2]],
  [{ a: 1 }, { b: 1 }],
  [Infinity, 1e308],
  ["1", 1],
])("%o and %o are different", (recorded, now) => {
  expect(compareValues(recorded, now).status).toBe("different");
});
