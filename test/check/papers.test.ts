import { describe, expect, test } from "vitest";
import { numbersOf } from "../../src/formats/paper/numbers.ts";
import { readPaper } from "../../src/formats/paper/paper.ts";
import { folder } from "../support/cli.ts";

const read = async (files) => numbersOf(await readPaper(folder(files), Object.keys(files)[0]));
const results = (numbers) => numbers.filter(({ skipped, doubt }) => !skipped && !doubt);

describe("what is skipped", () => {
  test.each([
    ["Smith (2014, 476) and Jones (1998, pp. 33–35) saw 12.5% of them.", [12.5]],
    ["It was shown before [2, 3], and again (11–17, 23), in 48 of them.", [48]],
    ["See Tables 2 and 3.1, Figure 4B, Section 22.3 and columns (4)–(6).", []],
    ["Each row of the table is 45.2 wide.", [45.2]],
    ["From 3 May 2017 to June 28, 2018 we enrolled them (n = 1987).", [1987]],
    ["We used version 4.2 and Stata 17, in the COVID-19 year, with the SF-36.", []],
    ["The ratio was 0.95 (95% CI 0.90 to 0.99), at the 5% level.", [0.95, 0.9, 0.99]],
    ["Significance was set at p < 0.05.", []],
    ["Stars mean * p < 0.1, ** p < 0.05.", []],
    ["The effect held (p < 0.05), with a median of 31 [24, 45].", [0.05, 31, 24, 45]],
    ["Data are at https://example.org/12.5 and doi:10.1000/182.", []],
    ["4.5 RQ5: Are they aware of it", []],
    ["It is at https://doi.org/10. 1145/3387905.3388594 now.", []],
    ["Odds ratio (95%", []],
    ["Most of them (95%) agreed.", [95]],
    ["The 3 groups were aged 30 to 65 years (n = 12).", [12]],
  ])("%s", async (sentence, values) => {
    expect(results(await read({ "paper.md": sentence })).map(({ number }) => number.value)).toEqual(values);
  });

  test("the numbers of a displayed formula are listed", async () => {
    const numbers = await read({ "paper.md": "$$\ny = 0.52 x\n$$\n\nIt was 3.17.\n" });
    expect(numbers.map(({ skipped }) => skipped)).toEqual(["code", undefined]);
  });

  test("the references end where an appendix starts", async () => {
    const numbers = await read({
      "paper.md": "# References\n\nSmith. Journal 41: 345–367.\n\n# Appendix\n\nThere were 345 trees.\n",
    });
    expect(numbers.map(({ skipped }) => skipped)).toEqual([...Array(3).fill("the references"), undefined]);
  });

  test("a group's size in a heading is a result, and a class in a label is none", async () => {
    const numbers = await read({
      "paper.md": "| Age | Treated (n = 212) |\n|---|---|\n| 25–44 | 31.5 |\n| 45–64 | 68.5 |\n",
    });
    expect(results(numbers).map(({ number }) => number.value)).toEqual([212, 31.5, 68.5]);
  });
});

describe("decimal commas", () => {
  const values = async (text) => results(await read({ "paper.md": text })).map(({ number }) => number.value);

  test("are read where the paper shows them, also in a table that does not", async () => {
    const table = "| | A | B |\n|-|-|-|\n| x | 1,234 | 2,345 |\n| y | 3,456 | 4,567 |\n";
    const text = "Of 1.284 trees 63,7% grew, by 0,090 (0,081–1,25), see Section 2.1, and p = 0.04.";
    expect(await values(`${text}\n\n${table}`)).toEqual([
      1284, 63.7, 0.09, 0.081, 1.25, 0.04, 1.234, 2.345, 3.456, 4.567,
    ]);
  });

  test("are not read into lists and thousands", async () => {
    expect(await values("Scores in [0,1] or {0,1,2} were seen [3,4] in 1,284 trees.")).toEqual([1284]);
  });
});

describe("LaTeX", () => {
  const paper = (body) =>
    `\\documentclass{article}\n\\input{glyphtounicode}\n\\newcommand{\\tabs}{out}\n\\begin{document}\n${body}\n\\end{document}\n`;

  test("a number has the file and line of the input that holds it", async () => {
    const numbers = await read({
      "paper.tex": paper("First 1.11.\n% \\input{gone}\n\\include{parts/results}\nLast 4.44."),
      "parts/results.tex":
        "\n\\begin{table}\\caption{Means}\\begin{tabular}{lr}\n\\input{\\tabs/body.tex}\n\\end{tabular}\\end{table}\n",
      "out/body.tex": " & Mean \\\\\nAge & 2.22 \\\\\nWeight & $-3.33$ \\\\\n",
    });
    expect(
      results(numbers).map(({ number, file, position, table }) => [number.value, file, position.line, table?.name]),
    ).toEqual([
      [1.11, "paper.tex", 5, undefined],
      [2.22, "out/body.tex", 2, "Table 1"],
      [-3.33, "out/body.tex", 3, "Table 1"],
      [4.44, "paper.tex", 8, undefined],
    ]);
  });

  test("a hidden passage may input a file that is gone", async () => {
    const numbers = await read({ "paper.tex": paper("\\iffalse\n\\input{gone}\n\\fi\nThe mean was 2.75.") });
    expect(numbers.at(-1).number.value).toBe(2.75);
  });

  test.each([
    ["\\input{gone}", /paper.tex:5: The paper inputs gone, which does not exist/],
    ["\\input{paper}", /paper.tex inputs itself/],
  ])("%s is refused", async (body, cause) => {
    await expect(read({ "paper.tex": paper(body) })).rejects.toThrow(cause);
  });
});

test("JATS gives its abstract, text and tables with their lines, and not the journal's own numbers or its reviews", async () => {
  const numbers = await read({
    "paper.xml": `<article><front><article-meta><volume>412</volume>
<abstract><p>The odds ratio was 1.25<xref ref-type="bibr">31</xref>.</p></abstract></article-meta></front><body>
<table-wrap><label>Table 4</label><caption><title>Means</title></caption><table><thead><tr><th/><th>Mean</th></tr></thead><tbody>
<tr><td>Age</td><td>&#x2212;2.50<sup>a</sup></td></tr>
<tr><td>Weight</td><td><bold>3.75</bold></td></tr></tbody></table></table-wrap></body>
<back><ref-list><ref><mixed-citation><volume>88</volume>:<fpage>101</fpage></mixed-citation></ref></ref-list></back>
<sub-article><body><p>The reviewer would have expected 9.75.</p></body></sub-article></article>`,
  });
  expect(results(numbers).map(({ number, position, table }) => [number.value, position.line, table?.name])).toEqual([
    [1.25, 2, undefined],
    [-2.5, 4, "Table 4"],
    [3.75, 5, "Table 4"],
  ]);
});
