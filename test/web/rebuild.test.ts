// A builder that is kept between edits must give what a fresh one gives.
import { expect, test, vi } from "vitest";
import { loadPipeline } from "../../src/config/pipeline.ts";
import { readFolder } from "../../src/core/files.ts";
import { SiteBuilder } from "../../src/project/build.ts";
import { planSteps } from "../../src/project/compute.ts";
import { project } from "../support/project.ts";

// The source then loads its renderers and its theme from the built package.
vi.mock("../../src/core/files.ts", async (original) => ({
  ...(await original<object>()),
  distFile: (name) => `${process.cwd()}/dist/${name}`,
}));

const EDITS = [
  ["content/index.md", "Recall improves", "\n\nRecall [@fisher1925] improves"],
  ["content/index.md", "# Model", "# Earlier\n\n::: {#thm-first}\nFirst.\n:::\n\n# Model"],
  ["content/index.md", "\\mathbf{R}", "\\mathbb{R}"],
  ["content/_proofs.md", "projection", "other"],
  ["content/references.bib", "year = 1908", "year = 1909"],
  ["content/notes.md", "Lecture notes", "Notes"],
  ["content/dot.svg", "teal", "red"],
  ["site/site.yaml", "macros:", "lang: de\nmacros:"],
  ["content/index.md", "# References", ""],
];

test("after each kind of edit, every file is as a fresh build makes it", async () => {
  const paper = project(Object.fromEntries(readFolder("test/fixtures/pages/article")));
  paper.succeed("run");
  const pipeline = loadPipeline({ root: paper.root });
  const results = await planSteps(pipeline);
  const texts = async (builder) =>
    new Map(
      [...(await builder.render(pipeline, results)).files()].flatMap(([path, file]) =>
        path.includes("fonts/") ? [] : [[path, String(file)]],
      ),
    );
  const kept = new SiteBuilder(paper.root);
  let before = await texts(kept);
  for (const [path, from, to] of EDITS) {
    paper.edit(path, from, to);
    const after = await texts(kept);
    expect(after, to).not.toEqual(before);
    expect(after, to).toEqual(await texts(new SiteBuilder(paper.root)));
    before = after;
  }
});

test("an edit of one page's prose resolves no other page again", async () => {
  const paper = project({ "content/a.md": "# A\n\nOne.", "content/b.md": "# B\n\n$x$" });
  const pipeline = loadPipeline({ root: paper.root });
  const results = await planSteps(pipeline);
  const builder = new SiteBuilder(paper.root);
  const before = (await builder.render(pipeline, results)).report().pages;
  paper.edit("content/a.md", "One.", "Two.\n\nThree.");
  const after = (await builder.render(pipeline, results)).report().pages;
  expect(after.filter((page) => !before.includes(page)).map(({ path }) => path)).toEqual(["a.html"]);
});
