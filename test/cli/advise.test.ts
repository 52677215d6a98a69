import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import reference from "../fixtures/risk/thesis.json";
import { folder, recount } from "../support/cli.ts";

const advise = (options, spawn = {}) => recount(["advise", ...options.split(" ").filter(Boolean)], spawn);

test("the readable output gives the curve, both optima and the cost of 0.5", () => {
  const { stdout, stderr, status } = advise("--n 20");
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/^0\.5 +0\.2687 +1\.133$/m);
  expect(stdout).toContain("Least mean |bias| is 0.1639 at c = 0.269; c = 0.5 gives 0.2687, 64% more.");
  expect(stdout).toMatch(/Least mean RMSE is 1\.067 at c = 1\.04;/);
});

test.each([
  ["--n1 20 --n2 32 --to only0", "odds-ratio-two-arms-only0"],
  ["--n1 100 --n2 100 --risks 0.01:0.10 --c 0.1:2:0.1", "odds-ratio-two-arms-rare"],
  ["--max-rate1 4.1 --max-rate2 7.1 --method bayes", "bayes-poisson-ratio-uncut"],
  ["--n 10 --measure mr", "figure3"],
])("%s --json matches NumPy", (options, name) => {
  const { curve, best } = JSON.parse(advise(`${options} --json`).stdout);
  const { c, meanAbsBias, meanRmse } = reference.curves[name];
  expect(curve).toEqual(
    c.map((c, i) => ({ c, meanAbsBias: expect.closeTo(meanAbsBias[i], 9), meanRmse: expect.closeTo(meanRmse[i], 9) })),
  );
  expect(best.bias.meanAbsBias).toBeLessThan(Math.min(...meanAbsBias));
  expect(best.rmse.meanRmse).toBeLessThan(Math.min(...meanRmse));
});

test("CSV holds the curve alone, and an optimum at the edge is named on stderr", () => {
  const { stdout, stderr } = advise("--n1 10 --n2 10 --risks 0.01:0.02 --c 0.25,0.5:0.7:0.1 --csv");
  expect(stdout.split("\n").map((line) => line.split(",")[0])).toEqual(["c", "0.25", "0.5", "0.6", "0.7", ""]);
  expect(stderr).toMatch(/RMSE .* at c = 10, the edge of the search/);
});

test("the plot marks 0.5, and each optimum or else the lowest point", () => {
  const cwd = folder();
  expect(advise("--n 20 --c 0.1:0.8:0.1 --plot risk.svg", { cwd }).status).toBe(0);
  const svg = readFileSync(join(cwd, "risk.svg"), "utf8");
  for (const label of ["c = 0.5", "lowest at c = 0.269", "lowest at the edge, c = 0.8"])
    expect(svg).toContain(`>${label}<`);
});

test.each([
  ["", /No design is given/],
  ["--n 5 --n1 5 --n2 5", /More than one design/],
  ["--n1 5", /Give both --n1 and --n2/],
  ["--n 5 --measure rr", /rr does not go with --n\.\s+Give --n1 and --n2/],
  ["--n 5 --risks 0.1:0.2", /two arms only/],
  ["--n1 5 --n2 5 --risks 1:5", /proportions between 0 and 1/],
  ["--n 5 --method bayes --to only0", /only0 does not apply/],
  ["--n 5 --c 0", /bias infinite/],
  ["--n 5 --c 0,5", /Write decimals as 0.5/],
  ["--n 5 --c 2:1:0.1", /rising range/],
  ["--n 5 --c 0.1:2:1e-9", /at most 2000/],
  ["--n 2000000", /from 1 to 1000000/],
  ["--n 500 --method bayes", /limited to a sample of 100/],
  ["--n1 500 --n2 500 --method bayes", /Narrow the risks/],
  ["--n 5 --plot risk.png", /does not end in .svg/],
  ["--n 5 --plot missing/risk.svg", /folder missing does not exist/],
])("%j is refused with a reason", (options, message) => {
  const { status, stdout, stderr } = advise(options);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(message);
});
