import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { folder } from "../support/cli.ts";
import { chunk, hasKnitr, manuscript } from "../support/manuscript.ts";
import { installRFiles } from "../support/r-package.ts";

describe.skipIf(!hasKnitr)("a page in R", () => {
  test("has its values in prose, maths, tables, captions and the abstract, and leaves only two folders", () => {
    const paper = manuscript({
      "paper.qmd": `---
title: Doses
abstract: "Of \`r 2 + 2\` doses."
---
${chunk("r", "#| include: false", "x <- c(1, 2, 6)", 'word <- "a*b*"')}
The mean is **\`r mean(x)\`**, so $\\bar x = \`r mean(x)\`$ and $n = \`r 123456.7\`$ of \`r 123456.7\`.
\`{r} word\` is not \`r word\`. [A link](https://example.org/\`r length(x)\`).

| Most |
|------|
| \`r max(x)\` |

: Of \`r length(x)\` {#tbl-most}
`,
    });
    paper.build();
    expect(paper.all("a.value")).toEqual(["4", "3", expect.stringContaining("1.234567"), "a*b*", "ab", "3", "6"]);
    expect(paper.all("annotation")).toEqual(["\\bar x = 3", "n = 1.234567\\times 10^{5}", "1.234567\\times 10^{5}"]);
    expect(paper.page().querySelector('a[href^="https"]').href).toBe("https://example.org/3");
    expect(paper.read("site/dist/index.html")).not.toMatch(/[\u{100000}-\u{10ffff}]/u);
    expect(readdirSync(paper.root).sort()).toEqual([".recount", "paper.qmd", "site"]);

    const [path, id] = paper.page().querySelector("strong a.value").getAttribute("href").split("#");
    const card = paper.page(`site/dist/${path}`).ownerDocument.getElementById(decodeURIComponent(id));
    expect(card.textContent).toContain("mean(x)");
  });

  test("obeys the options in both spellings", () => {
    const noisy = (name) => `print("${name}-out"); message("${name}-said"); warning("${name}-warned")`;
    const paper = manuscript({
      "paper.qmd": [
        chunk("r", noisy("a")),
        chunk("r b, echo=FALSE, message=FALSE", noisy("b")),
        chunk("r", "#| echo: false", "#| warning: false", noisy("c")),
        chunk("r, include=FALSE", noisy("d"), "ran <- 1"),
        chunk("r", "#| echo: false", "#| output: false", noisy("e")),
        chunk("r, echo=FALSE, eval=FALSE", "ran <- 2"),
        chunk("r, echo=FALSE, results='asis'", 'cat("## Made", ran, "\\n")'),
        chunk("r", "#| echo: false", "#| output: asis", 'cat("## Also\\n")'),
        chunk("r", "#| echo: false", "#| error: true", 'stop("f-failed")'),
        chunk("r", "#| code-fold: true", '#| code-summary: "<How>"', "y <- 1", "y"),
      ].join(""),
    });
    paper.build();
    const shown = paper.all(".cell-output").join(" ");
    expect(shown.match(/\b[a-f]-\w+/g)).toEqual([
      "a-out",
      "a-said",
      "a-warned",
      "b-out",
      "b-warned",
      "c-out",
      "f-failed",
    ]);
    expect(paper.text().match(/print\("\w/g)).toEqual(['print("a']);
    expect(paper.all("h2")).toEqual(["Made 1", "Also"]);
    expect(paper.all("details")).toEqual([expect.stringMatching(/^<How> ?y <- 1 y$/)]);
  });

  test("numbers Quarto's figures, their parts and its tables", () => {
    const paper = manuscript({
      "paper.qmd": `---
execute: { echo: false }
---
@fig-one, @fig-two-2, @fig-apart-2, @tbl-cars and @tbl-own.
${chunk("r", "#| label: fig-one", '#| fig-cap: "A \\"line\\" of $x$ [1]"', "#| fig-alt: It rises.", "#| fig-width: 3", "plot(1:3)")}
${chunk("r", "#| label: fig-two", "#| fig-cap: Both", "#| fig-subcap: [Left, Right]", "#| layout-ncol: 2", "plot(1)", "plot(2)")}
${chunk("r", "#| label: fig-apart", "#| fig-cap: [First, Second]", "plot(1)", "plot(2)")}
${chunk("r", "#| label: tbl-cars", '#| tbl-cap: !expr paste(2, "cars")', "knitr::kable(head(cars, 2))")}
${chunk("r", "#| label: tbl-own", 'knitr::kable(head(cars, 1), "html", caption = "Its own")')}
${chunk("r", "#| label: tbl-pair", "#| tbl-cap: Pair", "#| tbl-subcap: [Top, End]", "knitr::kable(cars[1, ])", "knitr::kable(cars[50, ])")}`,
    });
    paper.build();
    expect(paper.all("p")[0]).toBe("Figure 1, Figure 2 (b), Figure 4, Table 1 and Table 2.");
    expect(paper.all("figcaption").map((text) => text.replace(/x+ /, "x "))).toEqual([
      expect.stringMatching(/^Figure 1.*A “line” of x \[1\]$/),
      expect.stringMatching(/^\(a\) Left/),
      expect.stringMatching(/^\(b\) Right/),
      expect.stringMatching(/^Figure 2.*Both/),
      expect.stringMatching(/^Figure 3.*First/),
      expect.stringMatching(/^Figure 4.*Second/),
      expect.stringMatching(/^Table 1.*2 cars/),
      expect.stringMatching(/^Table 2.*Its own/),
      expect.stringMatching(/^Table 3.*Pair/),
      expect.stringMatching(/^\(a\) Top/),
      expect.stringMatching(/^\(b\) End/),
    ]);
    const picture = paper.page().querySelector("img");
    expect(picture.alt).toBe("It rises.");
    expect(paper.read(`site/dist/${picture.getAttribute("src")}`)).toMatch(/<svg[^>]* width="216(pt)?"/);
    paper.succeed("pdf paper.qmd");
    paper.succeed("export docx paper.qmd");
  });

  test("reads bookdown's references, parameters and children", () => {
    const paper = manuscript({
      "paper.Rmd": `---
title: Cars
author:
  - First Author:
      institute: [one]
      correspondence: yes
institute:
  - one: Example University
date: "\`r format(Sys.time(), '%B %Y')\`"
params:
  rows: 2
  sum: !r 1 + 2
output:
  bookdown::pdf_document2:
    number_sections: yes
---
${chunk("r setup, include=FALSE", "knitr::opts_chunk$set(echo = FALSE)")}
# Method {#how}

Section \\@ref(how), Figure \\@ref(fig:speed), Table \\@ref(tab:first) and \\@ref(eq:line) have \`r params$sum\`.

(ref:speed) The *speed* of "\`r nrow(cars)\`" cars.

${chunk("r speed, fig.cap='(ref:speed)'", "plot(cars)")}
${chunk("r first", 'knitr::kable(head(cars, params$rows), caption = "The first")')}
\\begin{equation}
y = x (\\#eq:line)
\\end{equation}
${chunk("r child='parts/more.Rmd'")}`,
      "parts/more.Rmd": `---\ntitle: Left out\n---\nThe child read \`r readLines("beside.txt")\`.\n`,
      "parts/beside.txt": "this\n",
    });
    const environment = { env: { ...process.env, SOURCE_DATE_EPOCH: "1700000000" } };
    expect(paper.build(environment).said).not.toMatch(/no effect/);
    expect(paper.text()).toContain("Section 1, Figure 1, Table 1 and (1) have 3.");
    expect(paper.text()).toMatch(/First Author.*Example University.*November 14, 2023|14 November 2023/);
    expect(paper.all("figcaption")[0]).toMatch(/^Figure 1.*The speed of “50” cars\.$/);
    expect(paper.all("tbody tr")).toHaveLength(2);
    expect(paper.text()).toMatch(/The child read this\./);
    expect(paper.text()).not.toMatch(/Left out|ref:speed/);
    paper.edit("parts/more.Rmd", "The child", "This child");
    expect(paper.build().ran).toEqual({});
    expect(paper.text()).toContain("This child");
  });

  test("gives an error the page and line of its code, and nothing that follows from it", () => {
    const lines = ["#| label: fig-a", "x <- 1", "# A remark", "y <- c(", "  2)", 'log("a")', "plot(x)"];
    const paper = manuscript({ "paper.qmd": `# A\n\nSee @fig-a.\n${chunk("r", ...lines)}` });
    const failure = () => paper.fail("build paper.qmd").split("\n").slice(2).join("\n");
    expect(failure()).toMatch(/^paper.qmd:11: Error in log\("a"\): non-numeric.*\n {2}\| log\("a"\)\n$/);
    paper.edit("paper.qmd", 'log("a")', "x <- <- 2");
    expect(failure()).toMatch(/^paper.qmd:11: Error: unexpected/);
    paper.edit("paper.qmd", "x <- <- 2", '(function() { on.exit(stop("later")); stop("first") })()');
    expect(failure()).toMatch(/^paper.qmd:11: Error.*: first\n/);
    paper.edit("paper.qmd", '(function() { on.exit(stop("later")); stop("first") })()', "library(notInstalled)");
    expect(failure()).toMatch(/^paper.qmd:11: [\s\S]*install.packages\("notInstalled"\)/);
    paper.edit("paper.qmd", "library(notInstalled)", "");
    paper.edit("paper.qmd", "See", "Of `r absent`, see");
    expect(failure()).toMatch(/^paper.qmd:3: .*'absent' not found/);
  });

  test("keeps the lines of faults in prose, after a chunk that prints many", () => {
    const paper = manuscript({ "paper.qmd": `${chunk("r", "cars")}\n![](gone.png)\n` });
    expect(paper.fail("build paper.qmd")).toContain('paper.qmd:6: The link or image "gone.png" leads nowhere.');
  });

  test("shows what its code saved, and not the old file, and cites what it wrote", () => {
    const draw = 'svg("out/plot.svg", width = 2); plot(1); invisible(dev.off())';
    const paper = manuscript({
      "paper.qmd": `---\nbibliography: made.bib\n---\n${chunk("r", draw, 'knitr::write_bib("base", "made.bib")')}\n![](out/plot.svg)\n\n@R-base`,
      "out/plot.svg": "OLD",
    });
    paper.build();
    expect(paper.read("site/dist/out/plot.svg")).toContain("<svg");
    expect(paper.read("out/plot.svg")).toBe("OLD");
    expect(paper.text()).toContain("R Core Team");
  });

  test("joins a bookdown book's chapters, with the references at its end", () => {
    const paper = manuscript({
      "index.Rmd": `---\nsite: bookdown::bookdown_site\nbibliography: a.bib\n---\n# One\n${chunk("r, include=FALSE", "x <- 2")}`,
      "02-next.Rmd": "# Two\n\nIt is `r x` [@known].",
      "_left-out.Rmd": "# Three",
      "a.bib": "@book{known, author = {Roe, R.}, title = {T}, year = 2000}",
    });
    paper.build();
    expect(paper.all("h2")).toEqual(["1 One", "2 Two", "References"]);
    expect(paper.text()).toMatch(/It is 2 \(Roe 2000\).*Roe, R\. 2000/);
  });

  test("writes numbers as a journal's format does", () => {
    const format = "function() list(knitr = list(knit_hooks = list(inline = function(x) sprintf('%.2f', x))))";
    const paper = manuscript({
      "paper.Rmd": `---\noutput: journal::article\n---\n${chunk("r", "x <- 1 / 3")}\nIt is \`r x\`.`,
    });
    expect(paper.build().said).toMatch(/format journal::article could not be loaded/);
    const library = folder();
    installRFiles(library, {
      DESCRIPTION: "Package: journal\nVersion: 1.0\n",
      NAMESPACE: "export(article)\n",
      "R/article.R": `article <- ${format}\n`,
    });
    paper.build({ env: { ...process.env, R_LIBS: library } });
    expect(paper.text()).toMatch(/^ ?Paper It is 0\.33\. ?$/);
  });

  test("prints a value once, and keeps Markdown out of an HTML table", () => {
    const paper = manuscript({
      "paper.qmd": chunk("r, echo=FALSE", "names(cars)", 'knitr::kable(data.frame(term = "a*b*c"), "html")'),
    });
    paper.build();
    expect(paper.all(".cell-output")).toEqual(['[1] "speed" "dist"']);
    expect(paper.all("td")).toEqual(["a*b*c"]);
  });

  test("reads bookdown's theorem chunks, and its format's macros", () => {
    const paper = manuscript({
      "paper.Rmd": `---\noutput: { pdf_document: { includes: { in_header: head.tex, after_body: end.tex } } }\n---
See \\@ref(thm:sum).\n${chunk('theorem, sum, name="Sums"', "$\\two$ is `r 1 + 1`.")}`,
      "head.tex": "\\usepackage{lineno}\n\\newcommand{\\two}{1 + 1}",
    });
    expect(paper.build().said).toMatch(/end.tex, .* is left out/);
    expect(paper.text()).toMatch(/See 1\..*Theorem 1.*Sums.* is 2\./);
    expect(paper.all("annotation")).toEqual(["1 + 1"]);
  });

  test.each([
    [chunk("r", "#| fig-cap: A: b", "2"), /^paper.qmd:6: Error/m],
    [chunk("r a", "2"), /^paper.qmd:6: Error: Duplicate chunk label/m],
  ])("gives a fault in a chunk's options its line", (second, message) => {
    expect(manuscript({ "paper.qmd": chunk("r a", "1") + second }).fail("build")).toMatch(message);
  });

  test("sets held pictures side by side as one figure, and a widget in a frame", () => {
    const paper = manuscript({
      "paper.Rmd": `---\noutput: bookdown::html_document2\n---\n${chunk('r pair, echo=FALSE, fig.show="hold", out.width="50%", fig.cap="Pair"', "plot(1)", "plot(2)")}
${chunk("r, echo=FALSE", 'htmlwidgets::createWidget("clock", list(value = 4242), package = "htmlwidgets")')}`,
    });
    paper.build();
    expect(paper.all("figcaption")).toEqual([expect.stringMatching(/^Figure 1.*Pair$/)]);
    expect(paper.all("figure .side-by-side img")).toHaveLength(2);
    expect(paper.read(`site/dist/${paper.page().querySelector("iframe").getAttribute("src")}`)).toContain("4242");
    paper.succeed("export latex");
    expect(paper.read("site/report-latex/main.tex")).toMatch(/only in the web version/);
  });

  test("ends where its code says so", () => {
    const paper = manuscript({
      "paper.Rmd": `Before.\n${chunk("r, echo=FALSE", "knitr::knit_exit()")}\nUnfinished \`r stop()\`.`,
    });
    paper.build();
    expect(paper.text()).toMatch(/Before\. ?$/);
  });
});

test("a missing R is named, with the way to install it", () => {
  const paper = manuscript({ "paper.qmd": chunk("r", "1") });
  expect(paper.fail("build paper.qmd", { env: { PATH: "" } })).toMatch(/paper.qmd: Its code needs R.*\n.*Install it/);
});

test("a draft that its own tool would finish builds, with a warning and a mark for each fault", () => {
  const paper = manuscript({
    "paper.qmd": `---
format: journal-pdf
bibliography: refs.bib
csl: https://example.org/style
lang: english
---
See @fig-gone, [@known; @unknown] and [this](gone.html), \\hl{marked *words*} and $\\nosuch x$.

\\nosuchsetting

::: box
Never closed. ![](https://example.org/far.png)`,
    "refs.bib": "@book{known, author = {Roe, R.}, title = {T}, year = 2000}",
  });
  const { said } = paper.build();
  expect(paper.text()).toContain("See ??, (Roe 2000; unknown?) and this, marked words and \\nosuch x. Never closed.");
  expect(said.match(/^paper.qmd\S*/gm).sort()).toEqual(
    [":", ":11:", ":4:", ...Array(4).fill(":7:"), ":9:"].map((at) => `paper.qmd${at}`),
  );
  paper.succeed("pdf paper.qmd");
  paper.succeed("export docx paper.qmd");
  paper.succeed("export latex paper.qmd");
  expect(paper.read("site/report-latex/main.tex")).toContain("Picture at");
});
