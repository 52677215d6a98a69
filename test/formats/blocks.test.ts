import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { passagesOf } from "../../src/formats/numbers/blocks.ts";
import { readBlocks } from "../../src/formats/numbers/read.ts";

const read = (file, content, options = {}) => [...readBlocks(Buffer.from(content), file, options)];
const zipped = (parts) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, Buffer.from(xml)])));

/** A table as lines of text: its headings, and then its rows. */
function shown({ columns, rows }) {
  const head = columns.map(({ headings }) => headings.map(({ text }) => text).join(" > "));
  return [
    head,
    ...rows.map(({ panel, cells }) => [...(panel ? [panel.text] : []), ...cells.map(({ text }) => text)]),
  ].map((cells) => cells.join(" | "));
}
const tablesIn = (...args) =>
  read(...args)
    .filter(({ kind }) => kind === "table")
    .map(shown);
/** Each number with its block's role and its line. */
const located = (blocks) =>
  blocks.flatMap((block) =>
    passagesOf(block).flatMap(({ numbers }) =>
      numbers.map(({ value, position }) => `${block.role} ${position.line}: ${value}`),
    ),
  );

test.each(
  Object.entries({
    "R's tables with nothing between them": [
      "t.log",
      "  arm   sbp\n1   0 139.0\n2   1 137.9\n   arm\nsmk   0   1\n  0 491 465\n  1 184 168\nt = 1.2, df = 13",
      [
        [" | arm | sbp", "1 | 0 | 139.0", "2 | 1 | 137.9"],
        ["smk | arm > 0 | 1", "0 | 491 | 465", "1 | 184 | 168"],
      ],
    ],
    "pandas' two levels of headings": [
      "t.txt",
      "    age        pay     \n   mean  std  mean  std\nF  44.6  4.2  18.1  3.1\nM  44.5  3.8  18.6  3.2",
      [
        [
          " | age > mean | age > std | pay > mean | pay > std",
          "F | 44.6 | 4.2 | 18.1 | 3.1",
          "M | 44.5 | 3.8 | 18.6 | 3.2",
        ],
      ],
    ],
    "Stata's markup": [
      "t.smcl",
      "{smcl}\n{com}. sum\n\n{txt}Variable {c |}{col 15}Obs{space 4}Mean\n{hline 9}{c +}{hline 12}\n{ralign 8:age} {c |}{res}{col 16}74    21.3",
      [["Variable | Obs | Mean", "age | 74 | 21.3"]],
    ],
    "stars raised onto a line of their own": [
      "t.txt",
      "         (1)        (2)\n             ∗∗\nage     0.014      0.021\n       (0.003)    (0.004)",
      [[" | (1) | (2)", "age | 0.014∗∗ (0.003) | 0.021 (0.004)"]],
    ],
    "a pasted row that is broken after its label and its stars": [
      "t.txt",
      "(1) (2)\nlag(x, 3) 0.1 0.2\nR2\n0.49 0.56\nF 27.8∗∗\n(df = 1; 59) 54.2∗∗\n(df = 4; 56)\nNote: ∗\np<0.1; ∗∗\np<0.05",
      [[" | (1) | (2)", "lag(x, 3) | 0.1 | 0.2", "R2 | 0.49 | 0.56", "F | 27.8∗∗ (df = 1; 59) | 54.2∗∗ (df = 4; 56)"]],
    ],
    "a dash before a pasted number": [
      "t.txt",
      "Term b\nage - 0.52\nsex 1.31",
      [["Term | b", "age | - 0.52", "sex | 1.31"]],
    ],
    "signs and decimals in columns of their own": [
      "t.tex",
      String.raw`\newcommand{\m}{$-$}\begin{tabular}{lr@{}r@{.}l} & \multicolumn{3}{c}{b} \\ age & \m & 0&52 \\ sex & & 1&31 \end{tabular}`,
      [[" | b", "age | - 0.52", "sex | 1.31"]],
    ],
    "a longtable": [
      "t.tex",
      String.raw`\begin{longtable}{lr}\caption{C}\\ k & b \\ \endfirsthead k & b \\ \endhead \multicolumn{2}{r}{Continued} \\ \endfoot \multirow{1}{*}{age} & 0.5 \\ \end{longtable}`,
      [["k | b", "age | 0.5"]],
    ],
    "tables stacked in one CSV file": [
      "t.csv",
      "k,mean,sd\nage,1.5,0.2\n\nterm,b,p\nsex,2.5,0.3",
      [
        ["k | mean | sd", "age | 1.5 | 0.2"],
        ["term | b | p", "sex | 2.5 | 0.3"],
      ],
    ],
    "cells that span rows and columns": [
      "t.html",
      "<table><tr><th rowspan=2>Arm<th colspan=2>Age<tr><th>mean<th>sd<tr><td>Drug<td>4.5<sup>a</sup><td>1.2</table>",
      [["Arm | Age > mean | Age > sd", "Drug | 4.5^a | 1.2"]],
    ],
  }),
)("%s is read", (_name, [file, text, tables]) => {
  expect(tablesIn(file, text)).toEqual(tables);
});

test("R's summary of a data frame is a table", () => {
  const lines = ["Min.   ", "1st Qu.", "Median ", "Mean   ", "3rd Qu.", "Max.   "].map(
    (name, at) => ` ${name}:${at}.5   ${name}:1${at}.0  `,
  );
  expect(tablesIn("t.log", ["      mpg            hp", ...lines].join("\n"))[0].slice(0, 2)).toEqual([
    " | mpg | hp",
    "Min. | 0.5 | 10.0",
  ]);
});

test("a knitted page's text, code and output are told apart, and each number has its line", () => {
  const markdown = "We saw 12\nand 13.\n\n```r\nx <- 14\n```\n\n```\n## [1] 15\n```";
  expect(located(read("t.md", markdown))).toEqual([
    "text 1: 12",
    "text 2: 13",
    "code 5: 14",
    "output 9: 1",
    "output 9: 15",
  ]);
  const html =
    '<p>We saw\n12.</p>\n<pre class="r"><code>x = 14</code></pre>\n<pre><code>## n = 15</code></pre><script>16</script>';
  expect(located(read("t.html", html))).toEqual(["text 2: 12", "code 3: 14", "output 4: 15"]);
  const jupyter =
    '<div class="jp-Cell jp-mod-noOutputs"><div class="jp-InputPrompt">In [3]:</div><div class="highlight"><pre>x = 14</pre>';
  expect(located(read("t.html", jupyter))).toEqual(["code 1: 14"]);
  const latex =
    "\\section{A} % 11\nWe saw\n12 \\cite{k13}.\n\\begin{Sinput}\n> 14\n\\end{Sinput}\n\\begin{Soutput}\n15%\n\\end{Soutput}";
  expect(located(read("t.tex", latex))).toEqual(["text 3: 12", "code 5: 14", "output 8: 15"]);
});

test("a notebook's numbers, and those of JSON, have their lines in the file", () => {
  const cells = [
    { cell_type: "markdown", source: ["We saw\n", "12."] },
    { cell_type: "code", outputs: [{ text: ["n = 14\n"] }], source: ["x = 13"] },
  ];
  expect(located(read("t.ipynb", JSON.stringify({ cells }, null, 1)))).toEqual([
    "text 7: 12",
    "code 20: 13",
    "output 15: 14",
  ]);
  const json = read("t.json", '{ "n": 12,\n "fit": [{ "term": "age",\n "b": 0.50 }] }');
  expect(located(json)).toEqual(["text 1: 12", "text 3: 0.5"]);
  expect(shown(json[1])).toEqual(["term | b", "age | 0.50"]);
});

test("Word's tables keep their captions, signs and spans, and lose what was deleted", () => {
  const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
  const cell = (content, span = 1) =>
    `<w:tc><w:tcPr><w:gridSpan w:val="${span}"/></w:tcPr><w:p>${content}</w:p></w:tc>`;
  const minus = '<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>';
  const rows = [
    cell("") + cell(run("Fit"), 2),
    cell(run("age")) + cell(minus + run("0.5")) + cell(`<w:del>${run("9")}</w:del>${run("0.1")}`),
  ];
  const body = `<w:p>${run("Table 1. The fit")}</w:p><w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join("")}</w:tbl>`;
  const [table] = read("t.docx", zipped({ "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>` }));
  expect([table.caption[0].text, ...shown(table)]).toEqual(["Table 1.", " | Fit | Fit", "age | −0.5 | 0.1"]);
});

test("Word's endnotes are read, and so are the footnotes of a table", () => {
  const paragraph = (text, mark = "") => `<w:p><w:r><w:t>${text}</w:t>${mark}</w:r></w:p>`;
  const row = `<w:tr><w:tc>${paragraph("age", '<w:footnoteReference w:id="2"/>')}</w:tc><w:tc>${paragraph(0.5)}</w:tc></w:tr>`;
  const body = `${paragraph("It rose.", '<w:endnoteReference w:id="2"/>')}<w:tbl>${row}</w:tbl>`;
  const notes = (kind, text) => `<w:${kind}s><w:${kind} w:id="2">${paragraph(text)}</w:${kind}></w:${kind}s>`;
  const parts = {
    "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>`,
    "word/endnotes.xml": notes("endnote", "By 3.1."),
    "word/footnotes.xml": notes("footnote", "Of 212."),
  };
  const numbers = read("t.docx", zipped(parts))
    .flatMap(passagesOf)
    .flatMap((passage) => passage.numbers);
  expect(numbers.map(({ value }) => value)).toEqual([3.1, 0.5, 212]);
});

test("the parts of a formula in Word do not run together", () => {
  const run = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
  const fraction = `<m:f><m:num>${run(150)}</m:num><m:den>${run(2)}</m:den></m:f>`;
  const body = `<w:p><m:oMath>${fraction}${run("×")}<m:d><m:e>${run(100)}</m:e><m:e>${run(200)}</m:e></m:d></m:oMath></w:p>`;
  const [prose] = read("t.docx", zipped({ "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>` }));
  expect(prose.passages[0].text).toBe("150 / 2×(100, 200)");
});

test("a workbook's numbers are as their formats show them, or as they are stored", () => {
  const text = (at, words) => `<c r="${at}" t="inlineStr"><is><t>${words}</t></is></c>`;
  const workbook = zipped({
    "xl/workbook.xml": '<workbook><sheets><sheet name="Fit" r:id="a"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="a" Target="one.xml"/></Relationships>',
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="2"/></cellXfs></styleSheet>',
    "xl/one.xml": `<worksheet><sheetData><row r="1">${text("A1", "k")}${text("C1", "b")}</row><row r="2">${text("A2", "age")}<c r="C2" s="1"><v>0.4987</v></c></row></sheetData></worksheet>`,
  });
  const number = (options) => read("t.xlsx", workbook, options)[0].rows[0].cells[1].numbers[0];
  expect(number({})).toMatchObject({ text: "0.50", position: { sheet: "Fit", cell: "C2" } });
  expect(number({ unrounded: true }).text).toBe("0.4987");
});

test.each([
  ["t.docx", "no zip", "damaged"],
  ["t.xlsx", zipped({ a: "b" }), "no workbook"],
  ["t.json", "{ 1", "not JSON"],
  ["t.ipynb", "{}", "no cells"],
  ["t.txt", "%PDF-1.7", "not read from this kind of file"],
  ["t.html", "<div>".repeat(600), "nested over 512 deep"],
])("a bad %s is refused with the cause", (file, content, cause) => {
  expect(() => read(file, content)).toThrow(cause);
});

test("a long log comes block by block, with each number on its own line", () => {
  const log = `${`${"word ".repeat(200)}\n\n`.repeat(4100)}n = 12`;
  expect(located(read("t.log", log))).toEqual(["text 8201: 12"]);
});
