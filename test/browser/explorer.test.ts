// The explorer as `npm run build` left it, opened from disk, where browsers are strictest about workers.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { accessibilityFaults, useBrowser } from "../support/browser.ts";
import { repository } from "../support/cli.ts";

const openAddress = useBrowser();
const explorer = pathToFileURL(join(repository, "site/dist/explorer.html"));
const open = (query = "", options = {}) => openAddress(explorer + query, options);
const status = (page, id) => page.locator(`#${id}:is([data-state=done], [data-state=failed]) .status`).textContent();
const row = (page, name) => page.locator("tr", { hasText: name }).locator("td").allTextContents();

test("it opens on the thesis's first figure", async () => {
  const page = await open();
  expect(await status(page, "advice")).toMatch(/bias is least at c = 0\.269; at 0\.5 it is 64% larger.*c = 1\.04/);
  expect(await page.locator("#advice svg").count()).toBe(2);
});

test("a typed table gives every estimate, and the address brings it back", async () => {
  const page = await open();
  for (const [name, value] of Object.entries({ a: 15, b: 85, c: 5, d: 95 })) {
    await page.locator(`[name=${name}]`).fill(String(value));
  }
  await page.locator("[name=measure]").selectOption("rr");
  await Promise.all([status(page, "comparison"), status(page, "advice")]);
  await page.reload();
  expect(await status(page, "advice")).toMatch(/c = 0\.(39|40)\d; at 0\.5 it is 14% larger/);
  expect(await status(page, "comparison")).toMatch(/3\.15, with 95% limits 1\.14 and 8\.69/);
  expect(await row(page, "Exact")).toEqual(["3.33", "1.09", "12.2", "0.0317"]);
  expect(await row(page, "Mid-p")).toEqual(["3.27", "1.20", "10.6", "0.0199"]);
});

test("a new design stops a long computation", async () => {
  const page = await open("?method=bayes&measure=mr&n=60");
  await status(page, "comparison");
  expect(await page.locator("#advice").getAttribute("data-state")).toBe("busy");
  const stopped = Promise.any(page.workers().map((worker) => new Promise((resolve) => worker.on("close", resolve))));
  await page.getByLabel("Sample size").fill("10");
  await stopped;
  expect(await status(page, "advice")).toMatch(/c = 0\.3[45]\d; at 0\.5 it is 230% larger/);
});

test.each([
  ["?a=0&c=0", "comparison", /uninformative: no events/],
  ["?a=-1&ratio=nonsense", "comparison", /^Events, group 1: /],
  ["?n=<b>", "advice", /^Sample size: /],
  ["?n=5000&method=bayes", "advice", /limited to/],
])("%s gives a reason and no numbers", async (query, id, message) => {
  const page = await open(query);
  expect(await status(page, id)).toMatch(message);
  expect(await page.locator(`#${id} table`).count()).toBe(0);
});

test.each(["light", "dark"])("it is accessible and fits a phone, in %s", async (colorScheme) => {
  const page = await open("?measure=rr&high=0.1&a=0", { colorScheme, viewport: { width: 375, height: 700 } });
  await Promise.all([status(page, "comparison"), status(page, "advice")]);
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(375);
});

test("without JavaScript it names the commands and shows no dead form", async () => {
  const page = await open("", { javaScriptEnabled: false });
  expect(await page.locator("#explorer-fallback").textContent()).toMatch(/recount advise/);
  expect(await page.locator(".explorer:visible").count()).toBe(0);
});
