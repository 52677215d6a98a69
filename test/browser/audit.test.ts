import { expect, test } from "vitest";
import { accessibilityFaults, follow } from "../support/browser.ts";
import { PHONE, useTrial } from "./trial.ts";

const { open } = useTrial();
const texts = async (locator) => (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
const lines = (page) => texts(page.locator(".claim-lines li:visible"));
const cards = (page) => texts(page.locator(".claim h3:visible"));

const LINES = [
  "The area below one reproduced",
  "The area below two not reproduced",
  "A slip of the pen misprint",
  "Areas grow our observation",
  "The total doses partly, with an assumption",
];

test("the audit opens with a line for each claim, which leads to its card without JavaScript", async () => {
  const page = await open("audit.html?verdict=misprint", { javaScriptEnabled: false });
  expect(await lines(page)).toEqual(LINES);
  expect(await page.locator("#audit-filter").isVisible()).toBe(false);
  await follow(page, "A slip of the pen");
  expect(await page.locator(":target").textContent()).toMatch(/misprint.*CorrectionTwo digits are swapped/s);
});

test("every count leads to as many claims", async () => {
  const page = await open("audit.html");
  const counts = page.locator(".tally a, .by-study td:not(:first-child) a, .small-print a");
  const links = await counts.evaluateAll((all) => all.map(({ href, text }) => [href, Number.parseInt(text, 10)]));
  expect(links).toHaveLength(4 + 4 + 1);
  for (const [address, count] of links) {
    await page.goto(address);
    expect([(await lines(page)).length, (await cards(page)).length], address).toEqual([count, count]);
  }
});

test("the filter is kept in the address, through a reload and Back", async () => {
  const page = await open("audit.html");
  await page.getByLabel("Verdict").selectOption("did not hold as printed");
  expect(await cards(page)).toEqual(["The area below two", "A slip of the pen", "The total doses"]);
  await page.getByLabel("Study").selectOption("Doses & weeks");
  await page.reload();
  expect(await lines(page)).toEqual([LINES[4]]);
  expect(await page.getByRole("status").innerText()).toBe("1 of 5 shown.");
  await page.evaluate("history.back()");
  await expect.poll(() => page.getByLabel("Study").inputValue().catch(String)).toBe("");
  expect(await lines(page)).toHaveLength(3);
  await follow(page, "Show all");
  expect(await lines(page)).toEqual(LINES);
});

test("a link to what the filter hides still shows it", async () => {
  const page = await open("audit.html?verdict=partly#claim-far");
  expect(await cards(page)).toEqual(["The area below two", "The total doses"]);
  await page.locator("#site-contents").getByRole("link", { name: "The trial" }).click();
  await expect.poll(() => lines(page)).toEqual(LINES);
});

test("an observation has no verdict, and an assumption is stated, tallied apart and marked in its cells", async () => {
  const page = await open("audit.html");
  expect(await page.locator("#claim-ours dt").allTextContents()).toEqual(["We observe", "Recomputed"]);
  expect(await page.locator("#claim-ours .verdict").count()).toBe(0);
  expect(await texts(page.locator(".tally :is(strong, .verdict)"))).toEqual(
    ["reproduced", "misprint", "partly, with an assumption", "not reproduced"].flatMap((verdict) => ["1", verdict]),
  );
  const card = page.locator("#claim-table-1");
  expect(await card.textContent()).toContain("AssumesA week has seven days.");
  expect(await card.locator("tbody tr:first-child .assumed").count()).toBe(12);
  expect(await card.locator(".assumed").count()).toBe(12);
});

test("a grid's headings and keys stay in view on a phone", async () => {
  const page = await open("audit.html", { viewport: PHONE });
  const card = page.locator("#claim-table-1");
  await card.locator("summary").click();
  expect((await texts(card.locator("thead th"))).slice(0, 3)).toEqual(["arm", "dose", "First week"]);
  const frame = card.locator(".scroll");
  await frame.evaluate((box) => box.scrollTo(box.scrollWidth, box.scrollHeight));
  expect(await frame.evaluate((box) => Math.min(box.scrollLeft, box.scrollTop))).toBeGreaterThan(100);
  const offset = async (cell) => {
    const [inner, outer] = [await cell.boundingBox(), await frame.boundingBox()];
    return { x: Math.round(inner.x - outer.x), y: Math.round(inner.y - outer.y) };
  };
  const [arm, dose] = await card.locator("tbody tr:last-child th").all();
  expect((await offset(card.locator("thead th").last())).y).toBeLessThan(2);
  expect((await offset(arm)).x).toBe(0);
  await expect.poll(async () => (await offset(dose)).x).toBe(Math.round((await arm.boundingBox()).width));
  expect(await accessibilityFaults(page)).toEqual([]);
});

test("a grid can show only the cells that disagree, without JavaScript", async () => {
  const card = (await open("audit.html", { javaScriptEnabled: false })).locator("#claim-table-1");
  await card.locator("summary").press("Enter");
  await card.getByLabel("Only the 2 cells that disagree").press("Space");
  expect(await texts(card.locator("th:visible"))).toEqual(["arm", "dose", "week_3", "week_9", "A", "7", "A", "20"]);
  expect(await texts(card.locator(".cell:visible"))).toEqual([
    "22 21 the last digit not reproduced",
    "181 180 the last digit not reproduced",
  ]);
});
