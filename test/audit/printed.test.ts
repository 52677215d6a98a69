import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readRows } from "../../src/formats/csv/csv.ts";
import { against, auditOne } from "./claim.ts";

const fixture = (name) => readFileSync(new URL(`../fixtures/printed/${name}`, import.meta.url));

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
    booktabs: String.raw`\begin{table}\caption{Fit, 95\% CI} % & a comment
      \begin{tabular*}{\textwidth}{@{}l S[table-format=1.2] *{2}{c}@{}} \toprule
      & \multicolumn{2}{c}{Fit} & \\ \cmidrule(lr){2-3}
      {Term} & {Estimate} & \begin{tabular}{c}S\\E\end{tabular} & $p$ \\ \midrule
      \multicolumn{4}{l}{\emph{Fixed effects}} \\
      \quad Intercept & \num{1{,}234.5}\tnote{1} & \phantom{0}0.10 & $<0.001$ \\ \addlinespace[2pt]
      \rowcolor{gray!10} body\_mass & \textbf{--0.99} & 0.25 & $3.1 \times 10^{-2}$ \\ \bottomrule
      \end{tabular*}\end{table}`,
  }),
)("a table in %s is reproduced with nothing more said", (_name, text) => {
  expect(against(FIT, text).found).toMatch("Of 6 cells: 6 reproduced.");
  expect(against([FIT[0], { ...FIT[1], se: 0.26 }], text).found).toMatch(/1 not reproduced.*recomputed 0.26/);
});

test("what LaTeX does not print is left out, however deep its braces are", () => {
  const text = String.raw`\begin{tabular}{l>{\hspace{\dimexpr{\the{1em}}}}c} term & se \\ \cmidrule[1pt](l{2pt}){2-2}
    Constant & \phantom 10.10\footnote{a{b{c{4}}}} \\ body mass & \multicolumn1{>{\a{\b{\c{d}}}}c}{0.25} \end{tabular}`;
  expect(against(FIT, text).found).toBe("Of 2 cells: 2 reproduced.");
  expect(against(FIT, `${text}\n${text.replace("0.25", "0.27")}`).found).toMatch(
    "At table 2, term body mass, se is printed 0.27",
  );
});

const MODELS = 'across: model\ncells: { "*": "{estimate} ({se})" }';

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
  expect(found).toMatch("Of 8 cells: 8 reproduced. Not examined: N.");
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
  ["term,b\nConstant,1", 'cells: { b: "{estimat}" }', /no field "estimat".*Did you mean "estimate"/s],
  ["term,beta\nConstant,1", 'cells: { bet: "{estimate}" }', /no column "bet".*Did you mean "beta"/s],
  ["term,estimate\nConstant,1", "keys: [trem]", /no column "trem".*Did you mean "term"/s],
  ["term,estimate\nConstant,1", "omit: [Constan]", /no row or column "Constan"/],
  ["term,estimate\nConstant,1", "across: modl", /no field "modl"/],
  ["", "", /no table of numbers/],
])("%j with %j is refused", (text, more, message) => {
  expect(() => against(FIT, text, more)).toThrow(message);
});

test.each([
  ["term,se\nConstant,0.1\nheight,7", "We have no such row: term height."],
  ["term,se,Sandwich\nConstant,0.1,7\nbody_mass,0.25,9", "We have no such column: Sandwich."],
  ["kind,size\noak,7\nelm,9\nash,3", "We have no table with these labels or numbers"],
  ["term,estimate\nConstant,1234 (2)", "We have no such number: term Constant, estimate: number 2."],
  ["term;estimate;se\nConstant;1.234;0,1", "It could mean 1234 or 1.234: term Constant, estimate."],
  ["term;estimate;se;p\nConstant;1.234;0,1;0,2\nbody_mass;1;0.1;0.2", "It could mean 1234 or 1.234"],
  ["term,estimate\nConstant,1,234", "is printed 1 and recomputed 1234.46"],
  [",estimate\nConstant,O.5\nbody_mass,1", "It is garbled: row Constant, estimate."],
  ["term,estimate\nbody_mass,(0.99)", "Its brackets may mean a minus"],
  ["term,estimate\nbody_mass,0.99-", "It has a dash that may be a minus"],
  ["term,estimate,estimate\nConstant,1234,2", "estimate (2)"],
  ["\\begin{tabular}{lr} term & se \\\\ Constant & \\minus0.10 \\end{tabular}", "It has the unknown macro \\minus"],
])("%j is a finding, and no error", (text, found) => {
  expect(against(FIT, text)).toMatchObject({
    verdict: expect.not.stringMatching(/^reproduced/),
    found: expect.stringContaining(found),
  });
});

test("numbers keep their printed digits, quoted or not, and may be corrected", () => {
  const values = { fit: [{ rr: 0.4894, "ci.ub": 0.704, n: 1234, share: 0.123 }] };
  const verdict = (yaml) => auditOne(yaml, values).verdict;
  expect(
    verdict(`numbers: { fit.0.rr: 0·49, 'fit.0["ci.ub"]': 0.70, fit.0.n: "1,234", fit.0.share | percent: 12% }`),
  ).toBe("reproduced");
  expect(() => verdict("numbers: { fit.0.share | percent: 12‰ }")).toThrow("12‰");
  expect(verdict("numbers: { fit.0.rr: 0.490 }")).toBe("not-reproduced");
  expect(verdict("numbers: { fit.0.rr: 0.94 }\ncorrection: Swapped.\ncorrected: { fit.0.rr: 0.49 }")).toBe("misprint");
  expect(() => verdict("numbers: { fit.0.rrr: 0.49 }")).toThrow('Did you mean "rr"');
});
