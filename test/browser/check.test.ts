import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { cellsOf, logOf, modelsOf, tableOf } from "../check/study.ts";
import { accessibilityFaults, follow, useBrowser } from "../support/browser.ts";
import { folder, recount } from "../support/cli.ts";
import { PHONE } from "./trial.ts";

const LOG = "replication_package/analysis/output/regression_results_with_clustered_errors_by_district/fit.log";
const PAPER = "manuscript/second_revision/paper.md";
const openAddress = useBrowser();

function open(options) {
  const models = modelsOf(1);
  const cells = cellsOf(models);
  const cwd = folder({ [PAPER]: tableOf(cells.with(1, ["9.999", ...cells[1].slice(1)])), [LOG]: logOf(models) });
  recount(["check", PAPER, "--against", LOG, "--output", "check.html"], { cwd });
  return openAddress(pathToFileURL(join(cwd, "check.html")).href, options);
}

test.each([
  ["a laptop", { width: 1280, height: 800 }],
  ["a phone", PHONE],
])("on %s, a long path wraps, and leaves its line and the number's place in view", async (_, viewport) => {
  const page = await open({ viewport });
  expect(await page.title()).toBe("Check of paper.md");
  const row = page.locator("table.list tbody tr").first();
  const [where, source] = await Promise.all([2, 3].map((at) => row.locator("td").nth(at).boundingBox()));
  const main = await page.locator("main").boundingBox();
  expect(await row.locator("td").last().innerText()).toBe(`${LOG}:5`);
  expect(source.x + source.width).toBeLessThanOrEqual(main.x + main.width);
  expect(where.width).toBeGreaterThan(0.18 * main.width);
});

test.each(["light", "dark"])("a number leads to its line of output, in %s colours", async (colorScheme) => {
  const page = await open({ colorScheme });
  await follow(page, "9.999");
  const panel = page.locator("aside section:visible");
  expect(await panel.locator(".here").innerText()).toMatch(/^5wt/);
  expect(await panel.locator("mark").innerText()).toBe(Math.abs(modelsOf(1)[0][1].estimate).toFixed(5));
  expect(await accessibilityFaults(page)).toEqual([]);
});
