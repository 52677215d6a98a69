// The exports, opened by the programs that a journal would use.

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectAllVisible, extremeDocuments, written } from "../print/extremes.ts";
import { AWKWARD, book, expectWords, paper, pdfPages } from "../print/paper.ts";
import { project } from "../support/project.ts";

const withChinese = { ...paper, "content/index.md": `${paper["content/index.md"]}\n王小明 says so.\n` };
const JOURNAL = String.raw`\documentclass[twocolumn]{journal}
\usepackage[numbers]{natbib}
\newtheorem{theorem}{Satz}
\begin{document}
\title{$title$}
$for(authors)$\author{$authors.name$}\address{$authors.affiliation$}$endfor$
\maketitle
$opening()$
$body$
\end{document}`;

/** Gives the text, having checked that the last run left nothing undefined, missing or in the margin. */
function compile(cwd, programs, name = "main") {
  for (const program of programs) {
    const flags = program === "pdflatex" ? ["-interaction=nonstopmode", "-halt-on-error"] : [];
    const { status, stdout } = spawnSync(program, [...flags, name], { cwd, encoding: "utf8" });
    expect(status, stdout).toBe(0);
  }
  expect(readFileSync(join(cwd, `${name}.log`), "latin1")).not.toMatch(
    /undefined|Missing character|multiply defined|Overfull \\hbox \(\d\d/,
  );
  return pdfPages(cwd, `${name}.pdf`).join(" ");
}

/** Makes paper.pdf of paper.docx. */
function openInLibreOffice(root) {
  const profile = `-env:UserInstallation=${pathToFileURL(join(root, "profile"))}`;
  execFileSync("soffice", [profile, "--headless", "--convert-to", "pdf", "paper.docx"], { cwd: root, stdio: "pipe" });
}

test("the LaTeX compiles under pdfLaTeX, with BibTeX or without, and an author's own file can use its parts", () => {
  const { root, succeed, write } = project(withChinese);
  succeed("export latex --output out");
  const out = join(root, "out");
  const text = compile(out, ["pdflatex", "pdflatex"]);
  const expected = [
    "The share is 0.81",
    "(Müller, 2020, p. 3)",
    "Figure 1, Figure 2a, Table 1 and Theorem 1",
    "hospital",
    "Section 1 and Appendix A",
    "A note in a caption",
  ];
  expectWords(text, [...expected, ...AWKWARD.slice(0, 2)]);
  expect(text.replaceAll(" ", "")).toContain("王小明");
  expect(compile(out, ["bibtex", "pdflatex", "pdflatex"])).toContain("Student. The probable error of a mean");

  const own = String.raw`\documentclass{article}\input{preamble}\input{values}
\begin{document}It is \recount{fit.r2} in Table~\ref{tbl-labels}.\input{tables/tbl-labels}\end{document}`;
  write({ "out/paper.tex": own });
  succeed("export latex --output out");
  expect(compile(out, ["pdflatex", "pdflatex"], "paper")).toContain("It is 0.81 in Table 1.");
});

test("the LaTeX compiles with a journal's template", () => {
  const { root, succeed } = project({
    ...paper,
    "kit/journal.tex": JOURNAL,
    "kit/opening.tex": "Submitted.",
    "kit/journal.cls": "\\LoadClassWithOptions{amsart}",
  });
  succeed("export latex --output out --template kit/journal.tex");
  expect(compile(join(root, "out"), ["pdflatex", "pdflatex"])).toMatch(/Submitted.*Satz 1.*Example Institute/);
});

test("a report's LaTeX has the site's numbers", () => {
  const { root, succeed } = project({
    ...book,
    "site/numeric.csl": readFileSync("test/fixtures/citations/numeric.csl"),
  });
  succeed("export latex --output out");
  expect(compile(join(root, "out"), ["pdflatex", "pdflatex"])).toContain("By [2], Equation 1.1 and Equation 2.1.");
});

test("LibreOffice opens the Word file, and understands its equations", () => {
  const { root, succeed } = project(withChinese);
  succeed("export docx --output paper.docx");
  openInLibreOffice(root);
  const text = pdfPages(root, "paper.pdf").join(" ");
  expectWords(text, [...AWKWARD, "王小明", "hospital", "Table 1. Labels", "A real footnote"]);
  expect(text).not.toContain("¿");
});

test("the PDF takes Chinese from the system's fonts", () => {
  const { root, succeed } = project({ "content/index.md": "# 比值\n\n王小明, $x_\\text{王}$.\n" });
  succeed("pdf");
  expect(pdfPages(root, "site/report.pdf")[0]).toContain("王小明");
});

const extremes = fc.sample(extremeDocuments, { seed: 27, numRuns: Number(process.env.DOCUMENTS ?? 2) }).map(written);

test.each(extremes)("LaTeX shows every word and picture of an extreme document: %#", (document) => {
  const { root, succeed } = project(document.files);
  succeed("export latex --output out");
  compile(join(root, "out"), ["pdflatex", "pdflatex"]);
  expectAllVisible(join(root, "out/main.pdf"), document);
});

test.each(extremes)("Word shows every word and picture of an extreme document: %#", (document) => {
  const { root, succeed } = project(document.files);
  succeed("export docx --output paper.docx");
  openInLibreOffice(root);
  expectAllVisible(join(root, "paper.pdf"), document);
});

test("the contents of a Word file have page numbers", () => {
  const { root, succeed } = project({
    ...book,
    "site/numeric.csl": readFileSync("test/fixtures/citations/numeric.csl"),
  });
  succeed("export docx --output paper.docx");
  openInLibreOffice(root);
  const pages = pdfPages(root, "paper.pdf");
  expect(pages[0]).toMatch(new RegExp(`Closing\\.+${pages.findLastIndex((page) => page.includes("Closing")) + 1} `));
});
