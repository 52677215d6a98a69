// Whole articles, as users of Quarto and of Pandoc write them. Open a snapshot in a browser to see it.
import { JSDOM } from "jsdom";
import { expect, test } from "vitest";
import { readFolder } from "../../src/core/files.ts";
import { project } from "../support/project.ts";

const files = Object.fromEntries(readFolder("test/fixtures/pages/article"));

/** The page's own text, styled by the built theme. Formulas keep only their MathML, which a person can read. */
function snapshot(document) {
  const main = document.querySelector("main");
  for (const node of main.querySelectorAll(".pager, .katex-html, annotation")) node.remove();
  for (const node of main.querySelectorAll(".katex")) node.replaceWith(node.querySelector("math"));
  for (const node of main.querySelectorAll("img")) node.src = `../article/content/${node.getAttribute("src")}`;
  const head = [...document.querySelectorAll("meta, title")].map((node) => node.outerHTML);
  const style = '<link rel="stylesheet" href="../../../../dist/theme/theme.css">';
  return ["<!doctype html>", ...head, style, main.outerHTML, ""].join("\n");
}

test("two articles keep all their parts", async () => {
  const paper = project(files);
  const { status, stderr } = paper.call("build");
  expect(status, stderr).toBe(0);
  expect(stderr).toContain('content/index.md:31:1: "toc" has no effect');
  const [index, notes] = ["index", "notes"].map(
    (name) => new JSDOM(paper.read(`site/dist/${name}.html`)).window.document,
  );
  const texts = (document, selector) =>
    [...document.querySelectorAll(selector)].map((node) => node.textContent.replace(/\s+/g, " "));

  expect(texts(index, "main :is(h2, h3, h4)")).toEqual([
    "1 Introduction",
    "2 Model",
    "2.1 Data",
    "2.1.1 Exclusions",
    "A Proofs",
    "A.1 Of the theorem",
    "References",
  ]);
  expect(texts(index, ".caption-label")).toEqual(["Table 1.", "(a)", "(b)", "Figure 1.", "Table 2.", "Listing 1."]);
  expect(texts(index, "annotation")).toEqual(
    expect.arrayContaining(["p < 0.001", "R^2 = {0.42}", "x \\in \\mathbf{R}^n"]),
  );
  expect(texts(notes, ".theorem + p a")).toEqual(["3.1", "(⋆)", "Equation 3.2", "Moments", "1"]);
  expect([...paper.site().values()].join()).not.toMatch(/Reviewer 2|check the sign|For print alone/);

  await expect(snapshot(index)).toMatchFileSnapshot("../fixtures/pages/snapshots/quarto-article.html");
  await expect(snapshot(notes)).toMatchFileSnapshot("../fixtures/pages/snapshots/latex-notes.html");
});
