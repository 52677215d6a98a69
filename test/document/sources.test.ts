// Where a page's text, pictures and provenance come from, and what stays behind.

import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFolder } from "../../src/core/files.ts";
import { Privacy } from "../../src/web/pages/privacy.ts";
import { project } from "../support/project.ts";

const writes = (text) => `import("node:fs").then((fs) => fs.writeFileSync(process.argv[2], ${JSON.stringify(text)}));`;

test("a step's output is that step's result in pictures, links, includes and values, whatever the disk holds", () => {
  const paper = project({
    "pipeline/pipeline.yaml": `folder: ..
experiments:
  draw: { command: [node, draw.cjs, out/a.svg], inputs: [], outputs: [out/a.svg] }
  fit: { command: [node, fit.cjs, out/fit.csv], inputs: [], outputs: [out/fit.csv] }
  pooled: { file: out/fit.csv }
figures:
  a: { file: out/a.svg, alt: A picture. }
tables:
  fit: { file: out/fit.csv }`,
    "draw.cjs": writes('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><!-- FRESH --></svg>'),
    "fit.cjs": writes("ci.lb\n0.345\n"),
    "out/a.svg": "STALE",
    "out/fit.csv": "STALE",
    "content/index.md": `![At {{ pooled.0.ci.lb | sig(1) }}](../out/a.svg) [CSV](out/fit.csv) {{ pooled.0["ci.lb"] | fixed(2) }} {{ pooled.0.ci.lb }}

{{< include ../out/fit.csv >}}

::: {#fig-a}
A.
:::

::: {#tbl-fit}
B.
:::`,
  });
  paper.succeed("build");
  const site = paper.site();
  expect([...site.values()].join()).not.toContain("STALE");
  for (const path of ["files/out/a.svg", "data/fig-a.svg"]) expect(site.get(path)).toContain("FRESH");
  expect(site.get("index.html")).toContain('alt="At 0.3"');
  expect(site.get("files/out/fit.csv")).toBe("ci.lb\n0.345\n");
  expect(site.get("index.html")).toMatch(
    />0\.35<.*>0\.345<.*ci\.lb\n0\.345.*src="data\/fig-a.svg" alt="A picture.".*>0\.345<\/td>/s,
  );
});

test("drafts, ignored files and paths on this machine stay out of the site", () => {
  const paper = project({
    ".gitignore": "pipeline/secret*",
    "pipeline/secrets.ts": 'export const salt = "SECRET";',
    "pipeline/secret-cohort.csv": "a\n1\n",
    "pipeline/a.ts": 'import { salt } from "./secrets.ts"; export default () => salt.length;',
    "pipeline/pipeline.yaml": `experiments:
  a:
    run: a.ts
    inputs: [secret-cohort.csv]
    params: { from: /home/secret/a.csv, to: ['C:\\Users\\secret\\a'] }
    matrix: { at: [~/secret/b] }`,
    "content/notes.md": "---\ndraft: true\n---\n\nSECRET @fig-unfinished",
  });
  paper.succeed("build");
  for (const [path, text] of paper.site())
    if (!path.includes("fonts/")) expect(path + text).not.toMatch(/SECRET|secret[-/\\]|pipeline\/secret/);
  expect(paper.site().has("provenance/source/pipeline/a.ts.html")).toBe(true);
  paper.write({ "content/index.md": "[Notes](notes.md)\n[Notes](../content/notes.md)" });
  expect(paper.fail("build")).toMatch(/:1: The link or image "notes.md" leads nowhere.*:2: The link/s);
});

test.each([
  [
    "/usr/bin/python3 fit.py --in=/mnt/data/a.csv ../data/b.csv",
    "/usr/bin/python3 fit.py --in=(private) ../data/b.csv",
  ],
  [
    'Reading "/Users/A Person/a.csv" at 3/4 of https://example.org/a/b',
    'Reading "(private)" at 3/4 of https://example.org/a/b',
  ],
  [`cat ../../beside/a.csv ${homedir()}/a /project/data/a.csv key.R`, "cat (private) (private) data/a.csv (private)"],
])("%s is published as %s", (text, published) => {
  expect(new Privacy("/project", new Set(["pipeline/key.R"])).scrub(text, { folder: "pipeline" })).toBe(published);
});

test("steps whose names differ only in case share no file", () => {
  const paper = project({
    "pipeline/pipeline.yaml":
      "experiments:\n  n: { run: a.ts, matrix: { a: [1] } }\n  N: { run: a.ts, matrix: { a: [1] } }\ntables:\n  t: { run: a.ts }\n  T: { run: a.ts }",
    "pipeline/a.ts": "export default () => ({ rows: [{ a: 1 }] });",
    "content/index.md": "::: {#tbl-t}\na\n:::\n\n::: {#tbl-T}\nb\n:::",
  });
  paper.succeed("build");
  const paths = [...paper.site().keys()].filter((path) =>
    /^(data|provenance)\/(tbl|table|tasks|experiment)-/.test(path),
  );
  expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(8);
});

test("an included file's faults have its own lines", () => {
  const paper = project({
    "content/index.md": "{{< include parts/_a.md >}}\n\n{{< include gone.md >}}\n\n{{< include ../../outside.md >}}",
    "content/parts/_a.md": "a\n\n@eq-gone\n\n{{< include _a.md >}}",
  });
  expect(paper.fail("build").match(/^content.*/gm)).toEqual([
    "content/index.md:3: There is no file content/gone.md to include.",
    "content/index.md:5: ../../outside.md is outside the project.",
    "content/parts/_a.md:3: Unknown reference @eq-gone.",
    "content/parts/_a.md:5: content/parts/_a.md includes itself.",
  ]);
});

test("an author's file is published even in a folder where recount keeps its own", () => {
  const paper = project({
    "content/index.md": "![A dot](assets/dot.svg)\n\n[Tasks](data/tasks-2020.csv)",
    "content/assets/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><!-- DOT --></svg>',
    "content/data/tasks-2020.csv": "a\n1\n",
  });
  paper.succeed("build");
  expect(paper.site().get("data/tasks-2020.csv")).toBe("a\n1\n");
  paper.succeed("export markdown --output exported");
  expect(readFolder(join(paper.root, "exported")).join()).toContain("DOT");
});

test("a path on the author's computer is refused, not published", () => {
  const paper = project({
    "content/index.md": '![](C:/Users/name/a.png)\n\n[a](file:///home/name/a.csv)\n\n<img src="D:\\a.png">',
  });
  expect(paper.fail("build").match(/^content.*?(?= is a path on this computer)/gm)).toEqual([
    'content/index.md:1: "C:/Users/name/a.png"',
    'content/index.md:3: "file:///home/name/a.csv"',
    'content/index.md:5: "D:\\a.png"',
  ]);
});

test("a picture's description groups thousands as the page's language does", () => {
  const paper = project({
    "pipeline/pipeline.yaml": "experiments: { n: { file: n.json } }",
    "pipeline/n.json": "1234",
    "content/index.md": "---\nlang: de\n---\n\n![{{ n | int }} Fälle](https://example.org/a.png)",
  });
  paper.succeed("build");
  expect(paper.read("site/dist/index.html")).toContain('alt="1\u202f234 Fälle"');
});

test("a language tag that only looks like one is refused", () => {
  const paper = project({ "content/index.md": "---\nlang: en-GB-UK\ndate: 2024-03-01\n---" });
  expect(paper.fail("build")).toContain('"en-GB-UK" is not a language tag');
});

test("words of a title that are only for print stay out of the banner and the contents", () => {
  const forPrint = '[PRINTED]{.content-visible when-format="pdf"}';
  const paper = project({ "content/index.md": `# Paper ${forPrint} one`, "content/a.md": `# More ${forPrint} text` });
  paper.succeed("build");
  expect(paper.read("site/dist/index.html")).not.toMatch(/PRINTED/);
});
