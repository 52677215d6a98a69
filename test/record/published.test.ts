// Whatever is published is covered by the record.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { encode } from "fast-png";
import { gzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { contentOf } from "../../src/record/file-content.ts";
import { runTimesIn, withoutRunTimes } from "../../src/record/stamps.ts";
import { folder, readUnseen, writeFiles } from "../support/cli.ts";
import { has } from "../support/programs.ts";
import { project } from "../support/project.ts";

const RAN = runTimesIn([[Date.UTC(2024, 4, 3, 9, 12, 40), Date.UTC(2024, 4, 3, 9, 12, 50)]]);

/** Each of these reaches readers by another way, apart from the last. */
const DATA = {
  ...{ p: 3.2e-13, cell: 3.2e-13, inFile: 3.2e-13, inPage: 0.25, height: 2, point: 1, colour: "red" },
  ...{ heading: "Mass", alt: "Dots", title: "Rising", winner: "drug", findingHeading: "Arm", correction: "Swap" },
  ...{ included: "calm", listed: "calm", logged: "calm", order: "up", unpublished: 1 },
};

const PAPER = {
  "pipeline/pipeline.yaml": `experiments:
  data: { file: data.json }
  script: { command: [node, write.cjs], inputs: [data.json], outputs: [p.csv, t.html, d.svg, part.md, list.txt], log: publish }
figures:
  dots: { run: steps.ts#dots, needs: [data] }
  drawn: { file: d.svg, alt: A bar. }
tables:
  small: { run: steps.ts#small, needs: [data] }
claims:
  best: { says: One is best., rule: It wins., run: steps.ts#best, needs: [data] }`,
  "pipeline/data.json": JSON.stringify(DATA),
  "pipeline/steps.ts": `export const dots = ({ needs: { data }, Plot }) =>
  ({ rows: [], alt: data.alt, plot: { title: data.title, marks: [Plot.dot([[0, 0], [1, data.point]], { fill: data.colour })] } });
export function small({ needs: { data } }) {
  const rows = [{ name: "a", p: data.cell }, { name: "b", p: 0.5 }];
  return { rows: data.order === "up" ? rows : rows.reverse(), columns: [{ key: "name" }, { key: "p", label: data.heading }] };
}
export const best = ({ needs: { data } }) => ({ verdict: "misprint", checks: { asPrinted: false, corrected: true }, correction: data.correction, found: "It is " + data.winner + ".",
  table: { rows: [{ n: 1 }], columns: [{ key: "n", label: data.findingHeading }] } });`,
  "pipeline/write.cjs": `const { readFileSync, writeFileSync: write } = require("fs");
const data = JSON.parse(readFileSync("data.json"));
write("p.csv", "p\\n" + data.inFile);
write("t.html", "<table><tr><td>" + data.inPage + "</table>");
write("d.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="' + data.height + '"/></svg>');
write("part.md", "All is " + data.included + ".");
write("list.txt", data.listed);
console.log("It was", data.logged);`,
  "data/linked.csv": "n\n1\n",
  "content/index.md": `# Paper

We find {{ data.p | sig(2) }}. See [one](../pipeline/p.csv), [two](../pipeline/t.html) and [three](../data/linked.csv).

{{< include ../pipeline/part.md >}}

{{< include ../pipeline/list.txt >}}
${["fig-dots", "fig-drawn", "tbl-small"].map((label) => `\n::: {#${label}}\nA caption.\n:::\n`).join("")}`,
};

function committed(files) {
  const paper = project(files);
  paper.succeed("build");
  paper.succeed("verify --update");
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.org", ...args], { cwd: paper.root });
  git("init", "-q");
  git("add", "pipeline");
  git("commit", "-qm", "Submit", "--no-gpg-sign");
  return paper;
}

/** The site as a reader meets it. The hashes on its provenance pages follow unpublished results too. */
const readable = (paper) => [...paper.site()].map(([, text]) => text.replace(/\b[0-9a-f]{16,64}\b/g, "")).join();

describe.skipIf(!has("git"))("verify and diff", () => {
  test("whichever datum changes, verify fails and diff lists something exactly when the site changes", () => {
    const paper = committed(PAPER);
    const before = readable(paper);
    const factors = fc.sample(fc.integer({ min: 2, max: 900 }), { seed: 1, numRuns: Object.keys(DATA).length });
    const outcomes = Object.entries(DATA).map(([key, value], at) => {
      const changed = typeof value === "number" ? value / factors[at] : "blue";
      paper.write({ "pipeline/data.json": JSON.stringify({ ...DATA, [key]: changed }) });
      const fails = paper.call("verify").status !== 0;
      const isListed = JSON.parse(paper.succeed("diff --json")).length > 0;
      return { key, isSeen: readable(paper) !== before, fails, isListed };
    });
    const expected = (key, isSeen = key !== "unpublished") => ({ key, isSeen, fails: isSeen, isListed: isSeen });
    expect(outcomes).toEqual(Object.keys(DATA).map((key) => expected(key)));
  }, 300_000);

  test("a linked file is covered, as is anything newly shown, and the author's prose is not", () => {
    const paper = committed(PAPER);
    paper.edit("content/index.md", "We find", "We now find {{ data.point }} and");
    paper.succeed("verify");
    paper.write({ "data/linked.csv": "n\n2\n", "data/more.csv": "n\n" });
    paper.edit("content/index.md", "See", "See [more](../data/more.csv),");
    paper.edit("pipeline/data.json", "Mass", "Weight");
    expect(paper.call("verify").stdout).toMatch(/data\/more.csv +not in the record.*different +data\/linked.csv/s);
    expect(paper.succeed("diff")).toMatch(
      /heading +tbl-small\[p\] +Mass +Weight.*file +data\/more.csv +added.*file +data\/linked.csv +changed/s,
    );
  });
});

/** A script that writes `text`, in which `machine` is whatever this machine is said to have. */
function withOutput(name, text) {
  const elsewhere = folder({ machine: "serif" });
  const paper = project({
    "pipeline/pipeline.yaml": `experiments: { a: { command: [node, a.cjs], inputs: [], outputs: [${name}] } }`,
    "pipeline/a.cjs": `const fs = require("fs"), machine = ${readUnseen(join(elsewhere, "machine"))};
fs.writeFileSync("${name}", \`${text.replaceAll("#{", "${")}\`);`,
    "content/index.md": `# Paper\n\n[It](../pipeline/${name})`,
  });
  paper.succeed("verify --update");
  writeFiles(elsewhere, { machine: "10" });
  const { status, stdout } = paper.call("verify --json");
  return [status, JSON.parse(stdout)[0].status];
}

test.each([
  ["a.html", "<td>#{Math.random()}", 1, "not reproducible"],
  ["a.svg", '<svg><circle cx="#{Math.random()}"/></svg>', 1, "not reproducible"],
  ["a.rds", "#{Math.random()}", 1, "not reproducible"],
  ["a.csv", "#{Math.random()}", 1, "not reproducible"],
  ["a.svg", '<svg><text font-family="#{machine}">0.5</text></svg>', 1, "not comparable"],
  ["a.svg", '<svg><circle cx="#{machine.length}"/></svg>', 1, "not comparable"],
  ["a.html", "<td>#{machine}", 1, "different"],
  ["a.html", "<p>Made #{new Date().toISOString()}<td>0.5", 0, "within rounding"],
  ["a.txt", "Time: #{new Date().toISOString()}, 0.5", 0, "within rounding"],
  ["a.html", "Peak on #{new Date(Math.random() * 1e12).toISOString().slice(0, 10)}", 1, "not reproducible"],
  ["a.html", '<div id="table#{Math.random().toString(36).slice(2)}">0.5</div>', 0, "within rounding"],
])("on another machine, %s holding %s exits with %i as %s", (name, text, ...outcome) => {
  expect(withOutput(name, text)).toEqual(outcome);
});

async function lookAlike(path, ...files) {
  const [one, other] = await Promise.all(files.map((bytes) => contentOf(Buffer.from(bytes), path, RAN, "published")));
  return one.looks.some((look) => other.looks.includes(look));
}

test("a picture is compared by its pixels, however it is packed", async () => {
  const png = (values, channels, level) => {
    const data = Uint8Array.from(values.flatMap((value) => Array(channels).fill(value)));
    return encode({ width: 4, height: 4, channels, data }, { zlib: { level } });
  };
  const greys = fc.array(fc.nat(255), { minLength: 16, maxLength: 16 });
  const property = fc.asyncProperty(greys, fc.nat(15), async (values, at) => {
    expect(await lookAlike("a.png", png(values, 1, 0), png(values, 3, 9))).toBe(true);
    expect(await lookAlike("a.png", png(values, 1, 0), png(values.with(at, values[at] ^ 1), 1, 0))).toBe(false);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a packed file is compared by what it holds", async () => {
  const bytes = (text) => Buffer.from(text);
  const workbook = (cell, year) =>
    zipSync({ "sheet.xml": bytes(cell), "docProps/core.xml": bytes(`${year}`) }, { mtime: `${year}-01-01` });
  expect(await lookAlike("a.xlsx", workbook("1", 2019), workbook("1", 2024))).toBe(true);
  expect(await lookAlike("a.xlsx", workbook("1", 2019), workbook("2", 2019))).toBe(false);
  expect(await lookAlike("a.rds", gzipSync(bytes("1"), { mtime: 1e6 }), gzipSync(bytes("1"), { mtime: 2e6 }))).toBe(
    true,
  );
});

test("a PDF says its numbers, and not its date", async () => {
  const pdf = (text) =>
    Buffer.from(`%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 50]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<<>>stream\nBT /F 9 Tf 9 9 Td (${text}) Tj ET\nendstream endobj\ntrailer<</Root 1 0 R>>`);
  const { says } = await contentOf(pdf("3 May 2024: slope -0.25, n = 40"), "a.pdf", RAN, "published");
  expect(says).toEqual([-0.25, 40]);
  expect(await lookAlike("a.pdf", pdf("Up"), pdf("\\125p"))).toBe(true);
  expect(await lookAlike("a.pdf", pdf("Up"), pdf("Down"))).toBe(false);
});

test.each([
  "2024-05-03 09:12:44",
  "Fri May  3 09:12:44 UTC 2024",
  "Fri, 03 May 2024",
  "May 3, 2024",
  " 3 May 2024 09:12",
  "03 May 2409:12:44",
  "03may2024",
  "5/3/2024 9:12 AM",
])("%j says when a script ran, and the dates and times beside it are data", (stamp) => {
  const data = "n=2024,10:20,2024-05-04,09:13:00,4May2024";
  expect(withoutRunTimes(`${data}; ${stamp}`, RAN).replaceAll(" ", "")).toBe(`${data};`);
});

test.skipIf(!has("python3"))(
  "data outside the project is data: a picture of it is no matter of fonts, nor is it named",
  () => {
    const secure = folder({ "cohort.txt": "1" });
    const paper = project({
      "pipeline/pipeline.yaml": "experiments: { a: { command: [python3, a.py], inputs: [], outputs: [a.svg] } }",
      "pipeline/a.py": `open("a.svg", "w").write('<svg><circle r="%s"/></svg>' % open(${JSON.stringify(join(secure, "cohort.txt"))}).read())`,
    });
    paper.succeed("build");
    expect([...paper.site().values()].join()).not.toContain("cohort");
    paper.succeed("verify --update");
    writeFiles(secure, { "cohort.txt": "2" });
    expect(paper.call("verify")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^different +pipeline.a.svg/),
    });
  },
);

test.skipIf(!has("git")).each([
  ["{{ data.0.x | fixed(2) }}", "0.125", "0.12499999999999"],
  ["::: {#tbl-data}\nA table.\n:::", "0.125", "0.12499999999999"],
  ["[Codes](../pipeline/data.csv)", "250.10", "250.1"],
])("in %j, a reader sees %s become %s, though that is within rounding", (text, before, after) => {
  const paper = committed({
    "pipeline/pipeline.yaml": `experiments: { data: { file: data.csv } }
tables: { data: { file: data.csv, columns: [{ key: x, format: fixed(2) }] } }`,
    "pipeline/data.csv": `x\n${before}\n`,
    "content/index.md": `# Paper\n\n${text}\n`,
  });
  paper.edit("pipeline/data.csv", before, after);
  paper.fail("verify");
  expect(JSON.parse(paper.succeed("diff --json"))).toHaveLength(1);
});

test("a fault in the pages stops verify, which could not otherwise know what they publish", () => {
  const paper = project({ "site/site.yaml": "pages: [missing.md]" });
  expect(paper.fail("verify --update")).toContain("There is no page");
});

test("a published log may have its lines in another order, but no other line", () => {
  const elsewhere = folder({ lines: "one\ntwo" });
  const paper = project({
    "pipeline/pipeline.yaml":
      "experiments: { a: { command: [node, a.cjs], inputs: [], outputs: [a.txt], log: publish } }",
    "pipeline/a.cjs": `const fs = require("fs"); fs.writeFileSync("a.txt", "1"); console.log(String(${readUnseen(join(elsewhere, "lines"))}));`,
  });
  paper.succeed("verify --update");
  writeFiles(elsewhere, { lines: "two\none" });
  expect(paper.succeed("verify")).toContain("it has the same lines");
  writeFiles(elsewhere, { lines: "two\nthree" });
  expect(paper.call("verify").status).toBe(1);
});
