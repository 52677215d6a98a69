import { JSDOM } from "jsdom";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";

function build(files) {
  const paper = project(files);
  paper.succeed("build");
  return (name, selector) =>
    [...new JSDOM(paper.read(`site/dist/${name}.html`)).window.document.querySelectorAll(`main ${selector}`)].map(
      (node) => node.textContent.replace(/\s+/g, " "),
    );
}

const table = (label) => `| a |\n|---|\n| 1 |\n\n: Caption {#${label}}\n\n`;

test("a second page leaves the first page's numbers alone, and an appendix has a letter", () => {
  const texts = build({
    "content/index.md": `# Paper\n\n## Aims {#sec-aims}\n\n${table("tbl-a")}@sec-aims @tbl-a @sec-b @tbl-b @sec-c @tbl-c @sec-d`,
    "content/b.md": `# More {#sec-b}\n\n${table("tbl-b")}`,
    "content/c.md": `# Supplement {#sec-c .appendix}\n\n${table("tbl-c")}## Not *counted* {#sec-d -}`,
  });
  expect(texts("index", "p a")).toEqual([
    "Section 1",
    "Table 1",
    "Chapter 1",
    "Table 1.1",
    "Appendix A",
    "Table A.1",
    "Not counted",
  ]);
});

test("headings within a block have no numbers, and take none from the sections after it", () => {
  const texts = build({
    "content/index.md": "# T\n\n## A\n\n::: panel-tabset\n## Tab\n:::\n\n### B\n\n## C {-}\n\n### D",
  });
  expect(texts("index", ":is(h2, h3, .tabs > label)")).toEqual(["1 A", "Tab", "1.1 B", "C", "D"]);
});

test("labels of every kind of equation share one count, which a tag stands outside", () => {
  const texts = build({
    "content/index.md": String.raw`$$a$$ {#eq-a}

\begin{align} b \label{b} \\ c \notag \\ d \label{d} \end{align}

$$e \tag{\ref{b}a}$$ {#eq-e}

\begin{equation} f \end{equation}

$$g \label{g}$$

See @eq-a \eqref{b} \ref{d} \eqref{eq-e} \eqref{g}`,
  });
  expect(texts("index", "p:last-of-type a")).toEqual(["Equation 1", "(2)", "3", "(2a)", "(5)"]);
});

test("a tag may not repeat another equation's number", () => {
  const paper = project({ "content/index.md": "$$a$$ {#eq-a}\n\n$$b \\tag{1}$$ {#eq-b}" });
  expect(paper.fail("build")).toMatch(/index.md:3: "eq-b" and "eq-a" are both Equation\s1/);
});

test("the words follow the language, and an author's own come first", () => {
  const text = `::: {#thm-a}\nx\n:::\n\n${table("tbl-a")}See @thm-a @tbl-a @sec-a\n\n## A {#sec-a}`;
  const spanish = build({ "site/site.yaml": "lang: es-MX\nwords: { table: Cuadro }", "content/index.md": text });
  expect(spanish("index", "p a")).toEqual(["Teorema 1", "Cuadro 1", "Sección 1"]);
  const chinese = build({ "content/index.md": `---\nlang: zh\ndate: 2024-03-01\n---\n\n${text}` });
  expect(chinese("index", ":is(time, p a)")).toEqual(["2024年3月1日", "定理 1", "表 1", "第1节"]);
});

test("a macro holds on every page, and a page may redefine it from some line on", () => {
  const texts = build({
    "site/site.yaml": "macros: macros.tex",
    "site/macros.tex": "% Ours\n\\newcommand{\\N}{n}",
    "content/index.md": "$\\N \\x$",
    "content/b.md": "\\newcommand{\\x}{a}\n\n$\\x$\n\n\\renewcommand{\\x}{b}\n\n$\\x$",
  });
  expect([...texts("index", "annotation"), ...texts("b", "annotation")]).toEqual(["n a", "a", "b"]);
});

test("one label may have a version for the web and one for print, and only the first reaches the site", () => {
  const version = (when, file) => `::: {.content-visible ${when}-format=html}\n![A](${file}){#fig-a}\n:::\n\n`;
  const paper = project({
    "content/index.md": `${version("when", "web.svg")}${version("unless", "print.svg")}![B](web.svg){#fig-b}`,
    "content/web.svg": "<svg/>",
    "content/print.svg": "<svg/>",
  });
  paper.succeed("build");
  expect(paper.read("site/dist/index.html").match(/Figure\s\d/g)).toEqual(["Figure\u00a01", "Figure\u00a02"]);
  expect([...paper.site().keys()].filter((path) => path.endsWith(".svg"))).toEqual(["web.svg"]);
});

test("a footnote within a link's words is kept, with its mark after the link", () => {
  const texts = build({ "content/index.md": "See [the *data*^[From 2020.] here](https://example.org)." });
  expect(texts("index", "> p > a")).toEqual(["the data here"]);
  expect(texts("index", "> p > a + .footnote-ref")).toEqual(["1"]);
  expect(texts("index", ".footnotes li")[0]).toContain("From 2020.");
});

test("a heading's own id is not given to another, wherever it stands", () => {
  const texts = build({ "content/index.md": "# Paper\n\n::: {.note}\n## First {#results}\n:::\n\n## Results" });
  expect([texts("index", "#results"), texts("index", "#results-1")]).toEqual([["1 First"], ["2 Results"]]);
});
