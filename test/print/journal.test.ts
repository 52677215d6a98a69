// What journals ask for, and the tables and figures that scripts write, in each format.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode, encode } from "fast-png";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { readFolder } from "../../src/core/files.ts";
import { mapPages } from "../../src/formats/pdf/pages.ts";
import { pdfOf } from "../support/pdf.ts";
import { project } from "../support/project.ts";
import { expectWords, isInstalled, pdfPages } from "./paper.ts";

const tex = String.raw;
const table = (label) => `| a |\n|---|\n| 1 |\n\n: Counts {#${label}}\n\n`;
const BOOKS = tex`@book{a, author={Adams, A}, title={On \ce{CO2}\textemdash at \SI{5}{\milli\gram} \checkmark}, year=2001}
@book{b, author={Brown, B}, title={Beta}, year=2002}`;

function wordParts(root, path = "site/report.docx") {
  const parts = unzipSync(readFileSync(join(root, path)));
  return Object.fromEntries(
    Object.entries(parts).map(([name, bytes]) => [
      name.replace("word/", ""),
      name.endsWith(".png") ? bytes : strFromU8(bytes),
    ]),
  );
}

const siteText = (paper, name = "index") =>
  paper
    .read(`site/dist/${name}.html`)
    .replace(/<[^>]*>/g, "")
    .replace(/\s+/g, " ");

describe.skipIf(!isInstalled("pdftotext", "-v"))("in the PDF too", () => {
  test("a script's LaTeX table and PDF figure are steps like any other", () => {
    const paper = project({
      "pipeline/pipeline.yaml": `tables: { cars: { file: cars.tex }, fit: { file: fit.csv } }\nfigures: { plot: { file: plot.pdf, alt: A plot. } }`,
      "pipeline/cars.tex": readFileSync("test/fixtures/written/kable.tex"),
      "pipeline/fit.csv": '"term","A"\n"rain","-2.50"\n"","(1.90)"\n"p",".050"\n',
      "pipeline/plot.pdf": pdfOf([[["Lettering", 50, 50]]]),
      "content/index.md": "# T\n\n::: {#tbl-cars}\n:::\n\n::: {#tbl-fit}\nFit.\n:::\n\n::: {#fig-plot}\nA plot.\n:::\n",
    });
    const { root, succeed, read, edit, fail } = paper;
    succeed("build");
    expect(read("site/dist/index.html")).toMatch(/<th[^>]*colspan="2">Engine.*<img[^>]*src="data\/fig-plot.pdf.svg"/s);
    expect(siteText(paper)).toMatch(/Table 1\. Two cars.*rain−2\.50 \(1\.90\) p\.050/);
    expect(read("site/dist/data/fig-plot.pdf.svg")).toContain('width="600pt"');
    expect(read("site/dist/data/tbl-cars.csv")).toContain("Mazda RX4,21,6,160");
    succeed("pdf");
    expectWords(pdfPages(root, "site/report.pdf").join(), ["Engine", "From mtcars.", "Lettering"]);
    succeed("export docx");
    const parts = wordParts(root);
    expect(parts["document.xml"]).toMatch(/<w:gridSpan w:val="2" ?\/><w:tcBorders><w:bottom w:val="single"/);
    expect(decode(parts[Object.keys(parts).find((name) => name.endsWith(".png"))]).data).toContain(0);
    succeed("export latex --output out");
    expect(read("out/tables/tbl-cars.tex")).toMatch(/\\multicolumn\{2\}\{c\}\{Engine\}.*\\cmidrule\(lr\)\{3-4\}/s);
    expect(read("out/figures/fig-plot.pdf")).toBe(read("pipeline/plot.pdf"));
    succeed("verify --update");
    edit("pipeline/cars.tex", "160", "170");
    expect(paper.call("verify").status).toBe(1);
    edit("pipeline/cars.tex", "Mazda RX4 Wag", "\\odd");
    expect(fail("build")).toMatch(/pipeline\/cars.tex:\d\d: recount cannot show the LaTeX \\odd/);
  });

  test("lines are numbered and spaced", () => {
    const text = "Some words stand here. ".repeat(150);
    const { root, succeed, read } = project({
      "content/index.md": `---\ntitle: T\nlinestretch: 2\nheader-includes: \\linenumbers\n---\n\n${text}`,
    });
    succeed("pdf");
    expect(pdfPages(root, "site/report.pdf")[1]).toMatch(/ 30 .* 31 /);
    succeed("pdf --linestretch 1");
    expect(pdfPages(root, "site/report.pdf")).toHaveLength(1);
    succeed("export docx");
    expect(wordParts(root)["document.xml"]).toContain('<w:lnNumType w:countBy="1"');
    expect(wordParts(root)["styles.xml"]).toMatch(/"Body Text"((?!<\/w:style>).)*w:line="480"/s);
    succeed("export latex --output out");
    expect(read("out/main.tex")).toContain("\\begin{document}\n\\setstretch{2}\n\\linenumbers");
  });

  test.each([
    [
      {
        "content/more.md": `---\nsupplement: true\n---\n\n# More\n\n## Data {#sec-s}\n\nAs @tbl-a [@b].\n\n${table("tbl-s")}`,
      },
      "",
    ],
    [{}, `## More {.supplement}\n\n### Data {#sec-s}\n\nAs @tbl-a [@b].\n\n${table("tbl-s")}`],
  ])("a supplement has its own numbers, at the end or in its own file: %#", (files, ending) => {
    const { root, succeed, read } = project({
      ...files,
      "content/index.md": `# Moss\n\n## Aims\n\nSee @tbl-s and @sec-s [@a].\n\n${table("tbl-a")}${ending}`,
      "content/proofs.md": "# Proofs {.appendix}\n\nNone.\n",
      "content/references.bib": BOOKS,
    });
    succeed("pdf");
    const [first, second] = pdfPages(root, "site/report.pdf");
    expectWords(first, [
      "Moss 1 Aims",
      "See Table S1 and Section S1",
      "On CO2—at 5 mg ✓",
      "Brown",
      "Appendix A: Proofs",
    ]);
    expectWords(second, ["More S1 Data As Table 1", "Table S1. Counts"]);
    succeed("pdf --supplement separate");
    const [main, supplement] = ["report", "report-supplement"].map((name) => pdfPages(root, `site/${name}.pdf`).join());
    expect(
      [main, supplement].map((text) => [/Table S1\./, /Adams, A/, /Brown, B/].map((each) => each.test(text))),
    ).toEqual([
      [false, true, false],
      [true, false, true],
    ]);
    succeed("export latex --output out");
    expect(read("out/tables/tbl-s.tex")).toContain("\\def\\thetable{S1}");
  });

  test("an anonymous manuscript names nobody in any format", () => {
    const png = Buffer.from(
      encode({ width: 1, height: 1, data: Uint8Array.of(0, 0, 0, 255), text: { Author: "Quill" } }),
    );
    const { root, succeed } = project({
      "site/site.yaml": "repository: https://github.com/quill/moss",
      "content/quill.png": png,
      "content/references.bib":
        "@misc{code, title={Code}, url={https://github.com/quill/moss}, note={At github.com/quill/moss}}",
      "content/a.svg":
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><title>Quill</title><metadata>Quill</metadata></svg>',
      "content/_more.md": '---\nanonymous: false\n---\n\n[Quill]{.content-hidden when-meta="anonymous"}\n',
      "content/index.md": `---
title: Moss^[For Quill.]
author: [{ name: Ann Quill, affiliation: Quill College, email: quill@example.org }]
thanks: The Quill Fund
anonymous: false
---

Kept, by {{< meta author.1.name >}}. See <https://github.com/quill/moss/tree/main>, or \`github.com/quill/moss.git\`.
[new]{.insertion author="Quill"} ![](quill.png) ![](a.svg)
[Pages](https://quill.github.io/moss/), git@github.com:quill/moss.git and \`install("quill/moss")\` [@code].

{{< include _more.md >}}
`,
    });
    expect(png.includes("Quill")).toBe(true);
    for (const command of ["pdf", "export docx", "export latex", "export markdown"]) succeed(`${command} --anonymous`);
    const files = readFolder(join(root, "site")).filter(([name]) => name.startsWith("report-anonymous"));
    const texts = [
      ...files.map(([, bytes]) => bytes.toString("latin1")),
      ...Object.values(wordParts(root, "site/report-anonymous.docx")).map((part) => Buffer.from(part).toString()),
      ...pdfPages(root, "site/report-anonymous.pdf"),
    ];
    expect(texts.filter((text) => text.includes("Kept")).length).toBeGreaterThanOrEqual(4);
    expect(texts.filter((text) => /quill/i.test(text))).toEqual([]);
  });

  test("code stays in its spaced line, a cell may be long, and a long formula breaks at its commas or is refused", () => {
    const many = (count, between) => Array.from({ length: count }, (_, at) => `x_{${at}}`).join(between);
    const { root, succeed, fail, write } = project({
      "content/index.md": `# T\n\nRun \`lm\` now.\n\n$(${many(60, ", ")})$\n\n| a |\n|---|\n| ${"word ".repeat(700)} last |\n`,
    });
    succeed("pdf --linestretch 2 --line-numbers");
    expectWords(pdfPages(root, "site/report.pdf").join(), ["Run lm now.", "59", "word last"]);
    write({ "content/index.md": `# T\n\n$${many(60, "")}$\n` });
    expect(fail("pdf")).toMatch(/index.md:3: .*formula/);
  });

  test("an abstract may have headings and end a page, and a cell may hold an equation", () => {
    const paper = project({
      "content/index.md": "{{< include _paper.md >}}\n",
      "content/_paper.md":
        "---\ntitle: Moss\nabstract: |\n  # Aims\n\n  To see.\n\n  \\newpage\n---\n\n# Methods\n\n| a |\n|---|\n| $$x^2$$ |\n",
    });
    paper.succeed("pdf");
    const [first, second] = pdfPages(paper.root, "site/report.pdf");
    expect(first).toContain("Moss Abstract Aims To see.");
    expect(second).toContain("1 Methods a 𝑥2");
  });
});

test("an included table may take its rows from a script's file", () => {
  const paper = project({
    "content/index.md": "# T\n\n\\input{tables/fit}\n",
    "content/tables/fit.tex": tex`\begin{table}\caption{Fit}\begin{tabular}{lr}Term & Size \\ \hline \input{rows}\end{tabular}\end{table}`,
    "content/tables/rows.tex": "% by a script\nRain & 1.20 \\\\\nSun & 0.30 \\\\\n",
  });
  paper.succeed("build");
  expect(siteText(paper)).toContain("Table 1. Fit TermSize Rain1.20 Sun0.30");
});

test("a picture is paged, trimmed and turned as LaTeX would do it", async () => {
  const { root, fail, succeed, edit, read } = project({
    "content/index.md": "# T\n\n\\includegraphics[angle=90, page=2, trim={100 0 200bp 1in}]{a.pdf}\n",
    "content/a.pdf": pdfOf([[["First", 150, 150]], [["Second", 150, 150]]]),
  });
  succeed("export markdown --output out");
  const [[, picture]] = readFolder(join(root, "out/figures"));
  expect(await mapPages(picture, ({ text, pixels }) => [text, pixels.height])).toEqual([["Second", 400]]);
  succeed("build");
  expect(read("site/dist/index.html")).toMatch(/<img[^>]*src="a.pdf.\w+.pdf.svg"/);
  edit("content/index.md", "page=2", "page=3");
  expect(fail("build")).toContain("index.md:3: recount cannot apply angle=90, page=3");
});

test("LaTeX's commands number a supplement", () => {
  const change = tex`\setcounter{table}{0}\renewcommand{\thetable}{A\arabic{table}}`;
  const paper = project({
    "content/index.md": `---\ntitle: T\nheader-includes: |\n  \\newcommand{\\mysupplement}{${change}}\n---\n
@tbl-a @tbl-b @tbl-c\n\n${table("tbl-a")}\\mysupplement\n\n${table("tbl-b")}\\renewcommand{\\tablename}{Exhibit}\n\n${table("tbl-c")}`,
  });
  paper.succeed("build");
  expect(siteText(paper)).toContain("Table 1 Table A1 Exhibit A2");
  paper.write({ "content/index.md": "# T\n\n\\renewcommand{\\thetable}{\\Roman{table}}\n" });
  expect(paper.fail("build")).toContain("index.md:3: recount cannot number in this way.");
});

test("Word gets bars, braces, alphabets, comments and well-formed text, and LaTeX deep lists", () => {
  const { root, succeed, read, edit } = project({
    "content/index.md": tex`# T

$\bar d \underbrace{a}_{n} \mathbb{R} \mathbf{x} \ce{H2O} a \not\sim \not\exists b$ Re${"\x02"}covery
[Which?]{.comment-start id="0" author="Bea"}wall[]{.comment-end id="0"}

${[0, 1, 2, 3, 4].map((depth) => `${"  ".repeat(depth)}- a`).join("\n")}
`,
  });
  succeed("export docx");
  const { "document.xml": xml, "comments.xml": comments } = wordParts(root);
  for (const part of [
    '<m:chr m:val="\u0305"',
    '<m:chr m:val="⏟"/><m:pos m:val="bot"/>',
    "ℝ",
    "≁",
    "∄",
    "𝐱",
    "Recovery",
    '<w:commentReference w:id="0"',
  ])
    expect(xml).toContain(part);
  expect(comments).toMatch(/w:id="0" w:author="Bea".*Which\?/s);
  edit("content/index.md", "\x02", "");
  succeed("export latex --output out");
  expect(read("out/main.tex").match(/\\begin\{itemize\}/g)).toHaveLength(4);
  expect(read("out/main.tex")).not.toContain("Which");
});

test("a photograph that is stored on its side stands upright in Word and LaTeX, even without its Exif data", () => {
  const { root, succeed, read } = project({
    "content/index.md": "# T\n\n![](photo.jpg)\n",
    "content/photo.jpg": readFileSync("test/fixtures/written/sideways.jpg"),
  });
  succeed("export docx --anonymous --output a.docx");
  const parts = wordParts(root, "a.docx");
  const { width, height } = decode(parts[Object.keys(parts).find((name) => name.endsWith(".png"))]);
  expect(height / width).toBeCloseTo(2, 1);
  succeed("export latex --anonymous --output out");
  const [, across, down] = /MediaBox ?\[0 0 ([\d.]+) ([\d.]+)/.exec(read("out/figures/picture.pdf"));
  expect(down / across).toBeCloseTo(2, 1);
  expect(read("out/figures/picture.pdf")).not.toContain("Quill");
});

test("the outlines of a figure's labels are drawn before all their letters", () => {
  const { succeed, read } = project({
    "pipeline/pipeline.yaml": "figures: { a: { run: ./a.ts } }",
    "pipeline/a.ts": `export default ({ Plot }) => { const rows = [{ x: 1, y: 0.533 }];
      return { rows, alt: "A.", plot: { marks: [Plot.text(rows, { x: "x", y: "y", text: () => "Label", fill: "black", stroke: "white" })] } }; };`,
    "content/index.md": "# T\n\n::: {#fig-a}\nA.\n:::\n",
  });
  succeed("export markdown --output out");
  expect(read("out/figures/a.svg")).toMatch(
    /<g fill="none"[^>]* stroke="white".*Label.*<g stroke="none"[^>]* fill="black".*Label/s,
  );
});

test.each([
  tex`It is \num[round-mode=places]{1.2345}.`,
  tex`It is $\SI[round-mode = figures]{1.2345}{m}$.`,
  tex`\sisetup{round-mode=places}`,
  tex`\begin{tabular}{lS[round-mode=places]}a & 1.2345\end{tabular}`,
  "---\nheader-includes: \\sisetup{round-mode=places}\n---",
])("digits that siunitx would round are not shown unrounded: %s", (text) => {
  expect(project({ "content/index.md": `${text}\n` }).fail("build")).toMatch(/index.md:\d.*siunitx's round-mode/);
});

test("Word keeps a formula's colours, strokes and rules", () => {
  const { root, succeed, fail, edit } = project({
    "content/index.md": tex`$\textcolor{red}{r} + b \cancel{c}$ $$\begin{array}{c|c} 1 & 2 \\ \hline \end{array}$$`,
  });
  succeed("export docx");
  const xml = wordParts(root)["document.xml"];
  expect(xml.match(/(?<=<w:color w:val="ff0000"\/><\/w:rPr><m:t>)[^<]*/g)).toEqual(["r"]);
  expect(xml).toContain("<m:strikeH");
  expect(xml.match(/<m:mr>.*?<\/m:mr>/g).map((row) => row.replace(/<[^>]*>/g, ""))).toEqual(["1|2", "―――"]);
  edit("content/index.md", "red", "ForestGreen");
  expect(fail("export docx")).toContain("index.md:1: This formula cannot be set in print");
});
