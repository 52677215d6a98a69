import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { project } from "../support/project.ts";
import { AWKWARD, book, expectWords, isInstalled, paper, pdfPages } from "./paper.ts";

const SHAPES = String.raw`(A)^{B} [A]_{B} |A|^{B} \{A\}_{B} {(A)B} {A}^{B} \frac{A}{B} \tfrac{B}{A} \sqrt[3]{A}{B}
  \left(A\right)^{B} \Bigl\{{A}\Bigr\}{B} \|{A}\|_{B} \sum_{A}{B} \binom{A}{B} \hat{B}{A} \mathbf{A}{B}
  \begin{matrix}{A}&{B}\end{matrix} \begin{cases}{A}&{B}\end{cases} \begin{pmatrix}{A}\\{B}\end{pmatrix}`.split(/\s+/);

const numeric = readFileSync("test/fixtures/citations/numeric.csl");

describe.skipIf(!isInstalled("pdftotext", "-v"))("the text of a PDF", () => {
  test("an article has all its parts, nothing clipped, and the same bytes each time", () => {
    const { root, succeed } = project(paper);
    succeed("pdf --output a.pdf");
    const pages = pdfPages(root, "a.pdf");
    const text = pages.join(" ");
    const front = [
      "Shrinkage & sparse tables",
      "Example Institute",
      "first@example.org",
      "odds ratio",
      "A real footnote.",
    ];
    expectWords(pages[0], [...front, "The share is 0.81", "0.813", "(Müller 2020, 3)"]);
    const body = [
      "hospital",
      "(1)",
      "(3)",
      "Theorem 1 (Unbiasedness)",
      "Mind the zeros",
      "Figure 1.",
      "growth",
      "PRINTONLY",
      "Own HTML 81% m2",
      "Sketch",
      "cdefEND",
    ];
    expectWords(text, [...AWKWARD, ...body, "Appendix A: Details", "Appendix B: Audit"]);
    for (let column = 0; column < 30; column++)
      expect(text).toMatch(new RegExp(`7,?0${String(column).padStart(2, "0")}`));
    expect(text).not.toMatch(/WEBONLY|Unread|Provenance|CSV/);
    const withRows = pages.filter((page) => /row\d/.test(page));
    expect(withRows.length).toBeGreaterThan(1);
    for (const page of withRows) expect(page).toContain("Repeated");

    succeed("pdf --output b.pdf", { env: { ...process.env, TZ: "Asia/Tokyo" } });
    expect(readFileSync(join(root, "b.pdf")).equals(readFileSync(join(root, "a.pdf")))).toBe(true);
  });

  test("a report has contents with pages, and a part has its own numbers and references", () => {
    const { root, succeed, fail } = project({ ...book, "site/numeric.csl": numeric });
    succeed("pdf");
    const pages = pdfPages(root, "site/report.pdf");
    const closing = pages.findIndex((page) => page.includes("Chapter 2"));
    expect(pages[1]).toContain(`2 Closing ${closing + 1}`);
    expect(pages[closing]).toContain("By [2], Equation 1.1 and Equation 2.1.");

    succeed("pdf --part second");
    const part = pdfPages(root, "site/report-second.pdf").join(" ");
    expect(part).toMatch(/^ ?Second study Two studies An Author .*Chapter 1 Closing 1.1 Method/);
    expect(part).toContain("By [1], Equation 1.1 (“First study”) and Equation 1.1.");
    expect(pdfPages(root, "site/report-second.pdf")).toHaveLength(4);
    expect(part).not.toMatch(/Opening|Alpha/);
    expect(fail("pdf --part study")).toContain("First study; Second study");
  });

  test("any text from data is printed as it is", () => {
    const sign = fc.constantFrom(..."\\#$*_`<>@[]~\"'/-+=(.;:1a?{}", " ", "http://", "--", "...");
    const texts = fc
      .sample(fc.array(sign, { minLength: 1, maxLength: 5 }), { seed: 1, numRuns: 300 })
      .map((signs) => signs.join(""));
    const { root, succeed } = project({
      "pipeline/pipeline.yaml": "tables: { t: { run: ./t.ts } }",
      "pipeline/t.ts": `export default () => ({ rows: ${JSON.stringify(texts.map((text, n) => ({ n: `N${n}N`, text, end: "END" })))} });`,
      "content/index.md": "# T\n\n::: {#tbl-t}\nTexts\n:::\n",
    });
    succeed("pdf");
    const printed = [
      ...pdfPages(root, "site/report.pdf")
        .join("")
        .matchAll(/N\d+N(.*?)END/g),
    ];
    expect(printed.map(([, text]) => text.replaceAll(" ", ""))).toEqual(texts.map((text) => text.replaceAll(" ", "")));
  });

  test("a value and the text after it do not join into a shorthand", () => {
    const { root, succeed } = project({
      "pipeline/pipeline.yaml": "experiments: { e: { run: ./e.ts } }",
      "pipeline/e.ts": 'export default () => ({ grade: "A-", n: 5 });',
      "content/index.md": "# T\n\nIs it {{ e.grade }}? Use -{{ e.n }} or -½.\n",
    });
    succeed("pdf");
    expect(pdfPages(root, "site/report.pdf")[0]).toContain("Is it A-? Use -5 or -½.");
  });

  test("any formula keeps each of its letters and digits", () => {
    const { formula } = fc.letrec((tie) => ({
      atom: fc.constantFrom(..."intoxe23", "\\text{s}", "\\operatorname{v}", "{\\rm d}"),
      term: fc.oneof(
        { maxDepth: 3 },
        tie("atom"),
        fc
          .tuple(fc.constantFrom(...SHAPES), tie("formula"), tie("atom"))
          .map(([shape, a, b]) => shape.replace(/A|B(?!ig)/g, (name) => (name === "A" ? a : b))),
      ),
      formula: fc
        .array(fc.tuple(fc.constantFrom(" ", "+", ",", "/", "\\,", "\\;", "\\!", ";"), tie("term")), {
          minLength: 1,
          maxLength: 2,
        })
        .map((terms) => terms.flat().slice(1).join(" ")),
    }));
    const formulas = fc.sample(formula, { seed: 1, numRuns: 150 });
    const page = formulas.map((tex) => `Z\n\n$$ ${tex} $$`).join("\n\n");
    const { root, succeed } = project({
      "content/index.md": `# T\n\n${page}\n`,
      "bare.typ": "#let template(paper, body) = { set page(width: 100cm, height: auto); body }",
    });
    succeed("pdf --template bare.typ");
    const signs = (text) => [...text.normalize("NFKD").replace(/[^a-z\d]/g, "")].sort().join("");
    const printed = pdfPages(root, "site/report.pdf").join("").split("Z").slice(1);
    expect(printed.map(signs)).toEqual(
      formulas.map((tex) => signs(tex.replace(/\\(begin|end)\{\w+\}|\\[a-zA-Z]+/g, ""))),
    );
  });

  test("each kind of thing that KaTeX reads is set", () => {
    const formulas = String.raw`A\vphantom{\frac{a^{b_{i}}}{c}} \raisebox{1em}{A} \boxed{A} \textcircled{A} \xcancel{A}
      \underbrace{A}_x \utilde{A} \xrightarrow[x]{A} \left<A\middle|x\right. {A\brace{}} \sqrt{}A {}^xA'' \not{A} \verb|A|
      A\bmod{x} \mathop{A}\limits_x \sum_{\substack{A\\x}} \rule{1em}{1pt}A \phantom{x}A \color{red}\large{A} \pmb{A}
      \smash{\mathclap{A}} \text{"$x$A\_} A\\x \begin{array}{|l|r|}\hline{A}&\\\hline{x}\\\hline\end{array}`.split(
      /\s+/,
    );
    const { root, succeed } = project({
      "content/index.md": `# T\n\n${formulas.map((tex) => `Z $$${tex}$$`).join("\n\n")}\n`,
    });
    succeed("pdf");
    const printed = pdfPages(root, "site/report.pdf").join("").normalize("NFKD").split("Z").slice(1);
    expect(printed.map((text) => text.includes("A"))).toEqual(formulas.map(() => true));
  });

  test.each([
    ["Typst", "#let template(paper, body) = { set page(paper: paper.size); [OURS #paper.title]; body }"],
    ["Pandoc", '#set page(paper: "$papersize$")\nOURS $title$\n\n$body$'],
  ])("a template for %s lays it out, on the chosen paper", (_, template) => {
    const { root, succeed, read } = project({
      "content/index.md": "# Paper\n\n## Part\n\nText\n\n$$ x $$ {#eq-x}",
      "site/own.typ": template,
      "site/site.yaml": "print: { paper: letter, typst-template: own.typ }",
    });
    succeed("pdf");
    expect(pdfPages(root, "site/report.pdf")[0]).toMatch(/OURS Paper 1 Part Text .* \(1\)/);
    expect(read("site/report.pdf")).toMatch(/MediaBox ?\[0 0 612 792\]/);
  });
});

test.each([
  ["a character that no font has", "Fine\nbut \u{10FFFD}\u{2FFFD}.", /index.md:4: No font has .*U\+2FFFD/],
  [
    "an equation that cannot be fitted",
    `$$ \\frac{${"x_1 + ".repeat(60)}1}{2} $$`,
    /index.md:3: This equation is too wide/,
  ],
  [
    "a table that cannot be fitted",
    `| a |\n|---|\n| $\\frac{${"W".repeat(200)}}{2}$ |`,
    /index.md:[35]: This (table|formula) is too wide/,
  ],
  ["bad TeX", "So $\\alpah$.", /index.md:3: Bad TeX.*alpah/],
  ["a commutative diagram", "$$\\begin{CD} A @>f>> B \\end{CD}$$", /index.md:3: .*cannot show the environment CD/],
  ["a picture on another site", "![](https://example.org/a.png)", /index.md:3: .*another site/],
  [
    "a table that only LaTeX has",
    "::: {#tbl-a}\n```{=latex}\n\\hrule\n```\n\nCaption\n:::",
    /index.md:3: This table has nothing to show in pdf/,
  ],
  ["faulty Typst", "```{=typst}\n#nonsense\n```", /index.md:4: Typst: unknown variable: nonsense/],
])("%s is refused with its line", (_, markdown, message) => {
  expect(project({ "content/index.md": `# T\n\n${markdown}\n` }).fail("pdf")).toMatch(message);
});

test("only a PDF that recount wrote, and that nobody has annotated, is replaced", () => {
  const { root, succeed, fail, read } = project({ "source.pdf": "%PDF-1.4 their paper" });
  expect(fail("pdf --output content/index.md")).toContain("not replaced");
  expect(fail("pdf --output source.pdf")).toContain("not replaced");
  expect([read("content/index.md"), read("source.pdf")]).toEqual(["# Paper\n", "%PDF-1.4 their paper"]);
  succeed("pdf --output own.pdf");
  succeed("pdf --output own.pdf");
  appendFileSync(join(root, "own.pdf"), "\n9 0 obj (a comment) endobj\nstartxref\n9\n%%EOF");
  expect(fail("pdf --output own.pdf")).toContain("changed since");
});

test("nor is the PDF in its usual place, once anything in it has changed; the cache plays no part", () => {
  const { root, succeed, fail, write } = project({});
  const path = join(root, "site/report.pdf");
  succeed("pdf");
  rmSync(join(root, ".recount"), { recursive: true });
  write({ "content/index.md": "# Another" });
  succeed("pdf");
  const edited = readFileSync(path).fill(" ", 300, 301).fill("x", 301, 302);
  write({ "site/report.pdf": edited });
  expect(fail("pdf")).toContain("changed since");
  expect(readFileSync(path).equals(edited)).toBe(true);
});
