import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toEntry } from "../../src/audit/paper/describe.ts";
import { checkSummary } from "../../src/cli/check/summary.ts";
import { readPaper } from "../../src/formats/paper/paper.ts";
import { checkAgainst } from "../../src/project/check/against.ts";
import { folder } from "../support/cli.ts";
import { cellsOf, logOf, modelsOf, stream, TERMS, tableOf } from "./study.ts";

async function checkOf(paper, outputs) {
  const root = folder({ "paper.md": paper, ...outputs });
  return checkAgainst([await readPaper(root, "paper.md")], ["."], root);
}
const check = async (paper, outputs) =>
  (await checkOf(paper, outputs)).numbers.filter(({ verdict }) => verdict).map(toEntry);
const verdicts = (entries) => entries.map(({ verdict }) => verdict);
const seeds = fc.integer({ min: 1, max: 1e6 });
const OPTIONS = { seed: 1, numRuns: 25 };

const models = modelsOf(1);
const cells = cellsOf(models);
const log = { "fit.log": logOf(models) };

describe("tables", () => {
  test("any one cell that is altered is the one finding, and has its source", async () => {
    const alterations = [(value) => value + 0.002, (value) => -value, (value) => 1.2 * value + 0.01];
    const property = fc.asyncProperty(seeds, fc.nat(19), fc.constantFrom(...alterations), async (seed, at, alter) => {
      const fitted = modelsOf(seed);
      const printed = cellsOf(fitted);
      const right = Number(printed[at >> 2][at % 4]);
      printed[at >> 2][at % 4] = alter(right).toFixed(3);
      const entries = await check(tableOf(printed), { "fit.log": logOf(fitted) });
      expect(verdicts(entries)).toEqual(entries.map((_, index) => (index === at ? "not-reproduced" : "reproduced")));
      expect(Math.abs(entries[at].ours - right)).toBeLessThan(0.00051);
    });
    await fc.assert(property, OPTIONS);
  });

  test("any two cells that change places are the two findings", async () => {
    const property = fc.asyncProperty(
      seeds,
      fc.uniqueArray(fc.nat(19), { minLength: 2, maxLength: 2 }),
      async (seed, [a, b]) => {
        const printed = cellsOf(modelsOf(seed)).flat();
        fc.pre(printed[a] !== printed[b]);
        const swapped = printed.with(a, printed[b]).with(b, printed[a]);
        const rows = [0, 4, 8, 12, 16].map((at) => swapped.slice(at, at + 4));
        const entries = await check(tableOf(rows), { "fit.log": logOf(modelsOf(seed)) });
        expect(verdicts(entries)).toEqual(
          entries.map((_, at) => (at === a || at === b ? "not-reproduced" : "reproduced")),
        );
      },
    );
    await fc.assert(property, OPTIONS);
  });

  test("a table whose own output is missing takes nothing from that of a similar table", async () => {
    const similar = cells.map(([, b], row) => [cellsOf(modelsOf(5))[row][0], b, ...cellsOf(modelsOf(6))[row].slice(2)]);
    const entries = await check(`${tableOf(cells)}\n${tableOf(similar).replace("Table 1", "Table 2")}`, log);
    expect(verdicts(entries.slice(0, 20))).toEqual(Array(20).fill("reproduced"));
    expect(verdicts(entries.slice(20)).filter((verdict) => verdict.endsWith("reproduced"))).toEqual([]);
  });

  describe("a table that differs throughout from an output", () => {
    const other = cells.map((row, at) => row.map((cell) => (at < 2 ? cell : (Number(cell) + 0.003).toFixed(3))));
    const traced = async (outputs) => verdicts(await check(tableOf(other), outputs));
    const typeset = (caption) => ({
      "out.md": tableOf(cells).replace("Two models", caption).replace("Table 1", "Table"),
    });

    test.each([
      ["a log", log],
      ["a log with its labels", { "fit.md": tableOf(cells).replace("Table 1: Two models.", "") }],
      ["a file that is named for another table", { "table7.md": tableOf(cells) }],
      ["a table with another caption", typeset("Pilot results")],
    ])("takes neither a pass nor an alarm from %s", async (_, outputs) => {
      expect(await traced(outputs)).toEqual([...Array(8).fill("plausible"), ...Array(12).fill("not-found")]);
    });

    test.each([
      ["its file", { "table1.log": log["fit.log"] }],
      ["its caption", typeset("Two models")],
    ])("is stale if %s names the table", async (_, outputs) => {
      expect(await traced(outputs)).toEqual([...Array(8).fill("reproduced"), ...Array(12).fill("not-reproduced")]);
    });
  });

  test("a column that differs throughout may be from a model whose output is missing", async () => {
    const other = cells.map((row) => row.with(2, (Number(row[2]) + 0.004).toFixed(3)));
    const check = await checkOf(tableOf(other), log);
    expect(verdicts(check.numbers.filter(({ paper }) => paper.cell))).toEqual(
      cells.flatMap(() => ["reproduced", "reproduced", "not-found", "plausible"]),
    );
    expect(checkSummary(check, false)).toContain("No output fits part of Table 1.");
  });

  describe("two whole rows that have changed places", () => {
    const exchanged = tableOf(cells.with(1, cells[4]).with(4, cells[1]));
    const coded = { "fit.log": logOf(models.map((rows) => rows.map((row, at) => ({ ...row, term: `x${at}` })))) };
    const inRows = (verdict) => cells.flatMap((row, at) => row.map(() => (at % 3 === 1 ? verdict : "reproduced")));

    test("are findings if a label, however shortened, tells as their order does", async () => {
      expect(verdicts(await check(exchanged, log))).toEqual(inRows("not-reproduced"));
    });

    test("are in doubt if only their order tells", async () => {
      expect(checkSummary(await checkOf(exchanged, coded), false)).toMatch(/in doubt:\n.*may belong to another row/);
      expect(verdicts(await check(exchanged, coded))).toEqual(inRows("plausible"));
    });

    test("are findings if another table tells what the labels mean", async () => {
      const rows = models[1].map(({ estimate, error }, at) => [
        Object.values(TERMS)[at],
        estimate.toFixed(3),
        error.toFixed(3),
      ]);
      const second = `Table 2: Another.\n\n| | B | SE |\n|-|-|-|\n${rows.map((row) => `|${row.join("|")}|`).join("\n")}\n`;
      expect(verdicts(await check(`${exchanged}\n${second}`, coded))).toEqual([
        ...inRows("not-reproduced"),
        ...Array(10).fill("reproduced"),
      ]);
    });

    test("are not suspected in a table that goes through the output in even steps", async () => {
      const lines = tableOf(cells).split("\n");
      const backwards = [...lines.slice(0, 4), ...lines.slice(4, 9).reverse()].join("\n");
      expect(verdicts(await check(backwards, coded))).toEqual(inRows("reproduced"));
    });

    test("are right if their labels have moved with them", async () => {
      const lines = tableOf(cells).split("\n");
      const reordered = lines.with(5, lines[8]).with(8, lines[5]).join("\n");
      expect(verdicts(await check(reordered, log))).toEqual(inRows("reproduced"));
    });
  });

  test.each([
    ["Sum Sq", "not-reproduced", 2426.434],
    ["Total", "plausible", 1213.217],
  ])("mean squares under SS, beside our column %s, are %s", async (heading, verdict, ours) => {
    const anova = `term,${heading},Mean Sq,F value\ndose,2426.434,1213.217,92.000\nsupp,410.700,205.350,15.572\nboth,108.319,54.159,4.107\n`;
    const paper =
      "| | SS | F |\n|-|-|-|\n| Dose | 1213.22 | 92.00 |\n| Supplement | 205.35 | 15.57 |\n| Both | 54.16 | 4.11 |\n";
    const entries = await check(paper, { "anova.csv": anova });
    expect(verdicts(entries)).toEqual([0, 1, 2].flatMap(() => [verdict, "reproduced"]));
    expect(entries[0].ours).toBe(ours);
  });

  test("swaps are found even if they leave no cell of a column in its place", async () => {
    const swapped = cells.slice(0, 4).map((row, at) => row.with(1, cells[(at + 2) % 4][1]));
    const entries = await check(tableOf(swapped), log);
    expect(verdicts(entries)).toEqual(swapped.flat().map((_, at) => (at % 4 === 1 ? "not-reproduced" : "reproduced")));
  });

  test("a summary is not reproduced by a datum that happens to equal it", async () => {
    const random = stream(3);
    const data = Array.from({ length: 3000 }, (_, at) => `lake${at},${(900 * random()).toFixed(3)}`);
    const datum = (at) => data[at].split(",")[1];
    const paper = `| | Mean | SD |\n|-|-|-|\n| North | ${datum(70)} | ${datum(2100)} |\n| South | ${datum(1400)} | ${datum(800)} |\n`;
    expect(verdicts(await check(paper, { "raw.csv": `id,depth\n${data.join("\n")}\n` }))).toEqual(
      Array(4).fill("plausible"),
    );
  });

  test("zeros and ones are not reproduced by a column of them that has nothing to do with the table", async () => {
    const flags = [0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0];
    const paper = `| Site | Closed |\n|-|-|\n${flags.map((flag, at) => `| Site ${"ABCDEFGHIJKLMN"[at]} | ${flag} |`).join("\n")}\n`;
    const data = `term,flag\n${flags.map((flag, at) => `x${at},${flag}`).join("\n")}\n`;
    expect(verdicts(await check(paper, { "flags.csv": data }))).toEqual(flags.map(() => "plausible"));
  });

  test("stars are compared with our p values, by the table's legend", async () => {
    const rows = models[0].map(({ term, estimate, error }, at) => [
      term,
      estimate,
      error,
      [0.0001, 0.03, 0.004, 0.02, 0.007][at],
    ]);
    const printed = rows.map(
      ([term, b, se], at) => `| ${term} | ${b.toFixed(3)}${"\\*".repeat([2, 2, 2, 1, 2][at])} (${se.toFixed(3)}) |`,
    );
    const paper = `Table 1: Model.\n\n| | Estimate |\n|-|-|\n${printed.join("\n")}\n\nNote: \\* p < 0.05, \\*\\* p < 0.01.\n`;
    const entries = await check(paper, { "fit.csv": `term,estimate,std.error,p.value\n${rows.join("\n")}\n` });
    expect(entries.filter(({ verdict }) => verdict !== "reproduced")).toMatchObject([
      { verdict: "not-reproduced", context: "Table 1, wt, Estimate", stars: { printed: 2, ours: 1 } },
    ]);
    const stricter = paper.replace("0.05", "0.001").replace("p < 0.01", "p < 0.0005");
    const doubted = await check(stricter, { "fit.csv": `term,estimate,std.error,p.value\n${rows.join("\n")}\n` });
    expect(verdicts(doubted.filter(({ stars }) => stars))).toEqual(Array(4).fill("plausible"));
  });

  test("R's two-way tables are read apart, though no line parts them", async () => {
    const counts =
      "    night\nkids   0   1\n   0 149 195\n   1 169 171\n   night\npt    0   1\n  0 234 282\n  1  84  87\n";
    const entries = await check("| | Days | Nights |\n|-|-|-|\n| Full | 234 | 282 |\n| Part | 84 | 87 |\n", {
      "a.log": counts,
    });
    expect(entries.map(({ source }) => source.label)).toEqual(["0, night 0", "0, 1", "1, night 0", "1"]);
  });

  test("another study's output reproduces nothing, and raises no alarm", async () => {
    const property = fc.asyncProperty(seeds, async (seed) => {
      const entries = await check(tableOf(cellsOf(modelsOf(seed))), { "fit.log": logOf(modelsOf(seed + 77_777)) });
      expect(verdicts(entries).filter((verdict) => verdict.endsWith("reproduced"))).toEqual([]);
    });
    await fc.assert(property, OPTIONS);
  });

  test("two cells that changed places are both findings, though the output has both values", async () => {
    const swapped = cells.map((row, at) => [cells[[0, 3, 2, 1, 4][at]][0], ...row.slice(1)]);
    const wrong = (await check(tableOf(swapped), log)).filter(({ verdict }) => verdict !== "reproduced");
    expect(wrong.map(({ verdict, source }) => [verdict, source.label, source.line])).toEqual([
      ["not-reproduced", "wt, Estimate", 5],
      ["not-reproduced", "yrs, Estimate", 7],
    ]);
  });

  test("a column that no output has is not found, and no alarm", async () => {
    const entries = await check(tableOf(cells.map((row, at) => [...row.slice(0, 3), `${17.123 + 3 * at}`])), log);
    expect(verdicts(entries)).toEqual(cells.flatMap(() => ["reproduced", "reproduced", "reproduced", "not-found"]));
  });

  test("a row is found in a long file that is read in pieces, with its line", async () => {
    const random = stream(5);
    const rows = Array.from({ length: 20_000 }, (_, at) => [
      `gene${at}`,
      ...[0, 1, 2].map(() => (50 * random()).toFixed(6)),
    ]);
    const [, ...figures] = rows[17_000];
    const paper = `The largest change was ${Number(figures[0]).toFixed(3)} (${Number(figures[1]).toFixed(3)}, ${Number(figures[2]).toFixed(3)}).`;
    const entries = await check(paper, { "all.csv": `gene,a,b,c\n${rows.join("\n")}\n` });
    expect(entries.map(({ verdict, source }) => [verdict, source.line, source.label])).toEqual(
      ["a", "b", "c"].map((heading) => ["reproduced", 17_002, `gene17000, ${heading}`]),
    );
  });
});

describe("a long output", () => {
  const rows = Array.from(
    { length: 60_000 },
    (_, at) => `g${at},${(1 + 0.0137 * at).toFixed(4)},${(0.0291 * at).toFixed(4)}`,
  );
  const paper = "The change was 42.1000 (87.3000).";

  test("may have a heading of two lines", async () => {
    const [entry] = await check(paper, { "all.csv": `gene,"first\nvalue",b\n${rows.join("\n")}\n` });
    expect(entry).toMatchObject({ verdict: "reproduced", source: { line: 3003, label: "g3000, first value" } });
  });

  test("is searched as far as a fault in it, and the summary says how far", async () => {
    const check = await checkOf(paper, { "all.csv": `gene,a,b\n${rows.join("\n")}\n"open,1,2\n` });
    expect(checkSummary(check, false)).toMatch(/Searched 1 output.*as a quoted cell.*all.csv after\sline\s\d+/s);
  });
});

describe("text", () => {
  const [, , estimate, error] = cells[1];
  const inText = async (sentence, outputs = log) =>
    (await check(`${tableOf(cells)}\n${sentence}\n`, outputs)).slice(20);

  test("a table tells which row of the output a sentence's words mean", async () => {
    const stale = (Number(estimate) + 0.004).toFixed(3);
    const entries = await inText(`Adjusted, the coefficient of body weight was ${stale} (SE ${error}).`);
    expect(verdicts(entries)).toEqual(["not-reproduced", "reproduced"]);
    expect(entries[0].source).toMatchObject({ file: "fit.log", line: 23, label: "wt, Estimate" });
  });

  test("a short number that merely occurs somewhere is plausible", async () => {
    expect(verdicts(await inText(`The room was ${Number(error).toFixed(1)} metres high.`))).toEqual(["plausible"]);
  });

  test("a standard error does not confirm a standard deviation", async () => {
    expect(verdicts(await inText(`Body weight gave ${estimate} (SD ${error}).`))).toEqual(["reproduced", "plausible"]);
  });

  test("a rough number is never a finding", async () => {
    const rough = (Number(estimate) + 0.004).toFixed(3);
    expect(verdicts(await inText(`The coefficient of body weight was about ${rough} (SE ${error}).`))).not.toContain(
      "not-reproduced",
    );
  });

  test.each([
    ["The share was 41.27% (38.51% to 44.03%).", "0.412684,0.385112,0.440297", "as a percentage"],
    ["The odds ratio was 1.511 (1.470 to 1.553).", "0.412684,0.385112,0.440297", "as an exponential"],
    ["Scores fell by 41.27 (38.51 to 44.03).", "-41.2684,-38.5112,-44.0297", "without its sign"],
    [
      "Table 1: Sales, in thousands.\n\n| | A | B | C |\n|-|-|-|-|\n| All | 412.7 | 385.1 | 440.3 |",
      "412684,385112,440297",
      "in thousands",
    ],
  ])("%s", async (paper, row, conversion) => {
    const entries = await check(paper, { "out.csv": `est,low,high\n${row}\n` });
    expect(entries.map((entry) => [entry.verdict, entry.conversion])).toEqual(
      Array(3).fill(["reproduced", conversion]),
    );
  });

  test("a conversion that the words do not allow is not tried", async () => {
    const entries = await check("The mean was 1.511 (1.470 to 1.553).", {
      "out.csv": "est,low,high\n0.412684,0.385112,0.440297\n",
    });
    expect(verdicts(entries)).toEqual(Array(3).fill("not-found"));
  });

  test("an output with fewer digits neither confirms nor refutes", async () => {
    const entries = await check("The mean was 41.2684 (SD 3.8511, p < 0.001).", {
      "out.csv": "mean,sd,p\n41.2684,3.85,0.00\n",
    });
    expect(verdicts(entries)).toEqual(["reproduced", "plausible", "plausible"]);
  });
});

describe("values that mislead", () => {
  const hazards = `        exp(coef) exp(-coef) lower upper
age       1.2467   0.8021  1.0988  1.4147
sex       1.0522   0.9504  0.8740  1.2666
obstruct  1.3762   0.7267  1.0968  1.7266
nodes     2.6829   0.3727  2.2158  3.2483
adhere    1.3101   0.7633  1.0265  1.6721
`;
  const table = `Table 1: Death.

| | HR (95% CI) |
|-|-|
| Age | 1.25 (1.10–1.41) |
| Sex | 1.05 (0.87–1.27) |
| Obstruction | 1.38 (1.10–1.73) |
| Nodes | 2.68 (2.22–3.25) |
| Adherence | 1.31 (1.03–1.67) |
`;

  test("a cell from another column of its row is not reproduced by it", async () => {
    const entries = await check(table.replace("1.38", "0.73"), { "cox.log": hazards });
    expect(entries.filter(({ verdict }) => verdict !== "reproduced").map(({ text }) => text)).toEqual(["0.73"]);
  });

  test.each([
    ["Adherence", "reproduced"],
    ["Obstruction", "plausible"],
  ])("a sentence on %s with the numbers of adherence is %s", async (subject, verdict) => {
    const entries = await check(`${table}\n${subject} raised the risk (HR 1.31, 95% CI 1.03–1.67).`, {
      "cox.log": hazards,
    });
    expect(verdicts(entries.slice(-3))).toEqual(Array(3).fill(verdict));
  });

  const fit = `Coefficients:
            Estimate Std. Error t value Pr(>|t|)
(Intercept)  61.3817     3.2465  18.907  < 2e-16 ***
dose         -4.7236     0.8119  -5.818  1.2e-08 ***
age           0.3154     0.0372   8.478  < 2e-16 ***
smoker        1.8643     0.9712   1.920  0.05561 .
weight        0.2871     0.0934   3.074  0.00226 **
`;

  test.each([
    ["Smoking mattered (b = 1.864, p < 0.05).", ["reproduced", "not-found"]],
    ["Weight mattered (b = 0.287, SE = 0.093, p < 0.01).", ["reproduced", "reproduced", "reproduced"]],
    ["The coefficient for age was 0.287 (SE 0.093).", ["plausible", "plausible"]],
    ["Heavier people scored higher, adjusted for age (b = 0.287, SE 0.093).", ["reproduced", "reproduced"]],
    ["Age came first. Then size gave 0.2871 (SE 0.0934).", ["reproduced", "reproduced"]],
  ])("another row of a model confirms nothing: %s", async (sentence, expected) => {
    expect(verdicts(await check(sentence, { "fit.log": fit }))).toEqual(expected);
  });

  test("a bound in a table's column of p values is held to its own row", async () => {
    const rows = ["Intercept|61.38|3.25|<0.001", "Dose|-4.72|0.81|<0.001", "Age|0.32|0.04|<0.001"];
    const paper = ["Term|Estimate|SE|p", "-|-|-|-", ...rows, "Smoker|1.86|0.97|<0.05", "Weight|0.29|0.09|0.002"];
    const entries = await check(paper.map((row) => `|${row}|\n`).join(""), { "fit.log": fit });
    const others = entries.filter(({ verdict }) => verdict !== "reproduced");
    expect(others).toMatchObject([{ text: "<0.05", verdict: "not-reproduced" }]);
  });

  test("a row of means and deviations is right, though only its output is turned", async () => {
    const paper = `| | Placebo | Low | High |
|-|-|-|-|
| Age, mean ± SD | 59.5 ± 12.0 | 60.1 ± 11.6 | 59.7 ± 12.3 |
| Male, n (%) | 166 (52.7) | 177 (57.1) | 141 (46.4) |
| Smoker, n (%) | 63 (20.0) | 66 (21.3) | 54 (17.8) |
| Urban, n (%) | 87 (27.6) | 89 (28.7) | 79 (26.0) |
`;
    const counts = (name, ...rows) => rows.map((row) => `${name}\n\n      A     B     C\n  1 ${row}\n\n`).join("");
    const ages = "  rx age.mean   age.sd\n1  A 59.45397 11.97344\n2  B 60.11290 11.64511\n3  C 59.70066 12.25523\n\n";
    const entries = await check(paper, {
      "a.log":
        ages +
        counts("sex", "  166   177   141", "52.70 57.10 46.38") +
        counts("smk", "   63    66    54", "20.00 21.29 17.76") +
        counts("urb", "   87    89    79", "27.62 28.71 25.99"),
    });
    expect(verdicts(entries.slice(0, 6))).toEqual(Array(6).fill("reproduced"));
  });

  test("rows whose values are nearly the same are told apart by their labels", async () => {
    const rows = {
      Walnut: [0.9512, 0.999, 0.9961],
      Almond: [0.9733, 0.9976, 0.9952],
      Pistachio: [0.9867, 0.9982, 0.9981],
      Pecan: [0.9841, 0.9985, 0.9973],
      Macadamia: [0.9921, 0.9993, 0.9979],
      Hazelnut: [0.9858, 0.9983, 0.9984],
    };
    const order = ["Walnut", "Almond", "Hazelnut", "Pecan", "Pistachio", "Macadamia"];
    const printed = order.map(
      (nut) => `| ${nut} | ${rows[nut].map((ratio, at) => ratio.toFixed(at ? 3 : 2)).join(" | ")} |`,
    );
    const entries = await check(`| | Heart | Cancer | Other |\n|-|-|-|-|\n${printed.join("\n")}\n`, {
      "nuts.csv": `nut,a,b,c\n${Object.entries(rows).join("\n")}\n`,
    });
    expect(verdicts(entries)).not.toContain("not-reproduced");
    expect(entries.map(({ source }) => source.label.split(",")[0])).toEqual(order.flatMap((nut) => [nut, nut, nut]));
  });

  test.each([
    ["< .01", "not-reproduced"],
    ["= .23", "not-found"],
    ["= .93", "not-found"],
    ["= .46", "reproduced"],
  ])("beside its statistic, whose p is 0.464, p %s is %s", async (printed, verdict) => {
    const fit =
      "        coef  std err        z   P>|z|\nage   -0.0104    0.002   -5.757   0.000\neduc  -0.0219    0.003   -0.732   0.464\n";
    const entries = await check(`Education mattered (b = -0.022, z = -0.73, p ${printed}).`, { "fit.log": fit });
    expect(entries[2].verdict).toBe(verdict);
  });

  test("a result in the middle of a line is found, though the lines look like a table", async () => {
    const entries = await check("The slope is 1.235 (SE 0.123).", {
      "a.log": "slope 1.23456 se 0.12345\nintercept 7.65432 se 0.54321\n",
    });
    expect(verdicts(entries)).toEqual(["reproduced", "reproduced"]);
  });

  test("a length of time of four digits is not skipped", async () => {
    expect(verdicts(await check("Half of them lived 2125 days.", log))).toEqual(["not-found"]);
  });
});

describe("circular evidence", () => {
  const paper =
    "We found that the mean height of the trees in our sample was 41.268 (SD 3.851) at the end of the study.";

  test("the paper is not its own source, in this format or another", async () => {
    const { numbers, leftOut } = await checkOf(paper, { "draft.html": `<p>${paper}</p>`, ...log });
    expect(verdicts(numbers)).toEqual(["not-found", "not-found"]);
    expect(leftOut.map(({ file }) => file).sort()).toEqual(["draft.html", "paper.md"]);
  });

  test("nor is its text in two columns, with numbered lines", async () => {
    const lines = [
      "The trees that grew beside the river",
      "were much taller than those which",
      "stood upon the hills: their mean was 41.268",
      "metres, and their deviation was 3.851",
      "when the last survey ended, although",
      "many had been felled during the winter.",
    ];
    const text = [0, 1, 2].map((at) => `${lines[at].padEnd(50)}${lines[at + 3].padEnd(50)}${at + 1}\n`).join("");
    const { leftOut } = await checkOf(lines.join(" "), { "copy.txt": text, ...log });
    expect(leftOut).toContainEqual({ file: "copy.txt", reason: "it is the paper itself" });
  });

  test("nor is what an earlier check wrote", async () => {
    const earlier = await checkOf(tableOf(cells), log);
    const { searched } = await checkOf(tableOf(cells), {
      "check.json": JSON.stringify(earlier.numbers.map(toEntry)),
      "summary.txt": checkSummary(earlier, false),
      ...log,
    });
    expect(searched.map(({ file }) => file)).toEqual(["fit.log"]);
  });

  test("a share that is typed, and printed as a percentage, is an echo", async () => {
    const outputs = { "run.R": 'cat("uptake", round(100 * 0.41873, 1))\n', "run.log": "uptake 41.9\n" };
    expect(await check("The uptake was 41.9%.", outputs)).toMatchObject([{ verdict: "not-found", typed: { line: 1 } }]);
  });

  test.each([
    ["run.R", "b <- 0.412; se <- 0.137\nlow <- b - 1.96 * se\ncat(round(exp(low), 4))", "not-found"],
    ["run.py", 'b = 0.412\nse = 0.137\nprint(f"{np.exp(b - 1.96 * se):.4f}")', "not-found"],
    ["run.do", "local b = 0.412\nscalar se = 0.137\ndisplay exp(`b' - 1.96*se)", "not-found"],
    ["run.R", "b <- 0.412; se <- 0.137\nb <- coef(fit)[2]\ncat(exp(b - 1.96 * se))", "reproduced"],
  ])("what %s works out in %j is %s", async (file, code, verdict) => {
    const [entry] = await check("The lower limit was 1.1543.", { [file]: code, "run.log": "lower limit 1.1543\n" });
    expect([entry.verdict, entry.typed?.line]).toEqual([verdict, verdict === "not-found" ? 3 : undefined]);
  });

  test("a short number is not said to be typed where a script has it for something else", async () => {
    const outputs = { "run.R": 'cat("cutoff", 0.37)\n', "run.log": "cutoff 0.37\n" };
    const [entry] = await check("The correlation was 0.37.", outputs);
    expect([entry.verdict, entry.typed]).toEqual(["not-found", undefined]);
  });

  test("a command that a log repeats is no source", async () => {
    expect(
      verdicts(await check(paper, { "run.log": '. display "mean 41.268 sd 3.851"\n> x <- c(41.268, 3.851)\n' })),
    ).toEqual(["not-found", "not-found"]);
  });

  test("a number that a script only echoes is shown where it was typed", async () => {
    const entries = await check(paper, {
      "run.R": '# 3.851\ncat("mean", 41.2684, "sd", sd(x))\n',
      "run.log": "mean 41.268 sd 3.85104\n",
    });
    expect(entries[0]).toMatchObject({ verdict: "not-found", typed: { file: "run.R", line: 2 } });
    expect(entries[1]).toMatchObject({ verdict: "reproduced" });
  });
});

test("the error rate counts the copies that would pass", async () => {
  const ties = models.map((rows) =>
    rows.map((row) => ({
      ...row,
      estimate: Number(row.estimate.toFixed(3)) + 0.0005,
      error: Number(row.error.toFixed(3)) + 0.0005,
    })),
  );
  const [sharp, tied] = await Promise.all(
    [models, ties].map((fitted) => checkOf(tableOf(cellsOf(fitted)), { "fit.log": logOf(fitted) })),
  );
  // Five alterations of each of 20 cells make at most 100, so the rest are swaps.
  expect(sharp.errorRate.tried).toBeGreaterThan(100);
  expect(sharp.errorRate.passed).toBe(0);
  expect(tied.errorRate.passed).toBeGreaterThan(0);
});
