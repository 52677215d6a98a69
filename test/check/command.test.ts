import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mapPages } from "../../src/formats/pdf/pages.ts";
import { folder, recount } from "../support/cli.ts";
import { grid, pdfOf } from "../support/pdf.ts";
import { cellsOf, logOf, modelsOf, TERMS, tableOf } from "./study.ts";

const models = modelsOf(1);
const cells = cellsOf(models);
const stale = cells.with(1, ["9.999", ...cells[1].slice(1)]);
const rowsOf = (printed) => [
  ["", "Crude", "Adjusted"],
  ...printed.map(([a, b, c, d], at) => [Object.values(TERMS)[at], `${a} (${b})`, `${c} (${d})`]),
];
const pdf = pdfOf([[["Table 1: Two models of 2019.", 100, 100], ...grid(rowsOf(stale), 100, 130)]]);
const files = {
  "paper.pdf": pdf,
  "paper.md": tableOf(cells),
  "out/fit.log": logOf(models),
  "out/plot.png": "",
  "empty.md": "",
};
const check = (line, cwd = folder(files)) => recount(["check", ...line.split(" ")], { cwd });

test("the summary has the wrong number first, and says that nothing was rerun", () => {
  const { stdout, status } = check("paper.pdf --against out");
  expect(stdout).toMatch(
    /^Not reproduced:\n +9.999 +ours is -?[\d.]+ +out\/fit.log:5 +page 1: Table 1, Body weight, Crude\n/,
  );
  expect(stdout).toContain("20 numbers: 1 not reproduced, 0 not found, 0 plausible, 19 reproduced.");
  expect(stdout).toMatch(/Nothing was rerun.\nNot searched, as it is no table or log: out\/plot.png/);
  expect(status).toBe(1);
  expect(check("paper.md --against out").status).toBe(0);
});

test("--json has an entry for each number, in reading order, and the same each time", () => {
  const { stdout } = check("paper.pdf --against out --json");
  const entries = JSON.parse(stdout);
  expect(entries.map(({ value }) => value)).toEqual([1, 2019, ...stale.flat().map(Number)]);
  expect(entries[1]).toMatchObject({ text: "2019", page: 1, skipped: "a year or date" });
  expect(entries[6]).toMatchObject({
    verdict: "not-reproduced",
    ours: Number(models[0][1].estimate.toFixed(5)),
    source: { file: "out/fit.log", line: 5 },
  });
  expect(check("paper.pdf --against out --json").stdout).toBe(stdout);
});

test("the marked copy colours each number, and has a note on it", async () => {
  const cwd = folder(files);
  check("paper.pdf --against out --output marked.pdf", cwd);
  const marked = readFileSync(join(cwd, "marked.pdf"));
  expect(String(marked).match(/\/Subtype ?\/Highlight/g)).toHaveLength(20);
  expect(String(marked)).toMatch(/\/Contents ?\(Ours is -?[\d.]+, at out\/fit.log:5 /);
  expect(await mapPages(marked, ({ text }) => text)).toEqual(await mapPages(pdf, ({ text }) => text));
});

test("on the page, users' text stays text", () => {
  const cwd = folder({
    ...files,
    "out/fit.log": logOf(models).replaceAll("Model", "<script>"),
    "paper.md": tableOf(cells).replace("Dose", "a &lt;img b"),
  });
  check("paper.md --against out --output check.html", cwd);
  const page = readFileSync(join(cwd, "check.html"), "utf8");
  expect(page).toContain("&lt;script&gt;");
  expect(page).not.toMatch(/<script|<img/);
});

test.each([
  ["paper.pdf", /nothing to check against.*\n.*--against/],
  ["--against out", /No paper is named/],
  ["gone.pdf --against out", /gone.pdf: The paper does not exist/],
  ["out/plot.png --against out", /cannot be read from a file of this kind/],
  ["empty.md --against out", /empty.md: No number was found/],
  ["paper.pdf --against gone", /gone does not exist/],
  ["paper.pdf --against out/plot.png", /no output to search/],
  ["paper.pdf --against out --output paper.pdf", /is the paper, so it was not replaced/],
  ["paper.pdf --against out --output notes.txt", /neither .pdf nor .html/],
  ["paper.md --against out --output marked.pdf", /Only a paper that is a PDF/],
])("%s is refused", (line, cause) => {
  const { stderr, status } = check(line);
  expect(stderr).toMatch(cause);
  expect(status).toBe(1);
});
