import fc from "fast-check";
import { expect, test } from "vitest";
import { against, againstOutput, auditOne } from "./claim.ts";

const FORMS = {
  "t.csv": (rows) => rows.map((row) => row.map((cell) => `"${cell}"`).join(",")).join("\n"),
  "t.md": ([head, ...rows]) => [head, head.map(() => "-"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n"),
  "t.tex": (rows) => `\\begin{tabular}{l}\n${rows.map((row) => row.join(" & ")).join(" \\\\\n")}\n\\end{tabular}`,
  "t.html": (rows) => `<table>${rows.map((row) => `<tr><td>${row.join("<td>")}`).join("\n")}</table>`,
  "t.log": (rows) =>
    rows.map(([label, ...cells]) => label.padEnd(14) + cells.map((cell) => cell.padStart(11)).join("")).join("\n"),
  "t.txt": (rows) => rows.map((row) => row.join(" ")).join("\n"),
};
const [OUR_ROWS, THEIR_ROWS] = ["age educ urban kids wage", "Maturity Schooling City Children Pay"].map((names) =>
  names.split(" "),
);
const [OUR_COLUMNS, THEIR_COLUMNS] = ["mean low high", "Average Bottom Top"].map((names) => names.split(" "));

test("a table in any form is reproduced under any names, and not once any one number is altered", () => {
  const tables = fc.record({
    values: fc.uniqueArray(fc.integer({ min: 1000, max: 99999 }), {
      minLength: 15,
      maxLength: 15,
      selector: (x) => Math.round(x / 100),
    }),
    form: fc.constantFrom(...Object.keys(FORMS)),
    rows: fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 2 }),
    columns: fc.shuffledSubarray([0, 1, 2], { minLength: 1 }),
    renames: fc.tuple(fc.boolean(), fc.boolean()),
    altered: fc.tuple(
      fc.nat(),
      fc.nat(),
      fc.constantFrom(
        (x) => -x,
        (x) => x + 0.02,
        (x) => 10 * x,
      ),
    ),
  });
  fc.assert(
    fc.property(tables, ({ values, form, rows, columns, renames, altered: [row, column, alter] }) => {
      const valueAt = (row, column) => values[3 * row + column] / 1000;
      const ours = OUR_ROWS.map((term, row) => ({
        term,
        ...Object.fromEntries(OUR_COLUMNS.map((name, at) => [name, valueAt(row, at)])),
      }));
      const verdict = (change) => {
        // Nothing but their order ties rows with other names to ours.
        const body = (renames[0] ? rows.toSorted() : rows).map((own, at) => [
          (renames[0] ? THEIR_ROWS : OUR_ROWS)[own],
          ...columns.map((other, place) =>
            (at === row % rows.length && place === column % columns.length ? change : Number)(
              valueAt(own, other),
            ).toFixed(2),
          ),
        ]);
        const head = ["Variable", ...columns.map((at) => (renames[1] ? THEIR_COLUMNS : OUR_COLUMNS)[at])];
        return against(ours, FORMS[form]([head, ...body]), "", form).verdict;
      };
      expect(verdict(Number)).toBe("reproduced");
      expect(verdict(alter)).not.toBe("reproduced");
    }),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 150) },
  );
});

const ARMS = [
  { arm: "Drug", n: 50, days: 5.52, cost: 1210.4 },
  { arm: "Placebo", n: 48, days: 9.31, cost: 1893.7 },
];

test.each([
  [",Drug (n = 50),Placebo (n = 48)\nDays,5.5,9.3\nCost,1210,1894", "reproduced"],
  [",Drug (n = 50),Placebo (n = 49)\nDays,5.5,9.3\nCost,1210,1894", "partly"],
  ["Arm,Days\nDrug (n = 51),5.5\nPlacebo (n = 48),9.3", "partly"],
  ["Table 2: Stays in 2019\nArm,Days\nDrug,5.5\nPlacebo,9.3\nNote: 95% CI and 2 sites. * p < 0.05", "reproduced"],
  ["Arm,Days\nDrug,5.5\nPlacebo,9.3\nNote: The difference is 3.8 days.", "partly"],
  ["Arm,Days\nDrug,5.5\nPlacebo,9.3\nNote: Of 98 patients.", "partly"],
  ["Other,7.25\nDrug,5.5\nPlacebo,9.3", "partly"],
])("a number outside the cells of %j makes it %s", (text, verdict) => {
  expect(against(ARMS, text, "", "t.csv").verdict).toBe(verdict);
});

test("what is no result is listed with the reason, and a claim may omit its notes", () => {
  const { verdict, unexamined } = against(
    ARMS,
    "Table 2: 2019\nArm,Days\nDrug,5.5\nPlacebo,9.3\nNote: a gap of 3.8",
    "omit: [Placebo]",
    "t.csv",
  );
  expect(verdict).toBe("partly");
  expect(unexamined).toEqual([
    { printed: "9.3", line: 4, reason: "The claim omits it." },
    { printed: "2", line: 1, reason: "It numbers a table or a part of one." },
    { printed: "2019", line: 1, reason: "It is a year or a date." },
  ]);
  expect(against(ARMS, "Arm,Days\nDrug,5.5\nNote: a gap of 3.8", "omit: [notes]", "t.csv").verdict).toBe("reproduced");
});

const GROUPS = ["Drug", "Placebo"].flatMap((arm, at) =>
  ["age", "weight"].map((name, row) => ({ arm, name, mean: 51.23 + 7.31 * at + 20.17 * row })),
);

test.each([
  ["rows", ARMS, "Arm,Days\nPlacebo,5.5\nDrug,9.3"],
  ["columns", ARMS, ",Placebo,Drug\nDays,5.5,9.3\nCost,1210,1894"],
  ["columns of long rows", GROUPS, ",Placebo,Drug\nAge,51.23,58.54\nWeight,71.40,78.71"],
  ["panels", GROUPS, "Variable,Mean\nPlacebo,\nAge,51.23\nWeight,71.40\nDrug,\nAge,58.54\nWeight,78.71"],
  [
    "levels of a factor",
    [
      { term: "armDrug", b: 1.234 },
      { term: "armPlacebo", b: 5.678 },
    ],
    "Term,b\nPlacebo,1.234\nDrug,5.678",
  ],
  [
    "numbered models",
    GROUPS.map(({ arm, ...rest }) => ({ model: arm === "Drug" ? 1 : 2, ...rest })),
    ",(1),(2)\nAge,58.54,51.23\nWeight,78.71,71.40",
  ],
  [
    "keys",
    [
      { dose: 10, risk: 0.1234 },
      { dose: 20, risk: 0.5678 },
    ],
    "Dose,Risk\n10,0.568\n20,0.123",
  ],
  [
    "a key that we lack",
    [
      { dose: 10, risk: 0.1234 },
      { dose: 20, risk: 0.5678 },
    ],
    "Dose,Risk\n10,0.123\n25,0.568",
  ],
])("swapped %s are caught", (_name, rows, text) => {
  expect(against(rows, text, "", "t.csv").found).toMatch("not reproduced");
});

test("rows that only their numbers pair with ours must keep our order, unless a label or the claim says otherwise", () => {
  const ours = ["x1", "x2", "x3", "smk"].map((term, at) => ({ term, b: 1.234 + 1.111 * at }));
  const found = (text, more = "") => against(ours, `Term,b\n${text}`, more, "t.csv").found;
  const exchanged = "Age,2.345\nWeight,1.234\nHeight,3.456";
  expect(found(exchanged)).toMatch(/1 reproduced, 2 not checkable. Ours may belong to another row/);
  expect(found(exchanged, "rows: { Age: x2, Weight: x1 }")).toMatch("3 reproduced.");
  expect(found("Smoker,4.567\nAge,1.234")).toMatch("2 reproduced.");
});

test("a paper may leave a model out and number the others anew, but not change a Yes", () => {
  const ours = ["t.csv", ",(1),(2),(3)\nAge,0.123,0.456,0.789\n,(0.011),(0.022),(0.033)\nControls,No,No,Yes"];
  const audit = (controls) =>
    againstOutput(ours, `,(1),(2)\nAge,0.456,0.789\n,(0.022),(0.033)\nControls,${controls}`, "", "p.csv");
  expect(audit("No,Yes").verdict).toBe("reproduced");
  expect(audit("Yes,Yes").found).toMatch("(1) is printed Yes where we have No");
});

const FIT = [
  { term: "age", estimate: 0.21, p: 0.03 },
  { term: "dose", estimate: -0.52, p: 0.0004 },
];
const LEGEND = "\n* p<0.05; ** p<0.01; *** p<0.001";

test.each([
  [`0.21*\ndose,-0.52***${LEGEND}`, /^Of 2 cells: 2 reproduced.$/],
  [`0.21**\ndose,-0.52***${LEGEND}`, /printed 0.21\*\* and recomputed 0.21\* \(a change of significance\)/],
  [`0.21\ndose,-0.52***${LEGEND}`, /printed 0.21 and recomputed 0.21\*/],
  ["0.21**\ndose,-0.52***\nNote: *** ** and * mark the 1% 5% and 10% levels.", /^Of 2 cells: 2 reproduced.$/],
  ["0.21**\ndose,-0.52***", /2 reproduced. The stars on 2 numbers were not compared/],
])("the stars of %j are held against our p values", (text, found) => {
  expect(against(FIT, `term,estimate\nage,${text}`, "", "t.csv").found).toMatch(found);
});

test("findings come with their sizes, the gravest first, and say when they are cut", () => {
  const { found, cells } = against(FIT, "term,estimate,p\nage,0.22,0.06\ndose,0.52,0.0008");
  expect(cells.map(({ difference }) => difference.kind)).toEqual(["last digit", "significance", "sign", "value"]);
  expect(found).toMatch(/change of sign\).*change of significance\).*\(50% apart\)\. Those are the gravest 3 of 4\.$/);
});

test("a tolerance is an assumption, on which only the cells that need it rest", () => {
  const audit = (tolerance) => against(FIT, "term,estimate\nage,0.22\ndose,-0.52", `tolerance: ${tolerance}`);
  expect(audit("0.01")).toMatchObject({
    verdict: "reproduced",
    claim: { assumes: "A difference of up to 0.01 does not count." },
  });
  expect(audit("5%").cells.map(({ assumed }) => assumed)).toEqual([true, undefined]);
  expect(audit("4%").verdict).toBe("partly");
  expect(() => audit("some")).toThrow('"some" is no tolerance');
});

test.each([
  ["<5", 5, "not-reproduced"],
  ["≤5", 5, "reproduced"],
  [">0", 0, "not-reproduced"],
  ["<0.001", "0.00", "not-checkable"],
  ["<0.001", "0.000", "reproduced"],
  ["<0.001", 0, "not-checkable"],
  ["0.000", "<2e-16", "reproduced"],
  ["-0.00", 0.002, "not-reproduced"],
])("a printed %s beside our %j is %s", (printed, x, verdict) => {
  expect(
    against(
      [
        { k: "a", x },
        { k: "b", x: 0.03 },
      ],
      `k\tx\na\t${printed}`,
    ).verdict,
  ).toBe(verdict);
});

test("a scale that the table states is used, and is named", () => {
  const { found } = against([{ term: "age", estimate: 0.405, share: 0.123 }], "Term,OR,Share (%)\nAge,1.499,12.3");
  expect(found).toBe(
    "Of 2 cells: 2 reproduced. Ours is scaled as the table states: exp, percent. Paired by their numbers: OR with estimate.",
  );
});

test("a function's misprint must fail as printed and hold as corrected", () => {
  const audit = (checks) =>
    auditOne("says: S.\nrule: R.\nrun: c.ts", {
      "claim:t": { verdict: "misprint", found: "F.", correction: "C.", checks },
    });
  expect(audit({ asPrinted: [true, false], corrected: true }).verdict).toBe("misprint");
  expect(() => audit(undefined)).toThrow("does not prove it");
  expect(() => audit({ asPrinted: true, corrected: true })).toThrow("passes every check as printed");
  expect(() => audit({ asPrinted: false, corrected: [true, false] })).toThrow("fails a check even as corrected");
});

test("a log that does not hold a table gives it no verdict by chance", () => {
  const log = "      a     b\nx     0 0.312\ny 0.629     0\n\n      c     d\nz     0     0\nw 17.25 0.004\n";
  const { verdict, found } = againstOutput(["t.log", log], ",(1),(2)\nAge,0.010,0.629\nSex,0.005,0.002", "", "t.csv");
  expect([verdict, found]).toEqual([
    "not-checkable",
    expect.stringContaining("We have no table with these labels or numbers"),
  ]);
});

test("a row that one column shows to be ours is a difference in another, where it is wholly wrong", () => {
  const model = (slope) =>
    `       Estimate     SE\nconst    37.285  1.878\nwt       ${slope}  0.559\nhp       -0.032  0.009\n\n`;
  const printed =
    ",(1),(2)\nPower,-0.032 (0.009),-0.032 (0.009)\nWeight,-5.344 (0.559),3.878 (0.711)\nConstant,37.285 (1.878),41.716 (1.878)";
  const { cells } = againstOutput(
    ["t.log", model("-5.344") + model("-3.878").replace("37.285", "41.716")],
    printed,
    "",
    "t.csv",
  );
  expect(cells.find((cell) => cell.printed === "3.878")).toMatchObject({
    recomputed: -3.878,
    difference: { kind: "sign" },
  });
});

test.each([
  [
    "an error that is another model's",
    ",(1),(2)\nAge,-0.083 (0.075),-0.064 (0.075)",
    ",,\nAge,-0.083 (0.072),-0.064 (0.075)",
  ],
  ["a second row with the first's number", "Term,b\nAge,0.523\nHeight,0.523", "term,b\nage,0.5234\nsex,1.3121"],
  ["a sign of ours that cannot be read", "Term,b\nAge,0.523", "term,b\nage,0.5234-"],
  ["a result in a macro", "Term,b,se\nAge,\\result,0.101", "term,b,se\nage,0.5234,0.1011"],
  [
    "swapped panels with letters",
    "Sex,b\nPanel A: Old,\nF,5.51\nPanel B: Young,\nF,8.19",
    "age,sex,b\nyoung,F,5.512\nold,F,8.191",
  ],
])("%s does not pass", (_name, printed, ours) => {
  expect(againstOutput(["o.csv", ours], printed, "", "t.csv").verdict).not.toBe("reproduced");
});

test("omit names a row by the digits that were typed", () => {
  const doses = [{ dose: 0.25, days: 5.5 }];
  const { found } = against(doses, "dose,days\n0.10,9.3\n0.25,5.5", "keys: [dose]\nomit: [0.10]", "t.csv");
  expect(found).toMatch("1 reproduced. Not examined: 0.10.");
});
