import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listFiles } from "../../src/core/files.ts";
import { accessibilityFaults, follow } from "../support/browser.ts";
import { recount } from "../support/cli.ts";
import { PHONE, useTrial } from "./trial.ts";

const { root, dist, open } = useTrial();
const words = async (locator) => (await locator.innerText()).replace(/\s+/g, " ").trim();

test("a number leads to itself in full, with its task, its field and commands that give it again", async () => {
  const page = await open("results.html", { viewport: PHONE });
  await follow(page, "0.84");
  const card = page.locator(":target");
  // Φ(1) is 0.841344746068543, in Abramowitz and Stegun's table 26.1.
  expect(await words(card)).toMatch(
    /^0\.84134474606854\d+ shown as 0\.84 Task tail\[z=1\] Field area\.below Quoted in 1\.1 Areas/,
  );
  const { y, height } = await card.boundingBox();
  expect(y > 0 && y + height < PHONE.height).toBe(true);
  expect(await card.getByRole("link", { name: "example.org" }).getAttribute("href")).toBe(
    "https://example.org/lab/trial.git",
  );

  const commands = await card.locator("pre").innerText();
  expect(commands).toBe("git clone https://example.org/lab/trial.git\ncd trial\nrecount show 'tail[z=1].area.below'");
  const { stdout } = recount(["show", commands.split("'")[1]], { cwd: root });
  expect(stdout).toBe(`${await card.locator(".in-full").innerText()}\n`);
  expect(await accessibilityFaults(page)).toEqual([]);

  await follow(card, "Areas");
  expect(await words(page.locator(":target"))).toBe("1.1 Areas");
});

test("a value in a formula is listed too", async () => {
  const page = await open("provenance/experiment-tail.html");
  expect(await words(page.locator(".quoted").nth(1))).toMatch(/^0\.97724986805182\d* shown as 0\.977 Task tail\[z=2\]/);
});

test("a step leads to the line of its function, and of the library's function that it calls", async () => {
  const page = await open("provenance/experiment-tail.html");
  await follow(page, "code/steps.ts#tail");
  expect(await page.locator(":target").innerText()).toMatch(/^export function tail\(/);
  await follow(page, "normalCdf");
  expect(await page.locator(":target").innerText()).toMatch(/^export function normalCdf\(/);

  const unrelated = await open("provenance/experiment-doses.html");
  expect(await words(unrelated.locator("main"))).not.toContain("normalCdf");
});

test("a number from a file leads to the script that wrote it, with its source and its log", async () => {
  const page = await open("index.html");
  await follow(page.locator("main > p"), "1");
  await follow(page.locator(".neighbours"), "count");
  const text = await words(page.locator("main"));
  expect(text).toContain("Runs node code/count.mjs (private) (private)");
  expect(text).toMatch(/Inputs 1 file \(private\) Outputs out\/count.csv [0-9a-f]{16}/);
  expect(text).toContain("recount show count");
  expect(text).toContain("Log Counted <b>all</b> of (private). See (private)");
  await follow(page, "code/count.mjs");
  expect(await page.locator("#L1 .hljs-keyword").first().innerText()).toBe("import");
});

test("no file of the site holds an unpublished value, or the path of a private file", () => {
  for (const file of listFiles(dist)) {
    const text = readFileSync(join(dist, file), "latin1");
    for (const secret of ["123456", "654321", "UNPUBLISHED", "patients.csv", root, join(homedir(), "notes")]) {
      if (!/^assets\/(?!search-index)/.test(file)) expect(text.includes(secret), `${secret} in ${file}`).toBe(false);
    }
  }
});

test("a result leads to the printed table that it is compared with, and a claim's step to its card", async () => {
  const page = await open("provenance/experiment-doses.html");
  await follow(page.locator(".shown"), "The total doses");
  await expect.poll(() => page.locator("#claim-table-1 table").isVisible()).toBe(true);

  await follow(page.locator("#claim-ours"), "Provenance");
  expect(await words(page.locator("h1"))).toBe("Provenance of “Areas grow”");
  await follow(page, "See its card");
  expect(await words(page.locator(":target h3"))).toBe("Areas grow");
});

test("a figure shows its neighbours by the names that the reader knows, and the keyboard follows them", async () => {
  const page = await open("results.html");
  await follow(page.locator("#fig-tails"), "Provenance");
  expect(await words(page.locator("h1"))).toBe("Provenance of Figure 1.1");
  await page.locator(".shown a").last().focus();
  await page.keyboard.press("Tab");
  expect(await words(page.locator(":focus"))).toBe("tail 2 tasks");
  await page.keyboard.press("Enter");
  await page.waitForURL(/experiment-tail/);
  const users = page.getByRole("list", { name: "Used by" }).getByRole("link");
  expect((await users.allTextContents()).sort()).toEqual([
    "A slip of the pen",
    "Areas grow",
    "Figure\u00a01.1 tails",
    "The area below one",
    "The area below two",
  ]);
});

test("the pipeline page has a key, an overview and a section for each study, and clips nothing on a phone", async () => {
  const page = await open("pipeline.html", { viewport: PHONE, colorScheme: "dark" });
  expect(await page.locator("main h2").allInnerTexts()).toEqual(["Key", "Overview", "The trial", "Doses & weeks"]);
  expect(await page.locator(".step-key .step-box").allInnerTexts()).toEqual(["Experiment", "Figure", "Claim"]);
  expect(await words(page.locator("tbody"))).toBe("The trial 3 1 4 6 Doses & weeks 1 – 1 1");
  expect(await words(page.locator(".step-flow").last())).toBe("doses The total doses");
  const edges = await page
    .locator(".step-flow .step-box")
    .evaluateAll((boxes) => boxes.map((box) => box.getBoundingClientRect().right));
  expect(Math.max(...edges)).toBeLessThan(PHONE.width);
  expect(await accessibilityFaults(page)).toEqual([]);
});
