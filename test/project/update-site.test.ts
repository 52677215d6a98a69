// A build that leaves the site as it is must leave what a build from nothing would write.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFolder } from "../../src/core/files.ts";
import { isInstalled, pdfPages } from "../print/paper.ts";
import { commit } from "../support/cli.ts";
import { manuscript } from "../support/manuscript.ts";
import { project } from "../support/project.ts";

const picture = (fill) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9" fill="${fill}"/></svg>`;
const remove = (paper, path) => rmSync(join(paper.root, path), { recursive: true, force: true });

const study = (more = {}) =>
  project({
    "pipeline/pipeline.yaml": "experiments:\n  size: { run: ./size.ts, inputs: [../data/people.csv] }\n",
    "pipeline/size.ts": "// Counts.\nexport default ({ inputs }) => Object.values(inputs)[0].rows().length;",
    "data/people.csv": "age\n30\n",
    "content/index.md":
      "---\ntitle: Size\ndate: today\n---\n\n{{ size }} ![A dot](dot.svg)\n\n{{< include _part.md >}}",
    "content/_part.md": "A part.",
    "content/dot.svg": picture("teal"),
    "site/site.yaml": "styles: [own.css]",
    "site/own.css": '@import "./inner.css";',
    "site/inner.css": "p { color: teal }",
    ...more,
  });

/** Rendering is told by its store of parsed pages, which it would write again. */
function renders(paper, options) {
  remove(paper, ".recount/pages");
  paper.succeed("build", options);
  return existsSync(join(paper.root, ".recount/pages"));
}

test("an unchanged build renders nothing, and repeats its warnings", () => {
  const paper = study({ "content/notes.md": "---\ntitle: Notes\ncolour: red\n---\n" });
  expect(renders(paper)).toBe(true);
  utimesSync(join(paper.root, "content/index.md"), 1000, 1000);
  paper.write({ "notes.txt": "No page reads this." });
  expect(renders(paper)).toBe(false);
  expect(paper.call("build").stderr).toContain("colour");
});

test.each([
  ["a Quarto site", { "_quarto.yml": "project: { type: website }", "index.qmd": "# One", "two.qmd": "# Two" }],
  ["a bookdown book", { "index.Rmd": "# One", "_bookdown.yml": "", "two.Rmd": "# Two" }],
])("the second build of %s renders nothing, though the first has added to its folder", (_, files) => {
  const paper = manuscript(files);
  paper.build();
  remove(paper, ".recount/pages");
  paper.build();
  expect(existsSync(join(paper.root, ".recount/pages"))).toBe(false);
});

const git = (paper, ...args) => execFileSync("git", args, { cwd: paper.root });

test.each([
  ["prose", (paper) => paper.edit("content/index.md", "Size", "Sise")],
  ["an included file", (paper) => paper.edit("content/_part.md", "part", "cart")],
  ["a picture", (paper) => paper.edit("content/dot.svg", "teal", "blue")],
  ["a new page", (paper) => paper.write({ "content/more/next.md": "# Next" })],
  ["data", (paper) => paper.edit("data/people.csv", "30", "30\n40")],
  ["a comment in the code", (paper) => paper.edit("pipeline/size.ts", "Counts", "Mounts")],
  ["a setting of a step", (paper) => paper.edit("pipeline/pipeline.yaml", "experiments", "group: Ours\nexperiments")],
  ["an imported style", (paper) => paper.edit("site/inner.css", "teal", "blue")],
  ["what git ignores", (paper) => paper.write({ ".git/info/exclude": "data" })],
  ["git's origin", (paper) => git(paper, "remote", "add", "origin", "https://github.com/example/study")],
])("after a change to %s, the site is as a first build writes it", (_, change) => {
  const paper = study();
  git(paper, "init", "-q");
  paper.succeed("build");
  const before = paper.site();
  change(paper);
  paper.succeed("build");
  const after = paper.site();
  expect(after).not.toEqual(before);
  for (const path of [".recount", "site/dist"]) remove(paper, path);
  paper.succeed("build");
  expect(after).toEqual(paper.site());
});

test("a date follows the calendar, and the file's time or commit", () => {
  const paper = study({ "content/notes.md": "---\ntitle: Notes\ndate: last-modified\n---\n" });
  const on = (seconds) => ({ env: { ...process.env, SOURCE_DATE_EPOCH: `${seconds}` } });
  paper.succeed("build", on(1));
  expect(renders(paper, on(2))).toBe(false);
  paper.succeed("build", on(86_401));
  expect(paper.read("site/dist/index.html")).toContain("January 2, 1970");
  utimesSync(join(paper.root, "content/notes.md"), 1e9, 1e9);
  paper.succeed("build", on(86_401));
  expect(paper.read("site/dist/notes.html")).toContain("September 9, 2001");
  commit(paper.root);
  paper.succeed("build", on(86_401));
  expect(paper.read("site/dist/notes.html")).not.toContain("2001");
});

test("a file that is gone from the site is written again, and one that was edited is reported", () => {
  const paper = study();
  paper.succeed("build");
  const before = paper.site();
  remove(paper, "site/dist/search.html");
  paper.succeed("build");
  expect(paper.site()).toEqual(before);
  paper.edit("site/dist/index.html", "A part", "A cart");
  expect(paper.fail("build")).toContain("has been changed since");
});

test.runIf(isInstalled("pdftotext", "-v"))("a file that a block of Typst reads reaches the PDF", () => {
  const paper = project({
    "content/index.md": '# Paper\n\n```{=typst}\n#read("/word.txt")\n```',
    "site/site.yaml": "downloads: [pdf]",
    "word.txt": "Before",
  });
  paper.succeed("build");
  paper.write({ "word.txt": "Afterwards" });
  paper.succeed("build");
  expect(pdfPages(paper.root, "site/dist/report.pdf").join()).toContain("Afterwards");
});

test("an edit to a template's partial reaches the PDF", () => {
  const paper = project({
    "site/site.yaml": "downloads: [pdf]\nprint: { typst-template: own.typ }",
    "site/own.typ": "$head()$\n\n$body$",
    "site/head.typ": "Before",
  });
  paper.succeed("build");
  const before = paper.site().get("report.pdf");
  paper.write({ "site/head.typ": "Afterwards" });
  paper.succeed("build");
  expect(paper.site().get("report.pdf") === before).toBe(false);
});

test("a download that comes from the cache keeps its warnings", () => {
  const paper = manuscript({
    "paper.qmd": '# Paper\n\n<iframe src="https://example.org"></iframe>',
    "site/site.yaml": "downloads: [pdf]",
  });
  const { said } = paper.build();
  expect(said).toContain("cannot be shown in the PDF");
  remove(paper, "site/dist");
  expect(paper.build().said).toBe(said);
});

test("a picture in raw HTML reaches the download", () => {
  const paper = project({
    "content/index.md": '# Paper\n\n<img src="dot.svg">',
    "content/dot.svg": picture("teal"),
    "site/site.yaml": "downloads: [pdf]",
  });
  paper.succeed("build");
  const before = paper.site().get("report.pdf");
  paper.edit("content/dot.svg", "teal", "blue");
  paper.succeed("build");
  expect(paper.site().get("report.pdf") === before).toBe(false);
});

test("all that makes pages sees the disk, git and the calendar through the functions that a watch notes", () => {
  const folders = ["config", "formats", "audit", "document", "web", "print", "project/check"];
  const sources = folders.flatMap((name) => readFolder(`src/${name}`, `${name}/`));
  const unwatched = /"node:(fs|child_process)|process\.env|Date\.now|new Date\(\)/;
  expect(sources.length).toBeGreaterThan(100);
  expect(sources.filter(([, code]) => unwatched.test(String(code))).map(([path]) => path)).toEqual([]);
});
