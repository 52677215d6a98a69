import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";
import { AWKWARD, expectWords, paper } from "./paper.ts";

const unzip = (root, path) => unzipSync(readFileSync(join(root, path)));
const textOf = (xml) =>
  xml
    .replace(/<w:instrText.*?<\/w:instrText>|<[^>]*>/g, "")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");

test("Word has editable equations, tables, live references and figures at print resolution", () => {
  const { root, succeed, write, fail } = project(paper);
  succeed("export docx");
  const parts = unzip(root, "site/report.docx");
  const xml = strFromU8(parts["word/document.xml"]);
  expectWords(textOf(xml), [...AWKWARD, "Example University", "Figure 1. Growth", "(Müller 2020, 3)", "Biometrika"]);
  expect(xml.match(/<m:oMathPara>/g)).toHaveLength(2);
  expect(xml).toContain('<m:type m:val="noBar"');
  expect(xml).toContain("<w:tblHeader");
  expect(strFromU8(parts["word/footnotes.xml"])).toContain("A real footnote.");
  const anchors = [...xml.matchAll(/w:anchor="([^"]*)"/g)].map(([, name]) => name);
  expect(anchors).toEqual(expect.arrayContaining(["eq-second", "fig-curve", "tbl-labels", "thm-main"]));
  for (const name of anchors) expect(xml).toContain(`w:name="${name}"`);
  const inches = Number(/<wp:extent cx="(\d+)"/.exec(xml)[1]) / 914_400;
  const widths = Object.keys(parts).flatMap((name) => (name.endsWith(".png") ? decode(parts[name]).width : []));
  expect(Math.max(...widths) / inches).toBeGreaterThanOrEqual(300);

  const styles = strFromU8(parts["word/styles.xml"]).replaceAll("Times New Roman", "Garamond");
  write({ "journal.docx": zipSync({ ...parts, "word/styles.xml": strToU8(styles) }) });
  succeed("export docx --reference-doc journal.docx");
  expect(strFromU8(unzip(root, "site/report.docx")["word/styles.xml"])).toContain("Garamond");
  expect(fail("export docx --output journal.docx")).toContain("not replaced");
  expect(fail("export docx --reference-doc content/a.png")).toContain("reference document");
});

test("a reference document keeps its own styles and page, and gains the styles that it lacks", () => {
  const namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
  const style = (id, name) => `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/></w:style>`;
  const german = style("Standard", "Normal") + style("berschrift1", "Heading 1") + style("TableText", "TableText");
  const page = '<w:sectPr><w:pgSz w:w="9000" w:h="12000"/></w:sectPr>';
  const { root, succeed, fail } = project({
    ...paper,
    "bare.docx": zipSync({
      "word/styles.xml": strToU8(`<w:styles ${namespace}>${german}</w:styles>`),
      "word/document.xml": strToU8(`<w:document ${namespace}><w:body>${page}</w:body></w:document>`),
    }),
    "other.zip": zipSync({ "content.xml": strToU8("<a/>") }),
  });
  succeed("export docx --reference-doc bare.docx");
  const parts = unzip(root, "site/report.docx");
  const [xml, styles] = ["document", "styles"].map((name) => strFromU8(parts[`word/${name}.xml`]));
  const used = new Set(xml.match(/(?<=Style w:val=)"[^"]*"/g));
  expect([...used]).toEqual(expect.arrayContaining(['"berschrift1"', '"Theorem"', '"TableText0"']));
  for (const id of used) expect(styles.split(`w:styleId=${id}`), id).toHaveLength(2);
  expect(styles).toMatch(/"Callout".*?<w:pBdr>/s);
  expect(xml).toContain('w:w="9000"');
  expect(fail("export docx --reference-doc other.zip")).toContain("has no styles");
});

test("a picture is as wide as a reference document's text allows", () => {
  const { root, succeed, write } = project({ ...paper, "content/index.md": "# T\n\n![](a.png){width=100%}\n" });
  const centimetres = (options) => {
    succeed(`export docx ${options}`.trim());
    return /<wp:extent cx="(\d+)"/.exec(strFromU8(unzip(root, "site/report.docx")["word/document.xml"]))[1] / 360_000;
  };
  expect(centimetres("")).toBeCloseTo(14.8, 1);
  write({ "a4.docx": readFileSync(join(root, "site/report.docx")) });
  expect(centimetres("--reference-doc a4.docx")).toBeCloseTo(16, 1);
});

test("a link may lead to code, a picture or another link", () => {
  const ids = ["block", "code", "picture", "link"];
  const targets = "``` {#block .r}\nx\n```\n\n`y`{#code} ![](a.png){#picture} [z](https://example.org){#link}";
  const { succeed, read } = project({
    ...paper,
    "content/index.md": `# T\n\n${ids.map((id) => `[to](#${id})`)}\n\n${targets}\n`,
  });
  succeed("pdf");
  succeed("export latex --output out");
  for (const id of ids) expect(read("out/main.tex")).toContain(`\\label{${id}}`);
});

test("a formula that Pandoc cannot read is refused for Word, with its line", () => {
  expect(project({ "content/index.md": "# T\n\nSo $\\raisebox{1em}{a}$.\n" }).fail("export docx")).toMatch(
    /index.md:3: This formula cannot be set/,
  );
});

test("LaTeX keeps its labels, citations and values live, and each float in a file", () => {
  const { root, succeed, read } = project(paper);
  succeed("export latex --output out");
  const main = read("out/main.tex");
  const commands = String.raw`\label{eq-second} Figure~\ref{fig-curve} \citet{student1908} \begin{theorem}[{Unbiasedness}]\label{thm-main} \input{tables/tbl-labels} \recount{fit.r2|fixed(2)} \appendix`;
  for (const command of commands.split(" ")) expect(main).toContain(command);
  expect(read("out/values.tex")).toContain(String.raw`\recountdefine{fit.r2|fixed(2)}{0.81}`);
  expect(read("out/tables/tbl-labels.tex")).toContain(String.raw`50\% \& up\_`);
  expect(read("out/references.bib").match(/^@/gm)).toHaveLength(2);
  expect(readdirSync(join(root, "out/figures")).sort()).toEqual([
    "a.png",
    "curve.pdf",
    "fig-both.tex",
    "fig-curve.tex",
    "picture.pdf",
  ]);
});

test("TeX that would not compile is refused with its line", () => {
  expect(project({ "content/index.md": "# T\n\nSo $\\alpah$.\n" }).fail("export latex")).toMatch(
    /index.md:3: Bad TeX.*alpah/,
  );
});

test("Markdown has everything written out, and its figures", () => {
  const { root, succeed, read } = project(paper);
  succeed("export markdown");
  const markdown = read("site/report-markdown/manuscript.md");
  for (const words of ["The share is 0.81", "$R^2 = 0.813$", "[Figure 1](#fig-curve)", "Müller 2020", "Biometrika"]) {
    expect(markdown.replaceAll("\u00a0", " ").replace(/\{(0.813)\}/, "$1")).toContain(words);
  }
  expect(markdown).not.toMatch(/\{\{ |WEBONLY/);
  const pictures = [...markdown.matchAll(/\]\((figures\/.*?)\)/g)].map(([, path]) => path);
  expect(pictures.map((path) => existsSync(join(root, "site/report-markdown", path)))).toEqual([
    true,
    true,
    true,
    true,
  ]);
});

test("a folder's other files stay, our old ones go, and an edited one stops the export", () => {
  const table = "# T\n\n| a |\n|---|\n| 1 |\n\n: Caption {#tbl-old}\n";
  const { root, succeed, fail, write, read, edit } = project({ "content/index.md": table, "out/paper.tex": "mine" });
  succeed("export latex --output out");
  edit("content/index.md", "tbl-old", "tbl-new");
  succeed("export latex --output out");
  expect([readdirSync(join(root, "out/tables")), read("out/paper.tex")]).toEqual([["tbl-new.tex"], "mine"]);
  write({ "out/main.tex": "my edits", "content/index.md": "# Other\n" });
  expect(fail("export latex --output out")).toContain("main.tex");
  expect([read("out/main.tex"), readdirSync(join(root, "out/tables"))]).toEqual(["my edits", ["tbl-new.tex"]]);
  expect(fail("export markdown --output out/paper.tex")).toContain("is a file");
});

test("a site offers its downloads, and makes them again only when a page changes", () => {
  const { root, succeed, read, write } = project({ "site/site.yaml": "downloads: [pdf, docx]" });
  const cached = () =>
    readdirSync(join(root, ".recount/downloads")).map((name) => statSync(join(root, ".recount/downloads", name)).ino);
  succeed("build");
  expect(read("site/dist/index.html")).toMatch(/href="report\.pdf".*href="report\.docx"/s);
  expect(read("site/dist/report.pdf")).toMatch(/^%PDF/);
  const before = cached();
  succeed("build");
  expect(cached()).toEqual(before);
  write({ "content/index.md": "# Paper\n\nRevised.\n" });
  succeed("build");
  expect(strFromU8(unzip(root, "site/dist/report.docx")["word/document.xml"])).toContain("Revised.");
});
