// Tables that scripts write as HTML or LaTeX, and LaTeX in prose.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { layoutRows } from "../../src/document/layout.ts";
import { parsePage, parseWritten } from "../../src/document/markdown/parse.ts";
import { plainText } from "../../src/document/nodes.ts";
import { isCovered, ownersOf, spanOf, withColumns } from "../../src/document/tables/spans.ts";
import { findAll } from "../../src/document/walk.ts";
import { sketch } from "../support/sketch.ts";

const tex = String.raw;

function parse(text) {
  const { blocks, problems } = parsePage(text, "a.md");
  expect(problems).toEqual([]);
  return blocks;
}

/** A line for each row, with "<" for a cell that another covers, and "--" for a rule. */
function drawn(blocks) {
  const [{ head, rows, notes = [] }] = findAll(blocks, "table");
  const line = ({ cells, isRuled }) => [
    ...(isRuled ? ["--"] : []),
    cells.map((cell) => (isCovered(cell) ? "<" : plainText(cell.content))).join("|"),
  ];
  return [...head.flatMap(line), "==", ...rows.flatMap(line), "==", plainText(notes)].join("\n");
}

const CARS = "mpg|cyl|disp\n==\n";
const KABLE = `|<|Engine|<\n|${CARS}Small|<|<|<\nMazda RX4|21|6|160\nMazda RX4 Wag|21|6|160\n==\nNote: From mtcars.`;
const STARGAZER =
  /^\|Dependent variable:\|<\n\|mpg\|<\n\|\(1\)\|\(2\)\n==\nwt\|.5\.344\*{3}\|.*\n--\nObservations\|32\|32\n.*==\nNote: \*p<0.1;/s;

test.each([
  ["written/kable.tex", KABLE],
  ["written/kable.html", KABLE],
  ["written/collapsed.tex", "g|v\n==\na|1\n<|2\nb|3\n=="],
  ["written/collapsed.html", "g|v\n==\na|1\n<|2\nb|3\n=="],
  ["written/long.tex", /^\|mpg\|cyl\|disp\n==\nMazda RX4\|21\|6\|160\nMazda RX4 Wag\|21\|6\|160\n==\n$/],
  ["written/gt.html", "mpg|Engine|<\n<|cyl|disp\n==\n21|6|160\n21|6|160\n==\nFrom mtcars."],
  ["written/gt.tex", `|Engine|<\n${CARS}21|6|160\n21|6|160\n==\nFrom mtcars.`],
  ["printed/stargazer.tex", STARGAZER],
  ["printed/stargazer.html", STARGAZER],
  ["printed/modelsummary.tex", "--\nNum.Obs.|32|32\nR2|0.753|0.827\n==\n+ p < 0.1, * p < 0.05"],
  ["printed/fixest.tex", "==\nIID standard-errors in parentheses Signif. Codes"],
  ["printed/xtable.tex", "==\n(Intercept)|37.2273|"],
  ["printed/pandas.html", "model|term||\n==\n1|Intercept|37.285|1.878\n<|wt|"],
])("%s is one table, bare or in a raw block", (name, expected) => {
  const text = readFileSync(`test/fixtures/${name}`, "utf8");
  for (const page of [text, `\`\`\`{=${name.endsWith("tex") ? "latex" : "html"}}\n${text}\n\`\`\``]) {
    const blocks = parse(page);
    expect(blocks).toHaveLength(1);
    expect(drawn(blocks)).toMatch(expected);
  }
});

const TABULAR = tex`\begin{tabular}{lr} a & $\beta$ \\ \hline b & {{ fit.b }} \end{tabular}`;
const TABLE =
  "table(left,right|head(row(cell(plain(a))|cell(plain(math(\\beta)))))|row(cell(plain(b))|cell(plain(value(fit.b)))))";

test.each([
  [
    tex`% made by a script${"\n"}\begin{table}\caption{Fit}\label{fit}${TABULAR}\end{table}`,
    `tableFloat(#fit|Fit|${TABLE})`,
  ],
  [
    tex`\begin{table}\caption{(\#tab:fit)Fit}\resizebox{\linewidth}{!}{${TABULAR}}\end{table}`,
    `tableFloat(#tab:fit|Fit|${TABLE})`,
  ],
  [
    tex`::: {#tbl-a}${"\n"}\begin{table}\caption{Fit}\label{tab:b}${TABULAR}\end{table}${"\n"}:::`,
    `tableFloat(#tbl-a|Fit|${TABLE})`,
  ],
  [
    "<table><caption>(\\#tab:a) Fit</caption><tr><td>1</table>",
    "tableFloat(#tab:a|Fit|table(default|head()|row(cell(plain(1)))))",
  ],
  [
    tex`\begin{figure}\includegraphics[width=.5\textwidth]{a}\caption{A \emph{b}}\label{f}\end{figure}`,
    "figureFloat(#f|A emph(b)|plain(image(width=50%|a)))",
  ],
  [
    tex`\begin{lemma}[Zorn]\label{z} It's so~\cite{a}.\end{lemma}`,
    "lemma(z|Zorn|paragraph(It’s so cite(NormalCitation(a)).))",
  ],
  [tex`\SI{1.5e-3}{\kilo\gram\per\metre\squared}`, "paragraph(1.5 × 10superscript(−3) kg msuperscript(−2))"],
  [tex`\num{12345.60} \SIrange{1}{2}{mg/L} \ang{30}`, "paragraph(12 345.60 1–2 mg/L 30°)"],
  [tex`\ce{2H2O + SO4^2- -> Na+}`, "paragraph(2Hsubscript(2)O + SOsubscript(4)superscript(2−) → Nasuperscript(+))"],
  [tex`a\textemdash b \checkmark {\bf c} M\"{u}ller`, "paragraph(a—b ✓ strong(c) Müller)"],
  [tex`\newcommand{\pkg}[1]{\textbf{#1}}${"\n\n"}\pkg{a}`, "paragraph(strong(a))"],
  [
    "Code:\n\n    <p> <!-- kept -->\n\n- a\n\n    b <!-- gone -->",
    "paragraph(Code:)codeBlock(<p> <!-- kept -->)list(paragraph(a)paragraph(b))",
  ],
  ["```r\nx <- 1 # <1>\n```", "codeBlock(.r|x <- 1 # (1))"],
])("%s", (text, expected) => {
  expect(sketch(parse(text))).toBe(expected);
});

test("a file may hold only a table's rows, or a whole document", () => {
  const rows = "a & b \\\\ \\hline\n1 & 2 \\\\\n";
  const whole = tex`\documentclass{article}\begin{document}\begin{tabular}{ll}${rows}\end{tabular}\end{document}`;
  for (const text of [rows, whole]) expect(drawn(parseWritten(text, "a.tex").blocks)).toBe("a|b\n==\n1|2\n==\n");
});

test("a table stays as it is written where one format alone shows it, or readers can work it", () => {
  const types = (text) => ["table", "rawBlock"].map((type) => findAll(parse(text), type).length);
  expect(types(`::: {.content-visible when-format="latex"}\n\`\`\`{=latex}\n${TABULAR}\n\`\`\`\n:::`)).toEqual([0, 1]);
  expect(types("<table><tr><td><input></td></tr></table>")).toEqual([0, 1]);
  expect(types(`\`\`\`{=html}\n<table><tr><td>a</table>\n\`\`\`\n\n\`\`\`{=latex}\n${TABULAR}\n\`\`\``)).toEqual([
    1, 0,
  ]);
});

test.each([
  ["layout-ncol=2", 3, ["x0.5 x0.5", "x0.5 0.5"]],
  ["layout-nrow=1", 2, ["x0.5 x0.5"]],
  ['layout="[[1,1],[1]]"', 4, ["x0.5 x0.5", "x1", "x1"]],
  ['layout="[40,-20,40]"', 2, ["x0.4 0.2 x0.4"]],
])("%s lays out %d pictures", (attributes, count, expected) => {
  const [div] = parse(`::: {${attributes}}\n${"![](a.png)\n".repeat(count)}:::`);
  expect(layoutRows(div).map((row) => row.map(({ block, share }) => (block ? "x" : "") + share).join(" "))).toEqual(
    expected,
  );
});

test("whatever the spans, each cell's words stand once, and in each band that it reaches", () => {
  const reach = fc.integer({ min: 1, max: 4 });
  const grids = fc.array(fc.array(fc.tuple(reach, reach), { minLength: 1, maxLength: 4 }), {
    minLength: 1,
    maxLength: 5,
  });
  const check = (grid, isHtml) => {
    const words = [];
    const word = () => words[words.push(`w${words.length}x`) - 1];
    const html = (row) =>
      `<tr>${row.map(([across, down]) => `<td colspan=${across} rowspan=${down}>${word()}`).join("")}`;
    const latex = (row) =>
      row.map(([across, down]) => tex`\multicolumn{${across}}{c}{\multirow{${down}}{*}{${word()}}}`).join("&");
    const text = isHtml
      ? `<table>${grid.map(html).join("")}</table>`
      : tex`\begin{tabular}{ll}${grid.map(latex).join("\\\\")}\end{tabular}`;
    const [table] = findAll(parse(text), "table");
    expect(plainText([table]).split(" ")).toEqual(words);
    for (const rows of [
      table.rows,
      withColumns(
        table.rows,
        [...table.columns.keys()].filter((at) => at % 2 === 0),
      ),
    ]) {
      const owners = ownersOf(rows).flat();
      expect(owners.some(isCovered)).toBe(false);
      for (const cell of owners)
        expect(owners.filter((other) => other === cell)).toHaveLength(spanOf(cell).rows * spanOf(cell).columns);
    }
  };
  fc.assert(fc.property(grids, fc.boolean(), check), { seed: 1, numRuns: 300 });
});

test("LaTeX in any disorder is read or refused, and never stops the parser", () => {
  const pieces =
    tex`\begin{tabular}{lr} \end{tabular} \begin{table} \end{table} \begin{longtable}{l} \end{longtable} \begin{tblr}{
    \end{tblr} \begin{minipage} \end{minipage} \multicolumn \multirow{-2} \caption \label \endhead \item \subfloat \SI \ce \' & \\ { } [ ] $ 2 a`.split(
      /\s+/,
    );
  const check = (some) => {
    const { problems } = parsePage(tex`\begin{table}${some.join(" ")}\end{table}`, "a.md");
    for (const { place } of problems) expect(place).toEqual({ file: "a.md", line: 1 });
  };
  fc.assert(fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: "max" }), check), {
    seed: 1,
    numRuns: 2000,
  });
});

test.each([
  ["r@{.}l", "3&14", "3.14|<"],
  [tex`r@{\,$\pm$\,}l`, "2.0 & 0.1", "2.0±0.1|<"],
  [tex`>{(}c<{)} r<{\%}`, "4 & 50", "(4)|50%"],
  [tex`r@{.}l`, tex`\multicolumn{1}{c}{a} & b`, "a|b"],
  ["S[table-format=1.2] D{.}{.}{2}", "1.20 & -1.5^{**}", "1.20|−1.5**"],
  [
    tex`@{\extracolsep{5pt}}>{\raggedright\let\newline\\\hspace{0pt}}l!{\vrule width 1.5pt}@{\hskip 2pt}l@{ }`,
    "1 & 2",
    "1|2",
  ],
  ["ll", tex`\pagebreak[0] 1 & 2`, "1|2"],
])("the columns %s show %s as LaTeX does", (columns, row, shown) => {
  const table = tex`\begin{tabular}{${columns}} \multicolumn{1}{c}{A} & B \\ \hline ${row} \\ 5 & 6 \end{tabular}`;
  expect(drawn(parse(table)).split("\n")[2]).toBe(shown);
});

test("an HTML table and a LaTeX table that follow one another are both kept if their numbers differ", () => {
  const pair = (number) =>
    `\`\`\`{=html}\n<table><tr><td>p<td>${number}</table>\n\`\`\`\n\n\`\`\`{=latex}\n\\begin{tabular}{lr}p & 0.25\\end{tabular}\n\`\`\``;
  const counts = ["0.25", "0.75"].map((number) => findAll(parse(pair(number)), "table").length);
  expect(counts).toEqual([1, 2]);
});

test("tables that are kept for LaTeX alone, however many, do not count as nesting", () => {
  const rounded = tex`\begin{tabular}{S[round-mode=places]} 1.25 \end{tabular}`;
  const blocks = parse(`${`\`\`\`{=latex}\n${rounded}\n\`\`\`\n\n`.repeat(50)}*The end.*`);
  expect(plainText(blocks.slice(-1))).toBe("The end.");
});
