// This repository's own site, as `npm run build` left it.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { lookup } from "mrmime";
import { afterAll, expect, test } from "vitest";
import { listFiles } from "../../src/core/files.ts";
import { accessibilityFaults, follow, useBrowser } from "../support/browser.ts";
import { repository } from "../support/cli.ts";

const SUB_PATH = "/some/sub path/";
const DESKTOP = { width: 1280, height: 720 };
const PHONE = { width: 375, height: 700 };

const dist = join(repository, "site/dist");
const files = listFiles(dist);
const pages = files.filter((file) => file.endsWith(".html"));
const isProvenance = (file) => file.startsWith("provenance/");
const chapters = pages.filter((file) => !isProvenance(file));

const server = createServer((request, response) => {
  const file = files.find((name) => SUB_PATH + name === decodeURIComponent(request.url.split("?")[0]));
  if (file) response.writeHead(200, { "content-type": lookup(file) }).end(readFileSync(join(dist, file)));
  else response.writeHead(404).end();
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(() => server.close());
const base = new URL(SUB_PATH, `http://127.0.0.1:${server.address().port}`).href;
const openAddress = useBrowser();
const open = (file, options = {}) => openAddress(base + file, { base, ...options });
const width = (page) => page.evaluate("document.fonts.ready.then(() => document.documentElement.scrollWidth)");

test.each(chapters)("%s is accessible, fits a phone, and reads without JavaScript", async (file) => {
  const page = await open(file, { viewport: PHONE });
  expect(await width(page)).toBe(PHONE.width);
  expect(await accessibilityFaults(page)).toEqual([]);

  const plain = await open(file, { javaScriptEnabled: false, viewport: PHONE });
  expect(await plain.locator("h1").isVisible()).toBe(true);
  expect(await plain.locator("figure:visible").count()).toBe(await page.locator("main figure[id]").count());
});

test("every provenance page fits a phone, and one of each kind is accessible", async () => {
  const page = await open("pipeline.html", { viewport: PHONE });
  const kinds = new Set();
  for (const file of pages.filter(isProvenance)) {
    await page.goto(base + file);
    expect(await width(page), file).toBe(PHONE.width);
    const [kind] = file.match(/^provenance\/[a-z]+/);
    if (!kinds.has(kind)) expect(await accessibilityFaults(page), file).toEqual([]);
    kinds.add(kind);
  }
  expect(kinds.size).toBe(6);
});

test.each(["index.html", "audit.html", "pipeline.html"])("%s is accessible in the dark, on a desktop", async (file) => {
  expect(await accessibilityFaults(await open(file, { colorScheme: "dark" }))).toEqual([]);
});

test("every link on every page leads to a file of the site", () => {
  const dead = pages.flatMap((file) =>
    [...readFileSync(join(dist, file), "utf8").matchAll(/<[^<>]* (?:href|src)="(?![a-z]+:)([^"#?]+)/g)]
      .map(([, target]) => decodeURIComponent(new URL(target, base + file).href.replace(base, "")))
      .filter((target) => !files.includes(target)),
  );
  expect(dead).toEqual([]);
});

test("a figure offers its data, its drawing and its provenance", async () => {
  const file = chapters.find((name) => readFileSync(join(dist, name), "utf8").includes("data/fig-"));
  const page = await open(file);
  const figure = page.locator("figure.figure").first();
  for (const [name, start] of Object.entries({ CSV: /^\w+,/, SVG: /^<svg/ })) {
    const [download] = await Promise.all([page.waitForEvent("download"), figure.getByRole("link", { name }).click()]);
    expect(readFileSync(await download.path(), "utf8")).toMatch(start);
  }
  await follow(figure, "Provenance");
  expect(await page.locator("main").textContent()).toMatch(/Seed2006.*Source code.*SHA-256 [0-9a-f]{64}/s);
});

test("the contents open on a phone without JavaScript, and follow the section on a desktop", async () => {
  const phone = await open("index.html", { viewport: PHONE, javaScriptEnabled: false });
  await phone.getByRole("button", { name: "Contents" }).press("Enter");
  await follow(phone.locator("#site-contents"), "Audit");
  expect(phone.url()).toBe(`${base}audit.html`);

  const desktop = await open("audit.html");
  const section = desktop.locator("#site-contents ol ol a").nth(1);
  await section.click();
  await expect.poll(() => section.getAttribute("aria-current")).toBe("location");
});

test("search works from disk", async () => {
  const page = await openAddress(pathToFileURL(join(dist, "search.html")).href);
  await page.getByRole("searchbox").fill("posterior median");
  await follow(page.locator("#search-results"));
  expect(await page.locator("main").textContent()).toMatch(/posterior median/i);
});

test.each([
  ["kriging", /Kriging of dose rates/],
  ["homogenity", /Homogeneity of odds ratios/],
  ["½", /Findings|What should I use/],
])("a search for %s first finds the prose on it", async (query, title) => {
  const page = await open(`search.html?${new URLSearchParams({ q: query })}`);
  const first = page.locator("#search-results a").first();
  expect(await first.innerText()).toMatch(title);
  expect(await first.getAttribute("href")).not.toMatch(/^(audit|pipeline)/);
});

test.each([DESKTOP, PHONE])(
  "the manuscripts and the audit's filter are on the first screen at %j",
  async (viewport) => {
    const isInSight = async (locator) => (await locator.boundingBox()).y < viewport.height - 40;
    const front = await open("index.html", { viewport });
    for (const name of ["PDF", "Word"]) expect(await isInSight(front.getByRole("link", { name })), name).toBe(true);
    expect(await isInSight((await open("audit.html", { viewport })).getByLabel("Verdict"))).toBe(true);
  },
);

test("no table of a chapter is clipped on a desktop", async () => {
  const page = await open("index.html", { viewport: DESKTOP });
  for (const file of chapters) {
    await page.goto(base + file);
    await width(page);
    const clipped = await page
      .locator("figure.table .scroll")
      .evaluateAll((boxes) =>
        boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.closest("figure").id),
      );
    expect(clipped, file).toEqual([]);
  }
});
