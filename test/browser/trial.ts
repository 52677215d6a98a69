// A small replication with a script, a matrix, a private file and a claim of every kind, built once for a test file.
import { mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { recount, writeFiles } from "../support/cli.ts";

export const PHONE = { width: 375, height: 700 };

const DOSES = Array.from({ length: 30 }, (_, index) => index + 1);
const WEEKS = Array.from({ length: 12 }, (_, index) => index + 1);
const WRONG = { "7,3": "22", "20,9": "181" };
const printedRow = (dose) => ["A", dose, ...WEEKS.map((week) => WRONG[`${dose},${week}`] ?? dose * week)].join();

const FILES = {
  ".gitignore": "patients.csv\n",
  "site/site.yaml": "repository: https://example.org/lab/trial.git\n",
  "patients.csv": "name,age\nUNPUBLISHED,40\n",
  "code/count.mjs": `import { readFileSync, writeFileSync } from "node:fs";
const lines = readFileSync(process.argv[2], "utf8").trim().split("\\n").length;
writeFileSync("out/count.csv", "n\\n" + (lines - 1) + "\\n");
console.log("Counted <b>all</b> of " + process.argv[2] + ". See " + process.argv[3]);`,
  "pipeline/pipeline.yaml": `folder: ..
group: The trial
include: [pipeline/doses.yaml]
experiments:
  count:
    command: [node, code/count.mjs, patients.csv, ${JSON.stringify(join(homedir(), "notes", "a.txt"))}]
    inputs: [patients.csv]
    outputs: [out/count.csv]
    log: publish
  patients: { file: out/count.csv }
  tail: { run: code/steps.ts#tail, matrix: { z: [1, 2] } }
figures:
  tails: { run: code/steps.ts#tails, needs: [tail] }
claims:
  area: { title: The area below one, says: It is 0.84., numbers: { "tail[z=1].area.below": "0.84" } }
  far: { title: The area below two, says: It is 0.90., numbers: { "tail[z=2].area.below": "0.90" } }
  slip:
    title: A slip of the pen
    numbers: { "tail[z=1].area.below": "0.48" }
    correction: Two digits are swapped.
    corrected: { "tail[z=1].area.below": "0.84" }
  ours: { title: Areas grow, observes: The area grows with z., run: code/steps.ts#grows, needs: [tail] }`,
  "pipeline/doses.yaml": `group: Doses & weeks
experiments:
  doses: { run: ../code/steps.ts#doses }
claims:
  table-1:
    title: The total doses
    printed: table-1.csv
    keys: [arm, dose]
    against: doses
    labels: { week_1: First week }
    assumes: A week has seven days.
    affects: [{ row: { dose: 1 } }]`,
  "pipeline/table-1.csv": [["arm", "dose", ...WEEKS.map((week) => `week_${week}`)], ...DOSES.map(printedRow)].join(
    "\n",
  ),
  "code/steps.ts": `import { normalCdf } from "recount/numeric";

export function tail({ params: { z } }) {
  return { area: { below: normalCdf(z) }, unquoted: 123000 + 456, forPrint: 654000 + 321 };
}
export function tails({ needs, Plot }) {
  const rows = needs.tail.map(({ params, result }) => ({ z: params.z, area: result.area.below }));
  return { rows, alt: "Two areas.", plot: { marks: [Plot.dot(rows, { x: "z", y: "area" })] } };
}
export const grows = () => ({ found: "It does." });
export const doses = () => ${JSON.stringify(DOSES)}.map((dose) =>
  ({ arm: "A", dose, ...Object.fromEntries(${JSON.stringify(WEEKS)}.map((week) => ["week_" + week, dose * week])) }));`,
  "content/index.md": `# A trial\n\nWe saw {{ patients.0.n }} patient.\n
[Only in print: {{ tail[z=1].forPrint }}.]{.content-visible when-format="pdf"}`,
  "content/results.md": `# Results\n\n## Areas\n
The area is {{ tail[z=1].area.below | fixed(2) }}, and then $\\Phi = {{ tail[z=2].area.below | fixed(3) }}$: {{ area | verdict }}.\n
::: {#fig-tails}\nThe areas.\n:::\n
## Constants\n\nAdd $\\tfrac12$ to $n_1$, for $\\frac{a+b}{c^2}$.\n
## Halves\n\nA mid-$p$ value counts ½ of a tie.\n
## Elsewhere\n\nThe middle p is 21, a mid-point of 1/20. Müller wrote 后验中位数 for the posterior.\n
${DOSES.flatMap((dose) => ["a", "b"].map((arm) => `## Visit ${dose}${arm}\n\nA routine check.\n`)).join("\n")}`,
};

/** `open` takes a path in the site, which is read from disk. */
export function useTrial() {
  const root = mkdtempSync(join(tmpdir(), "recount-test-"));
  const dist = join(root, "site/dist");
  const base = `${pathToFileURL(dist).href}/`;
  const openAddress = useBrowser();
  beforeAll(() => {
    writeFiles(root, FILES);
    const { status, stderr } = recount(["build"], { cwd: root });
    expect(status, stderr).toBe(0);
  });
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return { root, dist, open: (path, options = {}) => openAddress(base + path, { base, ...options }) };
}
