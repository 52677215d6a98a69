import { once } from "node:events";
import { existsSync, renameSync, rmSync } from "node:fs";
import { get } from "node:http";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { folder, meetingPlace, writeFiles } from "../support/cli.ts";
import { preview } from "../support/preview.ts";
import { eventually, project } from "../support/project.ts";

test("dev follows edits to prose, data and code, and survives errors in each", async () => {
  const paper = project({
    "pipeline/pipeline.yaml": "experiments: { a: { run: a.ts, inputs: [../content/_number.md] } }",
    "pipeline/a.ts": 'export default ({ inputs }) => 2 * inputs["../content/_number.md"].text();',
    "content/_number.md": "1",
    "content/index.md": "# Paper\n\n{{ a }} @fig-gone",
    "content/extra.md": "# Extra",
  });
  const { address, text } = await preview(paper);

  await eventually(text).toMatch(/content\/index.md:3: .*fig-gone/);
  paper.edit("content/index.md", "@fig-gone", "apples");
  await eventually(text).toContain("2 apples");
  paper.write({ "content/_number.md": "4" });
  await eventually(text).toContain("8 apples");
  paper.edit("pipeline/a.ts", "2 *", "2 * * ");
  await eventually(text).toMatch(/8 apples.*pipeline\/a.ts:1/s);
  paper.edit("content/index.md", "apples", "pears");
  await eventually(text).toMatch(/8 pears.*pipeline\/a.ts:1/s);
  paper.edit("pipeline/a.ts", "2 * * ", "missing *");
  await eventually(text).toMatch(/8 pears.*a failed: .*missing/s);
  paper.edit("pipeline/a.ts", "missing *", "3 *");
  await eventually(text).toMatch(/^(?!.*failed).*12 pears/s);
  await eventually(
    () => existsSync(join(paper.root, "site/dist/index.html")) && paper.read("site/dist/index.html"),
  ).toMatch(/>12<.*pears/s);

  expect((await fetch(`${address}extra.html`)).status).toBe(200);
  rmSync(join(paper.root, "content/extra.md"));
  await eventually(async () => (await fetch(`${address}extra.html`)).status).toBe(404);
  expect(await (await fetch(`${address}extra.html`)).text()).toContain('href="/index.html"');
  expect((await fetch(`${address}..%2f..%2fpipeline/a.ts`)).status).toBe(404);
  const [response] = await once(get(address, { headers: { host: "example.org" } }), "response");
  expect(response.resume().statusCode).toBe(403);
});

test("a save spares the work that it does not outdate, and other results come meanwhile", async () => {
  const signals = meetingPlace();
  const paper = project({
    "pipeline/pipeline.yaml": `experiments:
  slow: { command: [${JSON.stringify(process.execPath)}, slow.cjs] }
  quick: { run: quick.ts }`,
    "pipeline/slow.cjs": `const fs = require("node:fs");
      process.chdir(${JSON.stringify(signals)});
      fs.appendFileSync("starts", "x");
      setInterval(() => fs.existsSync("go") && (console.log(fs.readFileSync("starts").length), process.exit()), 20);`,
    "pipeline/quick.ts": "export default () => 100",
    "content/index.md": "# Paper\n\nStarted {{ slow }} times; quick is {{ quick }}.",
  });
  const { text } = await preview(paper, "--jobs 2");
  await eventually(text).toContain("quick is 100");
  paper.edit("pipeline/quick.ts", "100", "200");
  await eventually(text).toMatch(/quick is 200.*Computing slow/s);
  writeFiles(signals, { go: "" });
  await eventually(text).toContain("Started 1 times; quick is 200");
});

test("dev recovers when a missing input appears, even outside the project, and then follows it", async () => {
  const outside = folder();
  const input = JSON.stringify(join(outside, "later/n.txt"));
  const paper = project({
    "pipeline/pipeline.yaml": `experiments: { a: { run: a.ts, inputs: [${input}] } }`,
    "pipeline/a.ts": `export default ({ inputs }) => Number(inputs[${input}].text());`,
    "content/index.md": "# Paper\n\n{{ a }} apples",
  });
  const { text } = await preview(paper);
  await eventually(text).toContain("n.txt");
  writeFiles(outside, { "later/n.txt": "5" });
  await eventually(text).toContain("5 apples");
  writeFiles(outside, { "later/n.txt": "6" });
  await eventually(text).toContain("6 apples");
});

test("a problem on a page that nobody has open is still reported", async () => {
  const paper = project({ "content/other.md": "# Other\n\n$\\frac$" });
  const { text, output } = await preview(paper);
  await eventually(text).toContain("content/other.md:3");
  expect(output()).toContain("content/other.md:3");
  renameSync(join(paper.root, "content/other.md"), join(paper.root, "content/_other.md"));
  await eventually(text).not.toContain("other.md");
});

test("dev follows a bibliography outside the project", async () => {
  const entry = (year) => ({ "shared.bib": `@book{key, author = {Fisher, R. A.}, title = {Methods}, year = ${year}}` });
  const outside = folder(entry(1925));
  const paper = project({ "content/index.md": "# Paper\n\nSee @key." });
  paper.write({ "site/site.yaml": `bibliography: ${relative(join(paper.root, "site"), join(outside, "shared.bib"))}` });
  const { text } = await preview(paper);
  await eventually(text).toContain("1925");
  writeFiles(outside, entry(1934));
  await eventually(text).toContain("1934");
});

test("dev writes no site that names the authors of an anonymous report", async () => {
  const paper = project({
    "content/index.md": "---\ntitle: Size\nauthor: Ada Quill\nanonymous: true\n---\n\nIt is {{ size }}.",
    "pipeline/pipeline.yaml": "experiments: { size: { run: size.ts } }",
    "pipeline/size.ts": "// By Ada Quill\nexport default () => 3;",
  });
  const { text, output } = await preview(paper);
  await eventually(text).toContain('says "Ada Quill"');
  expect(existsSync(join(paper.root, "site/dist"))).toBe(false);
  paper.edit("pipeline/size.ts", "Ada Quill", "us");
  await eventually(output).toContain("The site is up to date.");
});
