import { expect, test } from "vitest";
import { accessibilityFaults, follow } from "../support/browser.ts";
import { useTrial } from "./trial.ts";

const { open } = useTrial();
const search = (query) => open(`search.html?${new URLSearchParams({ q: query })}`);
const titles = async (page) => (await page.locator("#search-results a").allInnerTexts()).sort();

test.each([
  ["½", ["1.2 Constants", "1.3 Halves"]],
  ["1/2", ["1.2 Constants", "1.3 Halves"]],
  ["mid-p", ["1.3 Halves"]],
  ['"p is 21"', ["1.4 Elsewhere"]],
  ['"21 is p"', []],
  ["n_1", ["1.2 Constants"]],
  ["poster", ["1.4 Elsewhere"]],
  ["psoterior", ["1.4 Elsewhere"]],
  ["posterier", ["1.4 Elsewhere"]],
  ["muller 中位数", ["1.4 Elsewhere"]],
  ["数位", []],
  ["seven days", ["The total doses"]],
  ["(", []],
])("%s finds %j", async (query, expected) => {
  expect(await titles(await search(query))).toEqual(expected);
});

test("an excerpt reads a formula as it looks, and marks the match", async () => {
  const hit = (await search("½")).locator("#search-results li", { hasText: "Constants" });
  expect(await hit.locator("p").innerText()).toBe("Add ½ to n₁, for (a + b)/c².");
  expect(await hit.locator("mark").allInnerTexts()).toEqual(["½"]);
});

test("a misspelt word says what was sought instead", async () => {
  expect(await (await search("psoterior")).getByRole("status").innerText()).toBe("1 section matches “posterior”.");
});

test("every hit is shown, and the query is kept in the address", async () => {
  const page = await open("search.html", { colorScheme: "dark" });
  await page.getByRole("searchbox").fill("routine");
  await page.reload();
  expect(await page.getByRole("status").innerText()).toBe("60 sections match.");
  expect(await titles(page)).toHaveLength(60);
  expect(await accessibilityFaults(page)).toEqual([]);
  await follow(page, "Visit 30b");
  expect(await page.locator(":target").innerText()).toContain("Visit 30b");
});
