import { expect, test } from "vitest";
import { against, againstOutput, auditOne } from "./claim.ts";

const MODELS = [
  { model: 1, term: "educ", estimate: 0.0817, se: 0.0077, nobs: 372, "r.squared": 0.233 },
  { model: 2, term: "educ", estimate: 0.0805, se: 0.0071, nobs: 370, "r.squared": 0.352 },
  { model: 2, term: "exper", estimate: 0.0214, se: 0.0026, nobs: 370, "r.squared": 0.352 },
];
const ACROSS = 'across: model\ncells: { "*": "{estimate} ({se})" }';
const WAGES = `Table 2: Wages
Variable (1) (2)
educ 0.082∗∗∗ 0.081∗∗∗
(0.008) (0.007)
exper 0.021∗∗∗
(0.003)
Controls No Yes
Observations 372 370
R2 0.233 0.352
∗ p < 0.05`;

test("regressions from a PDF have empty cells, and rows of each model's own statistics", () => {
  expect(against(MODELS, WAGES, ACROSS).found).toMatch("Of 10 cells: 10 reproduced.");
  expect(against(MODELS, WAGES.replace("372", "371"), ACROSS).found).toMatch(/Observations, \(1\) is printed 371/);
  expect(against(MODELS, WAGES).found).toMatch("Of 10 cells: 10 reproduced.");
});

test("a short row is placed by our empty cells, and never by its values", () => {
  expect(against(MODELS, WAGES).found).toMatch(
    "Taken to be empty where ours are: the missing cells of Variable exper.",
  );
  const full = [...MODELS, { ...MODELS[0], term: "exper", estimate: 0.0352, se: 0.0041 }];
  expect(against(full, WAGES).found).toMatch("8 reproduced, 2 not checkable. Its row is short");
  expect(against(full, WAGES.replace("exper", "exper NA")).verdict).toBe("reproduced");
  const log = [1, 2].map((model) => {
    const rows = full
      .filter((row) => row.model === model)
      .map((row) => `${row.term.padEnd(6)}  ${row.estimate}  ${row.se}`);
    return `      Estimate      SE\n${rows.join("\n")}\n\n\n`;
  });
  expect(againstOutput(["fit.log", log.join("")], WAGES).found).toMatch("Its row is short");
});

test("a model's statistics are not rescaled with its estimates, even where they outnumber them", () => {
  const more = 'across: model\ncells: { "*": estimate | exp }\nrows: { Cases: nobs, R2: r.squared }';
  expect(against(MODELS, ",(1)\neduc,1.09\nCases,372\nR2,0.23", more).found).toBe("Of 3 cells: 3 reproduced.");
});

test("odds ratios from a PDF have panels, reference rows and headings of several words", () => {
  const rows = [
    { level: "Male", or: 1, low: null, high: null, p: null },
    { level: "Female", or: 1.2345, low: 0.991, high: 1.538, p: 0.06 },
    { level: "Stage 1", or: 1, low: null, high: null, p: null },
    { level: "Stage 2", or: 2.104, low: 1.5, high: 2.951, p: 1e-5 },
  ];
  const text = `Risk factor OR (95% CI) P value\nSex\nMale 1 [Reference] NA\nFemale 1.23 (0.99-1.54) .06
Tumour stage\nStage 1 1.00 (ref)\nStage 2 2.10 (1.50 to 2.95) < .001`;
  expect(against(rows, text, 'cells: { OR (95% CI): "{or} ({low}, {high})" }').found).toMatch(
    "Of 10 cells: 10 reproduced.",
  );
});

const NETS = [
  { net: "GPT 2", size: 1.5e9, acc: 0.501, sd: 0.01 },
  { net: "GPT 3", size: 175e9, acc: 0.762, sd: 0.02 },
];

test("a label may end in a number, and a cell hold a margin or a scale", () => {
  const more = 'cells: { Acc: "{acc} ± {sd}" }';
  const text = "Net Size Acc↑\nGPT 2 1.5B 0.50 ± 0.01\nGPT 3 175B 0.76 ± 0.02";
  expect(against(NETS, text, more).found).toBe("Of 6 cells: 6 reproduced.");
  expect(against([{ net: "a", size: 1.5 }], "Net\tSize\na\t1.5B", 'cells: { Size: "{size}B" }').verdict).toBe(
    "reproduced",
  );
});

test.each([
  ["Net acc sd\nGPT 2 0.50 0.01\nGPT 3 0.99 0.O2", /It is garbled: Net GPT 3, sd/],
  ["Net\tacc\tsd\nGPT 2\t0.50\t0.01\nGPT 3 0.99 0.02", /could be a result.*GPT 3 0.99/],
  ["|Net|acc|\n|-|-|\nGPT 2 0.99\n|GPT 3|0.76|", /could be a result.*GPT 2 0.99/],
  ["Net\tacc\nGPT 2\t0.50\nSource only\t0.9x", /no such row: Net Source only/],
])("a damaged row of %j is not passed over as a heading", (text, message) => {
  expect(against(NETS, text).found).toMatch(message);
});

test("Stata's bar after the labels is no cell", () => {
  const text = "     net |    acc     sd\n---------+--------------\n   GPT 2 |   .501    .01\n   GPT 3 |   .762    .02";
  expect(against(NETS, text).found).toBe("Of 4 cells: 4 reproduced.");
});

test("a table in one of Stata's boxes is no Markdown", () => {
  const text = "|   net |   acc    sd |\n|-------+-------------|\n| GPT 2 |  .501   .01 |\n| GPT 3 |  .762   .02 |";
  expect(against(NETS, text.replace(/^/gm, "  ")).found).toBe("Of 4 cells: 4 reproduced.");
});

test("a finding says when a share was compared with a percentage", () => {
  expect(against(NETS, "Net,acc\nGPT 2,50.1\nGPT 3,12.0").found).toMatch(/agrees in 1 of those .* \| percent/);
});

test.each([
  ["1,234", "1234", "reproduced"],
  ["0.082*** (0.008)", "0.08 (0.01)", "reproduced"],
  ["0.082*** (0.008)", "0.082 (0.009)", "partly"],
  ["0.082", "0.083", "not-reproduced"],
  ["<0.001", "<0.01", "reproduced"],
  ["<0.001", "0.03", "not-reproduced"],
])("our text %s beside a printed %s is %s", (x, printed, verdict) => {
  expect(against([{ k: "a", x }], `k\tx\na\t${printed}`).verdict).toBe(verdict);
});

test.each([
  ["0.08", "0.082"],
  ["<0.05", "<0.001"],
  ["<0.001", "0.001"],
])("our text %s cannot decide a printed %s", (x, printed) => {
  expect(against([{ k: "a", x }], `k\tx\na\t${printed}`).found).toMatch("too few digits");
});

test("a paper's table is compared with the LaTeX that its script writes", () => {
  const tex = String.raw`\begin{tabular}{lcc} & (1) & (2) \\ \hline
    educ & 0.082$^{***}$ & 0.081$^{***}$ \\ & (0.008) & (0.007) \\
    exper & & 0.025$^{***}$ \\ & & (0.003) \\ Controls & No & Yes \\
    Observations & 372 & 370 \\ R$^{2}$ & 0.233 & 0.352 \\ \end{tabular}`;
  const audit = (path) =>
    auditOne(`printed: t.txt\nagainst: fit\noutput: ${path}`, { fit: 0 }, WAGES, { "t.tex": tex });
  expect(audit("t.tex").found).toMatch(/^Of 10 cells: 9 reproduced, 1 not .* printed 0.021 and recomputed 0.025/);
  expect(() => audit("u.tex")).toThrow('"fit" wrote no u.tex');
});
