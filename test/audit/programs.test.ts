import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readRows } from "../../src/formats/csv/csv.ts";
import { against, againstOutput } from "./claim.ts";

const fixture = (name) => readFileSync(new URL(`../fixtures/printed/${name}`, import.meta.url));
const rowsIn = (name) => readRows(fixture(name), name);

/** Each printed file, with what it is held against and the count of its results. */
const TABLES = [
  ["stargazer.html", "tidy.csv", 16],
  ["stargazer.tex", "stargazer.txt", 26],
  ["stargazer.txt", "stargazer.tex", 26],
  ["texreg.tex", "tidy.csv", 16],
  ["texreg.txt", "stata.log", 16],
  ["texreg.html", "statsmodels.log", 16],
  ["fixest.tex", "tidy.csv", 16],
  ["fixest.txt", "tidy.csv", 16],
  ["modelsummary.md", "stata.log", 14],
  ["modelsummary.tex", "texreg.txt", 14],
  ["summary-col.txt", "tidy.csv", 14],
  ["pandas.txt", "tidy.csv", 10],
  ["pandas.html", "pandas.xlsx", 10],
  ["kable.md", "summaries.log", 12],
  ["kable-simple.md", "coefficients.csv", 12],
  ["xtable.tex", "coefficients.csv", 12],
  ["summary.txt", "coefficients.csv", 12],
];

function audit(file, source, text = fixture(file)) {
  return source.endsWith(".csv")
    ? against(rowsIn(source), text, "", file)
    : againstOutput([source, fixture(source)], text, "", file);
}

test.each(TABLES)("%s is reproduced from %s with no keys", (file, source, count) => {
  const { found } = audit(file, source);
  expect(found).toMatch(`Of ${count} cells: ${count} reproduced.`);
});

/** Found without the reader: each decimal or sample size that is no length in the markup, and no level of a legend. */
function resultsIn(text) {
  const isInLegend = ({ index }) =>
    /p ?(?:\\num\{)?\$?(?:<|&lt;)|Signif|0\.01, \\\*/.test(
      text.slice(text.lastIndexOf("\n", index), text.indexOf("\n", index)),
    );
  return [...text.matchAll(/(?<![\w.]|\{\.\}\{)(?:\d+\.\d+|32)(?![\d.]|e[xm]|p[tx])/g)].filter(
    (match) => !isInLegend(match),
  );
}

test.each(TABLES)("no number of %s can be altered unnoticed", (file, source, count) => {
  const text = String(fixture(file));
  const results = resultsIn(text);
  expect(results.length).toBeGreaterThanOrEqual(Math.min(count - 1, 20));
  const steps = fc.sample(fc.integer({ min: 2, max: 8 }), { seed: 1, numRuns: results.length });
  const unnoticed = results.filter(({ 0: digits, index }, at) => {
    const altered = digits.slice(0, -1) + ((Number(digits.at(-1)) + steps[at]) % 10);
    return (
      audit(file, source, text.slice(0, index) + altered + text.slice(index + digits.length)).verdict === "reproduced"
    );
  });
  expect(unnoticed.map(([digits]) => digits)).toEqual([]);
});

test("degrees of freedom that we lack count against a table, unless it omits them", () => {
  const audit = (more) => against(rowsIn("models.csv"), fixture("stargazer.tex"), more, "t.tex");
  expect(audit("").found).toMatch("Of 26 cells: 20 reproduced, 6 not checkable.");
  expect(audit('omit: [df]\nacross: model\ncells: { "*": "{estimate} ({se})" }').found).toMatch(
    "Of 20 cells: 20 reproduced. Not examined: df.",
  );
});

test("each column is traced to its own model's lines in a log", () => {
  const { cells } = audit("modelsummary.md", "stata.log");
  expect(
    cells.filter(({ printed }) => ["32", "-0.032"].includes(printed)).map(({ line, ourLine }) => [line, ourLine]),
  ).toEqual([
    [13, 30],
    [17, 3],
    [17, 19],
  ]);
});

test("an error must be that of its estimate's own model", () => {
  const swapped = ",(1),(2)\nwt,-5.344,-3.878\n,(0.633),(0.559)\nConstant,37.285,37.227\n,(1.599),(1.878)";
  expect(audit("t.csv", "summaries.log", swapped).found).toMatch("Of 8 cells: 4 reproduced, 4 not reproduced.");
});

test.each([
  ["stata.log", "F(2, 29)", "F(2, 28)"],
  ["summaries.log", "on 29 degrees", "on 28 degrees"],
  ["statsmodels.log", "0.827", "0.829"],
])("a printed %s is reproduced by ours, down to the numbers between its tables", (file, right, wrong) => {
  expect(audit(file, file).verdict).toBe("reproduced");
  expect(audit(file, file, String(fixture(file)).replace(right, wrong)).verdict).toBe("partly");
});
