import axe from "axe-core";
import { chromium, firefox } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { which } from "zx/core";

/** There Playwright cannot touch the screen, nor `fill` a number's field: use `enter`. */
export const IS_FIREFOX = process.env.TEST_BROWSER === "firefox";
/** KaTeX's MathML for \lambda_\min has a child too many. It is never drawn, but Firefox reports it. */
const KATEX_FAULT = /^Incorrect number of children for <m(sub|sup|over)\/>/;

const CHROMES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

function find(variable, names) {
  const found = [process.env[variable] ?? names].flat().map((name) => which.sync(name, { nothrow: true }));
  const path = found.find(Boolean);
  if (!path) throw new Error(`These tests need ${names[0]}. Install it, or set ${variable}.`);
  return path;
}

/**
 * Firefox is driven as it is installed, by WebDriver BiDi. That cannot yet set a page's colours or turn off its
 * scripts, so those are preferences of a whole browser. Playwright 1.65 and 1.66 need a newer Firefox than Debian's.
 */
function launch(preferences) {
  if (!IS_FIREFOX) return chromium.launch({ executablePath: find("CHROME_PATH", CHROMES) });
  const executablePath = find("FIREFOX_PATH", ["firefox", "firefox-esr"]);
  return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs: preferences });
}

function preferencesFor({ colorScheme, javaScriptEnabled = true }) {
  if (!IS_FIREFOX) return {};
  return {
    "layout.css.prefers-color-scheme.content-override": colorScheme === "dark" ? 0 : 1,
    // As on a phone, a scrollbar takes no width.
    "ui.useOverlayScrollbars": 1,
    // Playwright hears nothing of a page that Back restores from memory.
    "browser.sessionhistory.max_total_viewers": 0,
    "javascript.enabled": javaScriptEnabled,
  };
}

/**
 * Gives a test file a function that opens an address: in Chromium, or in Firefox if TEST_BROWSER is "firefox".
 * An error in the console, a failed request, or a request beyond `base` fails the test.
 */
export function useBrowser() {
  const browsers = new Map();
  afterAll(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

  return async (address, { base = new URL(".", address).href, ...options } = {}) => {
    const preferences = preferencesFor(options);
    const key = JSON.stringify(preferences);
    if (!browsers.has(key)) browsers.set(key, launch(preferences));
    const page = await (await browsers.get(key)).newPage(options);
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
      expect(faults.filter((fault) => !KATEX_FAULT.test(fault))).toEqual([]);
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

/** Follows the first link of this name in a page or a part of one, by keyboard, and waits for where it leads. */
export async function follow(within, name) {
  const link = within.getByRole("link", { name }).first();
  const address = await link.evaluate(({ href }) => href);
  await link.press("Enter");
  await link.page().waitForURL((url) => url.href === address);
}

/** Replaces what a field holds. */
export async function enter(field, text) {
  if (!IS_FIREFOX) return field.fill(text);
  await field.press("ControlOrMeta+a");
  await (text ? field.pressSequentially(text) : field.press("Delete"));
}
