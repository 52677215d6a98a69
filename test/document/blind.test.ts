import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { encode } from "fast-png";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readFolder } from "../../src/core/files.ts";
import { giveawaysIn, ownerPageOf } from "../../src/document/blind/giveaways.ts";
import { Search } from "../../src/document/blind/search.ts";
import { parsePage } from "../../src/document/markdown/parse.ts";
import { pdfOf } from "../support/pdf.ts";
import { project } from "../support/project.ts";

const AUTHOR = `author:
  - name: Ann B. Quill
    affiliation: Department of Botany, Example University, Oslo, Norway
    email: aq@example.org
    orcid: 0000-0002-1825-0097
    url: https://moss.example.org/`;
const page = (text, more = "") => `---\ntitle: Moss\nanonymous: true\n${AUTHOR}\n${more}\n---\n\n${text}\n`;
const signedPdf = (lettering) =>
  Buffer.from(
    Buffer.from(pdfOf([[[lettering, 50, 50]]]))
      .toString("latin1")
      .replace("/Root", "/Info << /Author (Ann Quill) >> /Root"),
    "latin1",
  );

test.each([
  [AUTHOR, "ann.quill, AnnQuill and QUILL", ["Ann Quill", "Ann Quill", "Quill"]],
  [AUTHOR, "A quill, Quillwort, the Department of Botany in Norway", []],
  [AUTHOR, "orcid.org/0000-0002-1825-0097 at example\nuniversity", ["0000-0002-1825-0097", "Example University"]],
  [
    "author: Zoë Müller^1^, PhD, and Bo Li^[bl@example.org]",
    "Muller, Li, bl@example.org, PhD",
    ["bl@example.org", "Müller", "Li"],
  ],
  [AUTHOR, "www.example.org/~aq, and the Example review board", ["example.org", "Example"]],
  [
    "author: [{ name: Bo Li, email: bl@maths.moss.ac.uk, affiliation: National University }]",
    "National data, moss.ac.uk, fern.ac.uk",
    ["moss.ac.uk"],
  ],
  ["author: 王小明", "感谢王小明老师", ["王小明"]],
  ["author: Anonymous Authors", "Anonymous, the Authors", []],
])("what gives an author away: %#", (front, text, found) => {
  const giveaways = giveawaysIn(parsePage(`---\n${front}\n---\n`, "a.md").header.front);
  const mentions = new Search({ giveaways, repositories: [], exceptions: [] }).mentionsIn(text);
  expect(mentions.map((mention) => mention.text)).toEqual(found);
});

test("the repository's owner gives the authors away too", () => {
  const giveaways = ownerPageOf("https://github.com/aq/moss");
  const mentions = new Search({ giveaways, repositories: [], exceptions: [] }).mentionsIn(
    "https://github.com/aq/fern, aq.github.io, github.com/aqua",
  );
  expect(mentions.map(({ text }) => text)).toEqual(["github.com/aq", "aq.github.io"]);
});

test("each mention in the text stops a build and an export, with its line", () => {
  const lines = [
    "Ann Quill (2020) drew it.",
    "Quill ran the survey in 2019.",
    "[Write](mailto:aq@example.org).",
    "## At Example University",
    "Moss.^[See <https://moss.example.org/talks>.]",
    "| a |\n|---|\n| 1 |\n\n: By Quill {#tbl-a}",
  ];
  const paper = project({ "content/index.md": page(lines.join("\n\n")) });
  for (const command of ["build", "export markdown"]) {
    expect(
      paper
        .fail(command)
        .match(/(?<=index.md:)\d+|(?<=says ")[^"]*/g)
        .join(),
    ).toMatch(
      /^13,Ann Quill,15,Quill,17,aq@example.org,19,Example University,21,moss.example.org,(21,moss.example.org,)?2\d,Quill$/,
    );
  }
  expect(readFolder(join(paper.root, "site"))).toEqual([]);
});

test("self-citations and the phrases that are meant stay, in every format", () => {
  const paper = project({
    "pipeline/pipeline.yaml": "experiments: { a: { run: ./a.ts } }",
    "pipeline/a.ts": "export default () => 2; // By the Quill test.",
    "content/references.bib":
      "@phdthesis{a, author={Quill, Ann and Ray, Bo}, title={Ferns}, school={Example University}, year=2020}",
    "content/index.md": page(
      "@a found {{ a }}, as did Quill et al. (2019) and Quill [-@a], by the *Quill* test.",
      "anonymous-except: [Quill test]",
    ),
  });
  for (const command of ["build", "pdf", "export docx", "export latex", "export markdown"]) paper.succeed(command);
  expect(paper.read("site/report-markdown/manuscript.md")).toMatch(/Quill, Ann.*Example University/);
  paper.write({ "site/head.typ": "#let template(paper, body) = { set page(header: [Quill]); body }" });
  expect(paper.fail("pdf --template site/head.typ")).toContain('site/head.typ says "Quill"');
  paper.write({ "site/whole.typ": "$top()$\n\n$body$", "site/top.typ": "#set page(header: [Quill])" });
  expect(paper.fail("pdf --template site/whole.typ")).toContain('site/top.typ says "Quill"');
  paper.write({ "site/outer.typ": '#import "head.typ": template' });
  expect(paper.fail("pdf --template site/outer.typ")).toContain('site/head.typ says "Quill"');
});

test("so does a name in code, in a linked file, or in a drawing", () => {
  const files = {
    "a.csv": "who\nQuill\n",
    "b.xlsx": zipSync({ "docProps/core.xml": strToU8("<creator>Ann Quill</creator>") }),
    "c.rds": gzipSync("\0\0aq@example.org\0"),
    "d.pdf": signedPdf("Notes"),
    "quill.txt": "Notes",
  };
  const paper = project({
    "pipeline/pipeline.yaml": "experiments: { a: { run: ./a.ts } }",
    "pipeline/a.ts": "// A. Quill, 2020\nexport default () => 2;",
    ...Object.fromEntries(Object.entries(files).map(([name, content]) => [`content/${name}`, content])),
    "content/index.md": page("[a](a.csv) [b](b.xlsx) [c](c.rds) [d](d.pdf) {{ a }}"),
    "content/plot.pdf": signedPdf("Drawn by Quill"),
  });
  expect(
    paper
      .fail("build")
      .match(/(?<=report's )\S+/g)
      .sort(),
  ).toEqual([...["a.csv", "b.xlsx", "c.rds", "d.pdf"], "provenance/source/pipeline/a.ts.html"]);
  paper.write({ "content/index.md": page("[a](quill.txt)\n\n![](plot.pdf)") });
  expect(paper.fail("build")).toMatch(/:13: The anonymous text says "Quill".*:15: The picture plot.pdf says "Quill"/s);
});

test("pictures lose their names and metadata on the site and in Markdown", () => {
  const png = Buffer.from(
    encode({ width: 1, height: 1, data: Uint8Array.of(0, 0, 0, 255), text: { Author: "Quill" } }),
  );
  const paper = project({
    "pipeline/pipeline.yaml": "figures: { a: { file: a.pdf, alt: A. } }",
    "pipeline/a.pdf": signedPdf("Lettering"),
    "content/quill.png": png,
    "content/quill.pdf": signedPdf("Lettering"),
    "content/index.md": page(
      `![](quill.png) ![](quill.pdf) ![](data:image/png;base64,${png.toString("base64")})\n\n<img src="quill.png" alt="">\n\n::: {#fig-a}\nA.\n:::`,
    ),
  });
  paper.succeed("build");
  paper.succeed("export markdown");
  const files = readFolder(join(paper.root, "site"));
  expect(files.filter(([path]) => /\.(png|pdf)$/.test(path)).length).toBeGreaterThanOrEqual(6);
  expect(files.flatMap(([path, bytes]) => (/quill/i.test(path + bytes) ? path : []))).toEqual([]);
  expect(paper.read("site/dist/index.html")).not.toContain(png.toString("base64"));
});
