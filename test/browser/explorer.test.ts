import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { findBrowser } from "../../src/publish/pdf.ts";
import { recount, repository, writeFiles } from "../support/cli.ts";

let root;
let browser;

// A site of the explorer alone, opened from disk, where browsers are strictest about workers.
beforeAll(async () => {
  root = mkdtempSync(join(tmpdir(), "recount-test-"));
  writeFiles(root, {
    "pipeline/pipeline.yaml": "seed: 1",
    "content/index.md": "# Home",
    "site/site.yaml": "scripts: [explorer.ts]\nstyles: [explorer.css]",
  });
  for (const path of ["content/explorer.md", "site/explorer", "site/explorer.ts", "site/explorer.css"]) {
    cpSync(join(repository, path), join(root, path), { recursive: true });
  }
  symlinkSync(join(repository, "node_modules"), join(root, "node_modules"), "junction");
  const { status, stderr } = recount(["build"], { cwd: root });
  expect(status, stderr).toBe(0);
  browser = await chromium.launch({ executablePath: findBrowser() });
});

afterAll(async () => {
  await browser?.close();
  rmSync(root, { recursive: true, force: true });
});

async function open(query = "", options = {}) {
  const page = await browser.newPage(options);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(pathToFileURL(join(root, "site/dist/explorer.html")) + query);
  return page;
}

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
  await page.evaluate(axe.source);
  expect(await page.evaluate("axe.run().then(({ violations }) => violations)")).toEqual([]);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(375);
});

test("without JavaScript it names the commands and shows no dead form", async () => {
  const page = await open("", { javaScriptEnabled: false });
  expect(await page.locator("#explorer-fallback").textContent()).toMatch(/recount advise/);
  expect(await page.locator(".explorer:visible").count()).toBe(0);
});
