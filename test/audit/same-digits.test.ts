// Tables whose digits are all ours, and which may yet be wrong.
import { expect, test } from "vitest";
import { against, againstOutput } from "./claim.ts";

const FIT = [
  { term: "age", estimate: 0.5213, se: 0.1021, statistic: 5.106, p: 0.00001 },
  { term: "sex", estimate: -1.3122, se: 0.2044, statistic: -6.42, p: 0.03 },
  { term: "dose", estimate: 2.4511, se: 0.3012, statistic: 8.138, p: 0.2 },
];
const markdown = (head, ...rows) => [head, head.replace(/[^|]+/g, "-"), ...rows].map((row) => `|${row}|`).join("\n");
const ofFit = (text, more = "") => against(FIT, text, more, "t.md");
const ofCsv = (ours, printed, more = "") => againstOutput(["o.csv", ours], printed, more, "t.csv");

test.each(["1,2", "1990,2000"])("a first row of %s in a table with no header is examined", (first) => {
  const printed = `a,${first}\nb,3.5,4.5\nc,5.5,6.5`;
  const rest = "b,3.5,4.5\nc,5.5,6.5";
  expect(ofCsv(`k,x,y\na,${first}\n${rest}`, printed).found).toBe("Of 6 cells: 6 reproduced.");
  expect(ofCsv(`k,x1,x2\na,7,8\n${rest}`, printed).found).toContain("4 reproduced, 2 not reproduced");
  expect(ofCsv(`k,x,y\n${rest}`, printed).found).toContain("We have no such row");
});

test.each([
  ["a,5%,10%", ""],
  ["a,1,", ""],
  ["a,(1),(2)", ""],
  [",Both,\na,1,2", ""],
  ["a,1,2", "keys: [k]"],
])("%j holds our row a, and is no header %s", (first, more) => {
  const rest = "\nb,3.5,4.5\nc,5.5,6.5";
  expect(ofCsv(`k,x,y\na,7,8${rest}`, first + rest, more).found).toContain("not reproduced");
});

test.each([
  ["Variable,1,2", "k,x,y"],
  ["k,1,2", "k,x,y"],
  ["mpg,(1),(2)", "k,x,y"],
  ["Country,1990,2000", "k,y1990,y2000"],
])("%s is a header beside our %s", (header, ours) => {
  const rest = "\nb,3.5,4.5\nc,5.5,6.5";
  expect(ofCsv(ours + rest, header + rest).verdict).toBe("reproduced");
});

test.each([
  ["x", "5.2‰", "x", "5.2%", "Its unit is ‰, and ours is %"],
  ["x", "5.2‰", "x", "5.2", "Its unit is ‰, and ours is not given"],
  ["x (‰)", "5.2", "x (%)", "5.2", "Its unit is ‰, and ours is %"],
  ["x", "5.2 kg", "x", "5.2 g", "Its unit is kg, and ours is g"],
  ["x", "$5.2", "x", "€5.2", "Its unit is $, and ours is €"],
  ["x", "52%", "x", "0.52%", "ours is in % already"],
  ["x", "5.2‰", "x", "0.0052", "2 reproduced. Ours is scaled as the table states: per mille."],
  ["x (%)", "5.2‰", "x", "0.052", "Its unit is ‰"],
  ["x", "5½", "x", "5", "Its unit is ½"],
  ["x", "5.2‰", "x (‰)", "5.2", "2 reproduced."],
  ["x", "5.2 kg", "x", "5.2", "2 reproduced."],
  ["SS", "5.2", "Mean Sq", "5.2", "It is printed as a sum of squares, and ours is a mean square"],
  ["Median", "5.2", "mean", "5.2", "It is printed as a median, and ours is a mean"],
])("%s of %s beside our %s of %s", (heading, cell, ourHeading, ours, found) => {
  expect(ofCsv(`k,${ourHeading}\na,${ours}\nb,3.17`, `k,${heading}\na,${cell}\nb,3.17`).found).toContain(found);
});

test("a claim that names a column's field is taken at its word", () => {
  expect(ofCsv("k,x\na,5.2\nb,3.1", "k,x\na,5.2‰\nb,3.1‰", 'cells: { x: "{x}" }').verdict).toBe("reproduced");
});

test.each([
  ["x", "5.2‰"],
  ["x (‰)", "5.2"],
])("per mille is no percentage, though the claim says so: %s of %s", (heading, cell) => {
  const { found } = ofCsv("k,x\na,0.052\nb,0.031", `k,${heading}\na,${cell}\nb,3.1%`, 'cells: { "*": x | percent }');
  expect(found).toMatch(/1 reproduced.*Its unit is ‰/);
});

test.each(["0.52²", "0.52^2^"])("the raised digit of %s marks a footnote only if there is one", (cell) => {
  const table = markdown("Term|Estimate", `age|${cell}`, "sex|-1.31");
  expect(ofFit(table).found).toContain("Its raised 2 may be a power");
  expect(ofFit(`${table}\n\n^2^ Adjusted for weight.`).verdict).toBe("reproduced");
  expect(ofFit(`${table}\n\nNote: ²Adjusted for weight.`).verdict).toBe("reproduced");
});

test("a number in brackets after a label could be a result", () => {
  const labelled = (label) => ofFit(markdown("Term|Estimate", `${label}|0.52`, "sex|-1.31"));
  expect(labelled("age (45)").found).toContain("It could be a result");
  expect(labelled("age (per 10 years)").verdict).toBe("reproduced");
});

test("what a note says is in parentheses must be there", () => {
  const table = markdown(" |(1)", "age|0.52 (5.11)", "sex|-1.31 (-6.42)");
  expect(ofFit(`${table}\n\nt statistics in parentheses.`).verdict).toBe("reproduced");
  expect(ofFit(`${table}\n\nStandard errors in parentheses.`).found).toContain("ours is a test statistic");
});

test("an estimate and its error may not change places", () => {
  expect(ofFit(markdown(" |(1)", "age|0.10 (0.52)", "sex|0.20 (-1.31)")).found).toContain("is our standard error");
});

test("a column is rescaled in every row or in none", () => {
  expect(ofFit(markdown("Term|OR", "age|1.68", "sex|0.27", "dose|11.60")).verdict).toBe("reproduced");
  expect(ofFit(markdown("Term|OR", "age|1.68", "sex|0.27", "dose|2.45")).found).toContain("is scaled (exp)");
});

test("one model of ours does not stand for two", () => {
  expect(ofFit(markdown(" |(1)|(2)", "age|0.52|0.52", "sex|-1.31|-1.31")).found).toContain("already paired");
});

test("a dagger and NS are held to our p values", () => {
  const withDagger = (row) => `${markdown("Term|Estimate", "age|0.52*", row)}\n\n† p<0.1, * p<0.01`;
  expect(ofFit(withDagger("sex|-1.31†")).verdict).toBe("reproduced");
  expect(ofFit(withDagger("dose|2.45†")).found).toContain("Its † means p < 0.1");
  const withNs = (row) => markdown("Term|Estimate|p", "sex|-1.31|0.03", row);
  expect(ofFit(withNs("dose|2.45|NS")).verdict).toBe("reproduced");
  expect(ofFit(withNs("age|0.52|NS")).found).toContain("It says not significant");
});

test("a p value in a note is a result, unless it is a legend", () => {
  const table = markdown("Term|Estimate", "age|0.52", "sex|-1.31");
  expect(ofFit(`${table}\n\nNote: the overall effect was significant (p < 0.001).`).verdict).toBe("partly");
  expect(ofFit(`${table}\n\nNote: bold type marks p < 0.001.`).verdict).toBe("reproduced");
});

test("the finding names columns that only their numbers pair", () => {
  const { found } = ofCsv("g,female,male\na,1.23,4.56\nb,2.34,5.67", "g,Men,Women\na,1.23,4.56\nb,2.34,5.67");
  expect(found).toContain("Paired by their numbers: Men with female; Women with male.");
});

test("a pasted dash under the heading of a label is no minus", () => {
  const ours = (est) => ["o.csv", `group,arm,est,se\nA,x,0.52,0.10\nB,,${est},0.30`];
  const pasted = (row) => `Group Arm Est SE\nA x 0.52 0.10\n${row} 2.45 0.30`;
  expect(againstOutput(ours(2.45), pasted("B –")).verdict).toBe("reproduced");
  expect(againstOutput(ours(-2.45), pasted("B –")).found).toContain("a change of sign");
  expect(againstOutput(ours(2.45), pasted("B y –")).found).toContain("a change of sign");
});

test("a model's statistics come from beside its coefficients, though another table has its degrees of freedom", () => {
  const model = (estimates, sigma, df) =>
    `Coefficients:\n    Estimate Std. Error\nage ${estimates[0]}    0.12929\nsex ${estimates[1]}    0.02981\n\n` +
    `Residual standard error: ${sigma} on ${df} degrees of freedom\nMultiple R-squared:  0.${df}45,\tAdjusted R-squared:  0.${df}12\n` +
    `F-statistic: 2${sigma} on 2 and ${df} DF,  p-value: 6.849e-09\n\n`;
  const anova = "  Res.Df    RSS\n1     44 3054.2\n2     43 2567.9\n";
  const log = model(["-0.78833", " 0.11092"], 8.331, 44) + model(["-1.07215", " 0.14520"], 7.728, 43) + anova;
  const printed = markdown(
    " |(1)|(2)",
    "age|-0.788|-1.072",
    "sex|0.111|0.145",
    "R-squared Adj.|0.441|0.431",
    "Residual Std. Error|8.331 (df = 44)|7.728 (df = 43)",
    "F Statistic|28.331 (df = 2; 44)|27.728 (df = 2; 43)",
  );
  expect(againstOutput(["o.log", log], printed, "", "t.md").found).toMatch(/^Of 16 cells: 16 reproduced\./);
});
