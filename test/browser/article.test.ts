import { pathToFileURL } from "node:url";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { readFolder } from "../../src/core/files.ts";
import { accessibilityFaults, IS_FIREFOX, useBrowser } from "../support/browser.ts";
import { project } from "../support/project.ts";

const open = useBrowser();
const phone = { viewport: { width: 360, height: 740 } };

function build(files) {
  const paper = project(files);
  paper.succeed("build");
  return (name) => pathToFileURL(`${paper.root}/site/dist/${name}.html`).href;
}

test("articles fit a phone, and have no fault of accessibility in either colour scheme", async () => {
  const address = build(Object.fromEntries(readFolder("test/fixtures/pages/article")));
  for (const [name, colorScheme] of [
    ["index", "light"],
    ["index", "dark"],
    ["notes", "light"],
  ]) {
    const page = await open(address(name), { ...phone, colorScheme });
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.viewport.width);
  }
});

test("a table or equation shows a shadow on each side where more of it is hidden, without JavaScript", async () => {
  const row = (cell) => `|${`${cell}|`.repeat(12)}\n`;
  const address = build({
    "content/index.md": `${row("a")}${row("-")}${row("4.408")}\n$$${"x + ".repeat(30)}x$$\n\n$$x$$`,
  });
  // Playwright can take no screenshot in Firefox with JavaScript off.
  const page = await open(address("index"), { ...phone, javaScriptEnabled: IS_FIREFOX });
  async function shadows(box) {
    const { data, width, height, channels } = decode(await box.screenshot());
    const column = (x) =>
      Array.from({ length: height }, (_, y) => data[(y * width + x) * channels]).sort((a, b) => a - b);
    return [2, width - 3].map((x) => column(x)[Math.floor(height * 0.7)] < 230);
  }
  const [table, long, short] = await page.locator(".scroll").all();
  expect(await shadows(short)).toEqual([false, false]);
  for (const box of [table, long]) {
    expect(await shadows(box)).toEqual([false, true]);
    await box.evaluate((element) => element.scrollTo(element.scrollWidth, 0));
    expect(await shadows(box)).toEqual([true, false]);
  }
});
