import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { project } from "../support/project.ts";
import { expectAllVisible, extremeDocuments, written } from "./extremes.ts";
import { isInstalled, pdfPages } from "./paper.ts";

const fence = (format, text) => `\`\`\`{=${format}}\n${text}\n\`\`\``;

describe.skipIf(!isInstalled("pdftotext", "-v"))("the pages of a PDF", () => {
  test.each(fc.sample(extremeDocuments, { seed: 27, numRuns: Number(process.env.DOCUMENTS ?? 3) }))(
    "show every word and picture of an extreme document: %#",
    (shapes) => {
      const document = written(shapes);
      const { root, succeed } = project(document.files);
      succeed("pdf");
      expectAllVisible(join(root, "site/report.pdf"), document);
    },
  );

  test("have no figure between a sentence and its equation", () => {
    const picture = '<svg xmlns="http://www.w3.org/2000/svg" width="500" height="300"/>';
    const steps = Array.from({ length: 60 }, (_, at) => {
      const figure = at % 4 === 0 ? `![Drawn.](a.svg){#fig-n${at}}\n\n` : "";
      return `${figure}${"Some words. ".repeat((at * 7) % 23)}It is\n$$ \\sum_i^n \\frac{a}{b} $$ {#eq-n${at}}`;
    });
    const { root, succeed } = project({
      "content/index.md": `# T\n\n${steps.join("\n\n")}\n`,
      "content/a.svg": picture,
    });
    succeed("pdf");
    const text = pdfPages(root, "site/report.pdf").join(" ");
    expect(text.match(/Drawn/g)).toHaveLength(15);
    expect(text).not.toMatch(/It is[^()]*Drawn/);
  });

  test("hold raw LaTeX that can be read, and an embedded figure", () => {
    const { root, call } = project({
      "content/index.md": `# T\n\n${fence("latex", "\\textbf{Declared:} none.")}\n\nA \`\\emph{word}\`{=latex}.\n\n<embed src="a.svg">\n`,
      "content/a.svg":
        '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"><text y="20">Embedded</text></svg>',
    });
    expect(call("pdf")).toMatchObject({ status: 0, stderr: "" });
    expect(pdfPages(root, "site/report.pdf")[0]).toMatch(/Declared: none\. A word\. Embedded/);
    expect(call("export docx").stderr).toContain("content/index.md:4: This raw latex is left out of the Word file.");
  });
});

test("what a format cannot show is refused with its line, unless it is marked for others", () => {
  const drawing = fence("latex", "\\begin{figure}\\begin{tikzpicture}\\end{tikzpicture}\\end{figure}");
  const { fail, call, write } = project({
    "content/index.md": `# T\n\n${drawing}\n\n<iframe src="https://example.org"></iframe>\n`,
  });
  const message = fail("pdf");
  expect(message).toContain(
    "index.md:4: This LaTeX is missing from the PDF: recount cannot show the LaTeX \\begin{tikzpicture}",
  );
  expect(message).toContain("index.md:7: This <iframe> cannot be shown in the PDF.");
  expect(call("build").stderr).toContain("index.md:4: This LaTeX is missing from the site");
  write({ "content/index.md": `# T\n\n::: {.content-visible when-format="latex"}\n${drawing}\n:::\n` });
  expect(call("pdf")).toMatchObject({ status: 0, stderr: "" });
});

test("a reference to what only print shows is no link on the site", () => {
  const { call, read } = project({
    "content/index.md": '# T\n\nSee @sec-a.\n\n::: {.content-visible unless-format="html"}\n## A {#sec-a}\n:::\n',
  });
  expect(call("build").stderr).toContain("index.md:3: @sec-a refers to something that is not in the site.");
  expect(read("site/dist/index.html")).not.toContain("#sec-a");
});
