// The explorer as `npm run build` left it, opened from disk, where browsers are strictest about workers.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { accessibilityFaults, enter, useBrowser } from "../support/browser.ts";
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
    await enter(page.locator(`[name=${name}]`), String(value));
  }
  await page.locator("[name=measure]").selectOption("rr");
  await Promise.all([status(page, "comparison"), status(page, "advice")]);
  await page.reload();
  expect(await status(page, "advice")).toMatch(/c = 0\.(39|40)\d?; at 0\.5 it is 14% larger/);
  expect(await status(page, "comparison")).toMatch(/no constant: 3\.27, with 95% mid-p limits 1\.20 and 10\.6/);
  expect(await row(page, "Exact")).toEqual(["3.33", "1.09", "12.2", "0.0317"]);
  expect(await row(page, "Mid-p")).toEqual(["3.27", "1.20", "10.6", "0.0199"]);
});

test("a constant selects the amended estimate, which for pairs otherwise adds ¼", async () => {
  const page = await open("?ratio=mr&a=4&b=7&c=0&d=0");
  await status(page, "comparison");
  expect((await row(page, "Amended"))[0]).toBe("2.56");
  await enter(page.locator("[name=constant]"), "0.5");
  expect(await status(page, "comparison")).toMatch(/amended with c = 0\.5: 2\.40,/);
});

test("the form follows the address after Back and Forward", async () => {
  const page = await open("?n=10");
  await page.evaluate("location.hash = 'comparison'");
  await enter(page.getByLabel("Sample size"), "50");
  await enter(page.locator("[name=a]"), "9");
  await page.goBack();
  await expect.poll(() => page.getByLabel("Sample size").inputValue()).toBe("10");
  expect(await page.locator("[name=a]").inputValue()).toBe("1");
  expect(await status(page, "advice")).toMatch(/bias is least at c = 0\.(19|2)/);
  await page.goForward();
  await expect.poll(() => page.getByLabel("Sample size").inputValue()).toBe("50");
  await page.goto(new URL("index.html", explorer).href);
  await page.goBack();
  await expect.poll(() => page.getByLabel("Sample size").inputValue()).toBe("50");
});

test("changing the measure keeps the design", async () => {
  const page = await open("?measure=rr&n1=100&n2=150&high=0.1");
  await page.locator("[name=measure]").selectOption("or");
  expect(await page.getByLabel("Size of arm 2").isVisible()).toBe(true);
  expect(Object.fromEntries(new URL(page.url()).searchParams)).toEqual({
    design: "arms",
    n1: "100",
    n2: "150",
    high: "0.1",
  });
});

test("an address need not name the design that its sizes imply, and is told of what it gives in vain", async () => {
  const [implied, named] = [await open("?n1=15&n2=45"), await open("?design=arms&n1=15&n2=45")];
  expect(await status(implied, "advice")).toBe(await status(named, "advice"));
  expect(await implied.getByLabel("Size of arm 2").inputValue()).toBe("45");
  expect(await (await open("?t1=50")).locator("[name=ratio]").inputValue()).toBe("irr");

  const mixed = await open("?measure=mr&n1=15");
  expect(await status(mixed, "advice")).toMatch(/^The address also gives “Size of arm 1”, which these choices do not/);
  await enter(mixed.getByLabel("Sample size"), "10");
  expect(await status(mixed, "advice")).not.toContain("address");
});

test("a bad address is explained, and stays until that field is mended", async () => {
  const page = await open("?measure=hr&mesure=rr");
  expect(await status(page, "advice")).toBe(
    "Measure: the address gives “hr”, which is not in the list. Choose one above.",
  );
  expect(await page.locator("#explorer-fallback").textContent()).toMatch(/names “mesure”/);
  await enter(page.getByLabel("Sample size"), "10");
  expect(await status(page, "advice")).toMatch(/“hr”/);
  expect(page.url()).toMatch(/measure=hr/);
  await page.locator("[name=measure]").selectOption("or");
  expect(await status(page, "advice")).toMatch(/bias is least/);
  expect(page.url()).not.toMatch(/=hr/);
});

test.each([
  ["?c=0", /Mid-p, Exact, No constant: an empty cell makes the estimate infinite/],
  ["?a=0&ratio=rr", /Mid-p, No constant: an empty cell makes the estimate 0/],
])("%s has a note on the estimates that cannot be drawn", async (query, note) => {
  const page = await open(query);
  await status(page, "comparison");
  expect(await page.locator("#comparison .remark").first().textContent()).toMatch(note);
});

test.each(["?method=bayes&n=10", "?measure=rr&n1=100&n2=100&high=0.05"])(
  "with %s the axes show the trough",
  async (query) => {
    const page = await open(query);
    await status(page, "advice");
    const { width, height, ring, points, ticks } = await page
      .locator("#advice svg")
      .first()
      .evaluate((svg) => {
        const centres = (radius) =>
          [...svg.querySelectorAll(`circle[r="${radius}"]`)].map((dot) => [dot.cx.baseVal.value, dot.cy.baseVal.value]);
        const texts = [...svg.querySelectorAll('[text-anchor="end"] text')].map((text) => Number(text.textContent));
        return {
          ...svg.getBoundingClientRect().toJSON(),
          ring: centres(5.5)[0],
          points: centres(2),
          ticks: texts.filter(Boolean),
        };
      });
    // The curve climbs clearly on both sides within two steps of the thesis's grid, and a tick lies below its floor.
    const at = points.findIndex(([x]) => x === ring[0]);
    expect(ring[1] - Math.max(points[at - 2][1], points[at + 2][1])).toBeGreaterThan(height / 40);
    expect(points[at + 2][0] - points[at - 2][0]).toBeGreaterThan(width / 12);
    expect(Math.min(...ticks)).toBeLessThanOrEqual(Number((await row(page, "Least bias"))[1]));
  },
);

test("a new design stops a long computation", async () => {
  const page = await open("?method=bayes&n=100");
  await status(page, "comparison");
  expect(await page.locator("#advice").getAttribute("data-state")).toBe("busy");
  const stopped = Promise.any(page.workers().map((worker) => new Promise((resolve) => worker.on("close", resolve))));
  await enter(page.getByLabel("Sample size"), "10");
  await stopped;
  expect(await status(page, "advice")).toMatch(/c = 0\.5[01]\d?; at 0\.5 it is under 1% larger/);
});

test.each([
  ["?a=0&c=0", "comparison", /uninformative: no events/],
  ["?a=-1", "comparison", /^Events, group 1: /],
  ["?ratio=irr&t2=0", "comparison", /^Person-time, group 2: A group with events needs a time above 0/],
  ["?n=<b>", "advice", /^Sample size: the address gives “<b>”, which is not a number/],
  ["?n=2000000", "advice", /^Sample size: /],
  ["?measure=rr&low=0.5&high=0.1", "advice", /^Least risk: Give one below the greatest risk/],
  ["?n=5000&method=bayes", "advice", /^The posterior median is limited to/],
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
