import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readRows } from "../../src/formats/csv/csv.ts";
import { auditOne } from "./claim.ts";

const fixture = (name) => readFileSync(new URL(`../fixtures/printed/${name}`, import.meta.url));
const against = (rows, text, more = "", file = "t.txt") =>
  auditOne(`printed: ${file}\nagainst: fit\n${more}`, { fit: rows }, text);

const FIT = [
  { column1: "(Intercept)", estimate: 1234.46, se: 0.104, p: 0.00004 },
  { column1: "body_mass", estimate: -0.9912, se: 0.25, p: 0.0312 },
];

test.each(
  Object.entries({
    "CSV with its labels last, under two rows of headings":
      "Fit,,,Row\nestimate,se,p,column1\n1234.5,0.10,<0.001,Constant\n-0.99,0.25,0.031,body_mass",
    CSV: 'Term,Estimate (SE),P\nConstant,"1,234.5 (0.10)",<0.001\nBody mass,-0.99 (0.25),0.031',
    "semicolons, decimal commas and a title":
      "Table 2;;\r\n\r\nterm;estimate;se;p\r\nConstant;1.234,5;0,10;<0,001\r\nBody mass;−0,99;0,25;0,031\r\n",
    "tabs, with the first cell of some lines lost":
      "Table 2: Fit\nEstimate (SE)\tP\nIntercept\t1 234·5***\t<0·001\n(0·10)\t\nBody mass\t–0·99*\t0·031\n\t(0·25)\n* p < 0.05, *** p < 0.001",
    "single spaces":
      "Table 2 The fit\nTerm Estimate (SE) P\nConstant 1234.5 (0.10) < 0.001\nBody mass −0.99 (0.25) 0.031\nNote: two-sided.",
    Markdown:
      "Table: Fit\n\n| | **Estimate** (SE) | *p* |\n|:--|--:|--:|\n| Constant | **1,234.5**\\*\\*\\*<br>(0.10) | &lt;0.001 |\n| `body_mass` | $-0.99$<sup>a</sup> (0.25) | 0.031 |\n",
    "Markdown with a bar in code, and a careless rule":
      "Term | Estimate (SE) | `Pr(>|t|)`\n-||- -\nConstant | 1234.5 (0.10) | <0.001\nBody mass | -0.99 (0.25) | 0.031",
    booktabs: String.raw`\begin{table}\caption{Fit, 50\% of it} % & a comment
      \begin{tabular*}{\textwidth}{@{}l S[table-format=1.2] *{2}{c}@{}} \toprule
      & \multicolumn{2}{c}{Fit} & \\ \cmidrule(lr){2-3}
      {Term} & {Estimate} & \begin{tabular}{c}S\\E\end{tabular} & $p$ \\ \midrule
      \multicolumn{4}{l}{\emph{Fixed effects}} \\
      \quad Intercept & \num{1{,}234.5}\tnote{1} & \phantom{0}0.10 & $<0.001$ \\ \addlinespace[2pt]
      \rowcolor{gray!10} body\_mass & \textbf{--0.99} & 0.25 & $3.1 \times 10^{-2}$ \\ \bottomrule
      \end{tabular*}\end{table}`,
  }),
)("a table in %s is reproduced with nothing more said", (_name, text) => {
  expect(against(FIT, text).found).toBe("Of 6 cells: 6 reproduced.");
  expect(against([FIT[0], { ...FIT[1], se: 0.26 }], text).found).toMatch(/1 not reproduced.*recomputed 0.26/);
});

test("what LaTeX does not print is left out, however deep its braces are", () => {
  const text = String.raw`\begin{tabular}{l>{\hspace{\dimexpr{\the{1em}}}}c} term & se \\ \cmidrule[1pt](l{2pt}){2-2}
    Constant & \phantom 10.10\footnote{a{b{c{4}}}} \\ body mass & \multicolumn1{>{\a{\b{\c{d}}}}c}{0.25} \end{tabular}`;
  expect(against(FIT, text).found).toBe("Of 2 cells: 2 reproduced.");
  expect(() => against(FIT, `${text}\n${text}`)).toThrow("t.txt:2: Another table follows");
});

const MODELS = 'across: model\ncells: { "*": "{estimate} ({se})" }';

test.each([
  ["stargazer.tex", "models.csv", MODELS, 20],
  ["stargazer.txt", "models.csv", MODELS, 20],
  ["xtable.tex", "coefficients.csv", "", 12],
])("%s is reproduced from %s", (file, source, more, count) => {
  const { found } = against(readRows(fixture(source), source), fixture(file), more, file);
  expect(found).toBe(`Of ${count} cells: ${count} reproduced.`);
});

test("R's summary is read as its console prints it", () => {
  const { cells } = against(readRows(fixture("coefficients.csv"), "c.csv"), fixture("summary.txt"));
  expect(cells.map(({ verdict }) => verdict)).toEqual(Array(12).fill("reproduced"));
});

test.each(
  Object.entries({
    "t.tex": String.raw`{
      \def\sym#1{\ifmmode^{#1}\else\(^{#1}\)\fi}
      \begin{tabular}{l*{2}{c}}
      \hline\hline
                &\multicolumn{1}{c}{(1)}&\multicolumn{1}{c}{(2)}\\
                &\multicolumn{1}{c}{mpg}&\multicolumn{1}{c}{mpg}\\
      \hline
      Weight    &   -5.344\sym{***}&   -3.878\sym{***}\\
      of the car&  (0.559)         &  (0.633)         \\
      [1em]
      \_cons    &    37.29\sym{***}&    37.23\sym{***}\\
                &  (1.878)         &  (1.599)         \\
      \hline
      Controls & No & Yes \\
      \(N\)     &       32         &       32         \\
      \hline\hline
      \multicolumn{3}{l}{\footnotesize Standard errors in parentheses}\\
      \multicolumn{3}{l}{\footnotesize \sym{*} \(p<0.05\), \sym{**} \(p<0.01\), \sym{***} \(p<0.001\)}\\
      \end{tabular}
      }`,
    "t.csv": `="",="(1)",="(2)"\n="",="mpg",="mpg"\n\n="Weight of the car",="-5.344***",="-3.878***"\n="",="(0.559)",="(0.633)"
="_cons",="37.29***",="37.23***"\n="",="(1.878)",="(1.599)"\n="N",="32",="32"\n="* p<0.05, ** p<0.01"`,
  }),
)("a table laid out as esttab writes %s", (file, text) => {
  const models = readRows(fixture("models.csv"), "m.csv");
  const { found } = against(models, text, `${MODELS}\nrows: { Weight of the car: wt }\nomit: [N]`, file);
  expect(found).toBe("Of 8 cells: 8 reproduced. Not examined: N.");
});

test("a group's label is printed once, or heads a panel; a key may be rounded; a matrix gives rows", () => {
  const tasks = ["men", "women"].flatMap((sex) =>
    [1 / 3, 0.5].map((rate) => ({ params: { sex, rate }, result: { share: rate / (sex === "men" ? 1 : 2) } })),
  );
  const more = "cells: { Share (%): share | percent }";
  const grouped = "Sex,Rate,Share (%)\nMen,0.33,33.3\n,0.50,50.0\nWomen,0.33,16.7\n,0.50,25.0";
  const panels = "Rate,Share (%)\nMen,\n0.33,33.3\n0.50,50.0\nWomen,\n0.33,16.7\n0.50,25.0";
  for (const text of [grouped, panels]) expect(against(tasks, text, more).found).toBe("Of 4 cells: 4 reproduced.");
});

test("a table may be turned, with our rows as its columns; a key may go by our name for it", () => {
  const { found } = against(FIT, "Statistic,Constant,Body mass\nEstimate,1234,-0.99\nSE,0.10,0.25", "across: column1");
  expect(found).toBe("Of 4 cells: 4 reproduced.");
  expect(against(FIT, "term,se\nConstant,0.1", "keys: [column1]").verdict).toBe("reproduced");
});

test("a dash is an empty cell, and a number that we lack is not reproduced", () => {
  const { found } = against({ k: ["a", "b"], x: [1, null], y: [2, 3] }, "k,x,y\na,—,2\nb,0,–");
  expect(found).toBe("Of 2 cells: 1 reproduced, 1 not reproduced. At k b, x is printed 0 and recomputed as missing.");
});

test.each([
  ["term,estimate\nbodymas,1", "", /t.txt:2: The row bodymas is not in "fit".*Did you mean "body_mass"/s],
  ["term,estimat\nConstant,1", "", /column "estimat" of t.txt is not in "fit".*Did you mean "estimate"/s],
  ["term,Sandwich error\nConstant,1", "", /Did you mean "se"/],
  ["term,b\nConstant,1", 'cells: { b: "{estimat}" }', /no field "estimat".*Did you mean "estimate"/s],
  ["term,beta\nConstant,1", 'cells: { bet: "{estimate}" }', /no column "bet".*Did you mean "beta"/s],
  ["term,estimate\nConstant,1", "keys: [trem]", /no column "trem".*Did you mean "term"/s],
  ["term,estimate\nConstant,1", "omit: [Constan]", /no row or column "Constan"/],
  ["term,estimate\nConstant,1 (2)", "", /t.txt:2:2: .* holds 2 numbers, not 1/],
  ["term;estimate;se\nConstant;1.234;0,1", "", /could mean 1234 or 1.234/],
  ["term;estimate;se;p\nConstant;1.234;0,1;0,2\nbody_mass;1;0.1;0.2", "", /could mean 1234 or 1.234/],
  ["term,estimate\nConstant,1,234", "", /t.txt:2: This row has 3 cells/],
  [",estimate\nConstant,O.5\nbody_mass,1", "", /t.txt:2:2: "O.5"/],
  ["term,estimate\nbody_mass,(0.99)", "", /may be a negative number/],
  ["term,estimate\nbody_mass,0.99-", "", /not a printed number/],
  ["term,estimate,estimate\nConstant,1,2", "", /Two columns/],
  ["", "", /no table of numbers/],
])("%j with %j is refused", (text, more, message) => {
  expect(() => against(FIT, text, more)).toThrow(message);
});

test("numbers keep their printed digits, quoted or not, and may be corrected", () => {
  const values = { fit: [{ rr: 0.4894, "ci.ub": 0.704, n: 1234, share: 0.123 }] };
  const verdict = (yaml) => auditOne(yaml, values).verdict;
  expect(
    verdict(`numbers: { fit.0.rr: 0·49, 'fit.0["ci.ub"]': 0.70, fit.0.n: "1,234", fit.0.share | percent: 12% }`),
  ).toBe("reproduced");
  expect(verdict("numbers: { fit.0.rr: 0.490 }")).toBe("not-reproduced");
  expect(verdict("numbers: { fit.0.rr: 0.94 }\ncorrection: Swapped.\ncorrected: { fit.0.rr: 0.49 }")).toBe("misprint");
  expect(() => verdict("numbers: { fit.0.rrr: 0.49 }")).toThrow('Did you mean "rr"');
});
