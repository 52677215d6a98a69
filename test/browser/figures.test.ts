import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import * as gallery from "../fixtures/figures/gallery.ts";
import { IS_FIREFOX, useBrowser } from "../support/browser.ts";
import { repository } from "../support/cli.ts";
import { project } from "../support/project.ts";

const open = useBrowser();
const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true };

function build(names) {
  const paper = project({
    "pipeline/pipeline.yaml": `figures:\n${names.map((name) => `  ${name}: { run: "gallery.ts#${name}" }\n`).join("")}`,
    "pipeline/gallery.ts": readFileSync(join(repository, "test/fixtures/figures/gallery.ts")),
    "content/index.md": `# Gallery\n${names.map((name) => `\n::: {#fig-${name}}\nA figure.\n:::\n`).join("")}`,
  });
  paper.succeed("build");
  return (path) => pathToFileURL(join(paper.root, "site/dist", path)).href;
}

/** The text that the browser has set outside its drawing, or over another tick's. */
function misplacedText() {
  return [...document.querySelectorAll(".plot svg, svg:root")].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const inside = (text) => {
      const { left, right, top, bottom } = text.getBoundingClientRect();
      // A line's box is taller than its letters.
      const leading = Number.parseFloat(getComputedStyle(text).fontSize) / 2.5;
      const across = /rotate/.test(text.getAttribute("transform")) ? leading : 1.5;
      return (
        Math.max(frame.left - left, right - frame.right) <= across &&
        Math.max(frame.top - top, bottom - frame.bottom) <= leading
      );
    };
    const collides = (text) => {
      const next = text.nextElementSibling;
      if (next?.localName !== "text" || /rotate/.test(text.getAttribute("transform"))) return false;
      const [a, b] = [text, next].map((element) => element.getBoundingClientRect());
      return a.top === b.top && a.left < b.right && b.left < a.right;
    };
    const texts = frame.width > 0 ? [...svg.querySelectorAll("text")] : [];
    return texts.filter((text) => !inside(text) || collides(text)).map((text) => text.textContent);
  });
}

test("every label fits its drawing: on a desktop, on a phone and in the SVG file", async () => {
  const names = Object.keys(gallery);
  const address = build(names);
  for (const device of [{}, PHONE]) {
    const page = await open(address("index.html"), device);
    await page.evaluate(() => document.fonts.ready);
    expect(await page.locator(".plot").count()).toBe(names.length);
    expect(await page.evaluate(misplacedText)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  }
  const page = await open(address("index.html"));
  for (const name of names) {
    await page.goto(address(`data/fig-${name}.svg`));
    expect(await page.evaluate(misplacedText), name).toEqual([]);
  }
});

test("pointing at or touching a mark shows its values", async () => {
  const address = build(["bars", "facets", "panels"]);
  const centre = async (mark) => {
    await mark.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await mark.boundingBox();
    // A scroll hides the tip, and its event comes with the next frame.
    await mark.evaluate(() => new Promise(requestAnimationFrame));
    return [x + width / 2, y + height / 2];
  };
  for (const device of [{}, PHONE]) {
    const page = await open(address("index.html"), device);
    const point = async (mark) => {
      const [x, y] = await centre(page.locator(mark).filter({ visible: true }).last());
      await (device === PHONE && !IS_FIREFOX ? page.touchscreen.tap(x, y) : page.mouse.move(x, y));
      return page.getByRole("tooltip").locator("div").allTextContents();
    };
    expect((await point("#fig-bars [data-targets] rect")).sort()).toEqual([
      expect.stringMatching(/^arm Mindfulness/),
      "n 18",
    ]);
    // The last of the made-up people in the last facet, and in a panel whose canvas has grown.
    expect(await point('#fig-facets [data-targets] path[stroke^="#"]')).toEqual(
      expect.arrayContaining(["site Quito", "sex M"]),
    );
    expect(await point("#fig-panels [data-targets] circle")).toContain("site Osaka");
    const { x, width } = await page.getByRole("tooltip").boundingBox();
    expect(x >= 0 && x + width <= page.viewportSize().width).toBe(true);
    await page.keyboard.press("Escape");
    expect(await page.getByRole("tooltip").count()).toBe(0);
  }
});
