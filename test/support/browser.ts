import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { which } from "zx/core";

const BROWSERS = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

export function findBrowser() {
  const found = [process.env.CHROME_PATH ?? BROWSERS].flat().map((name) => which.sync(name, { nothrow: true }));
  const path = found.find(Boolean);
  if (!path) throw new Error("These tests need Chromium or Chrome. Install one, or set CHROME_PATH.");
  return path;
}

/**
 * Starts a browser for a test file, and gives a function that opens an address in it.
 * An error in the console, a failed request, or a request beyond `base` fails the test.
 */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findBrowser() });
  });
  afterAll(() => browser?.close());

  return async (address, { base = new URL(".", address).href, ...options } = {}) => {
    const page = await browser.newPage(options);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      if (![base, "data:", "blob:"].some((start) => request.url().startsWith(start))) faults.push(request.url());
    });
    page.on(
      "response",
      (response) => response.status() >= 400 && faults.push(`${response.status()} ${response.url()}`),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(address);
    return page;
  };
}

export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  // Preloading would fetch stylesheets, which a page opened from disk may not do. Axe cannot read a heading in MathML.
  const options = { resultTypes: ["violations"], preload: false, rules: { "empty-table-header": { enabled: false } } };
  const { violations } = await page.evaluate((options) => window.axe.run(options), options);
  return violations.map(({ id, impact, nodes }) => `${impact} ${id}: ${nodes[0].html.slice(0, 200)}`);
}
