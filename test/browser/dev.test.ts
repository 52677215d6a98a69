import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { preview } from "../support/preview.ts";
import { eventually, project } from "../support/project.ts";

const open = useBrowser();
const shows = (page, words) => page.locator("main", { hasText: words }).waitFor();

test("dev reloads an open page, shows an error in it, and takes the error away", async () => {
  const paper = project({ "content/index.md": "# Paper\n\nFirst." });
  const page = await open((await preview(paper)).address);

  paper.edit("content/index.md", "First.", "Second, $\\frac$.");
  expect(await page.getByRole("alert").textContent()).toContain("content/index.md:3");
  paper.edit("content/index.md", "\\frac", "x");
  await shows(page, "Second,");
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("during an endless loop the page shows progress, marks old numbers and takes prose; a save ends the loop", async () => {
  const paper = project({
    "pipeline/pipeline.yaml":
      "experiments: { a: { run: a.ts }, twice: { run: twice.ts, needs: [a] }, other: { run: other.ts } }",
    "pipeline/a.ts": "export default () => { return 21; }",
    "pipeline/twice.ts": "export default ({ needs }) => 2 * needs.a",
    "pipeline/other.ts": "export default () => 7",
    "content/index.md": "# Paper\n\nWe found {{ a }}, {{ twice }} and {{ other }}.",
  });
  const page = await open((await preview(paper, "--jobs 1")).address);
  await shows(page, "21, 42 and 7");

  paper.edit("pipeline/a.ts", "return 21;", "for (;;);");
  await page.locator("#recount-progress", { hasText: "Computing a (0 of 1" }).waitFor();
  paper.edit("content/index.md", "We found", "They found");
  await shows(page, "They found 21, 42 and 7");
  await eventually(() =>
    page
      .locator("main .outdated")
      .allTextContents()
      .catch(() => []),
  ).toEqual(["21", "42"]);

  paper.edit("pipeline/a.ts", "for (;;);", "return 50;");
  await shows(page, "50, 100 and 7");
  await page.locator("#recount-progress").waitFor({ state: "hidden" });
  expect(await page.locator(".outdated").count()).toBe(0);
});

test("the address comes first, the prose shows before any result, and Ctrl-C ends it all", async () => {
  const paper = project({
    "pipeline/pipeline.yaml": "experiments: { a: { run: a.ts } }",
    "pipeline/a.ts": "export default () => { for (;;); }",
    "content/index.md": "# Paper\n\nWe await {{ a }}",
  });
  const { address, output, child, ended } = await preview(paper);
  expect(output()).toMatch(/^Serving http:\/\/127\.0\.0\.1:/);
  const page = await open(address);
  await shows(page, "We await …");
  await page.close();
  child.kill("SIGINT");
  expect(await ended).toBe(0);
});

test("ten tabs all follow edits, also after the first has closed", async () => {
  const paper = project({ "content/index.md": "# Paper\n\nFirst." });
  const { address } = await preview(paper);
  // Tabs of one window share their connections.
  const browser = (await open(address)).context().browser();
  const window = await browser.newContext();
  const tabs = [];
  for (let count = 0; count < 10; count++) {
    tabs.push(await window.newPage());
    await tabs[count].goto(address);
  }
  for (const [from, to] of [
    ["First.", "Second."],
    ["Second.", "Third."],
  ]) {
    paper.edit("content/index.md", from, to);
    for (const tab of tabs) await shows(tab, to);
    await tabs.shift().close();
  }
  await window.close();
});

test("an open page follows its file to a new name", async () => {
  const paper = project({ "content/draft one.md": "# Methods" });
  const { address } = await preview(paper);
  const page = await (await (await open(address)).context().browser().newContext()).newPage();
  await page.goto(`${address}draft%20one.html`);
  renameSync(join(paper.root, "content/draft one.md"), join(paper.root, "content/méthodes.md"));
  await page.waitForURL(`${address}m%C3%A9thodes.html`);
  await shows(page, "Methods");
  await page.context().close();
});

test("no number looks current while an error hides later edits, or once the server has stopped", async () => {
  const paper = project({
    "pipeline/pipeline.yaml": "experiments: { a: { run: a.ts }, other: { run: other.ts } }",
    "pipeline/a.ts": "export default () => 21",
    "pipeline/other.ts": "export default () => 7",
    "site/site.yaml": "title: Paper",
    "content/index.md": "# Paper\n\nWe found {{ a }} in all.",
  });
  const { address, child } = await preview(paper);
  // It will fail to reach the server, which is no fault.
  const page = await (await (await open("about:blank", { base: "about:" })).context().browser().newContext()).newPage();
  await page.goto(address);
  const look = () =>
    page
      .locator("main [data-step]")
      .evaluate((value) => `${value.textContent} ${getComputedStyle(value).opacity < 1 ? "faded" : "current"}`)
      .catch(String);
  let value = 21;
  for (const [file, right, wrong] of [
    ["pipeline/other.ts", "7", "7 +* 1"],
    ["content/index.md", "in all", "in $\\frac$"],
    ["site/site.yaml", "title", "tilte"],
  ]) {
    await eventually(look).toBe(`${value} current`);
    paper.edit(file, right, wrong);
    await page.getByRole("alert").waitFor();
    paper.edit("pipeline/a.ts", `${value}`, `${value + 1}`);
    await eventually(look).toBe(`${value++} faded`);
    paper.edit(file, wrong, right);
  }
  await eventually(look).toBe(`${value} current`);
  child.kill("SIGINT");
  await eventually(look).toBe(`${value} faded`);
  expect(await page.getByRole("status").innerText()).toContain("The preview has stopped");
  await page.context().close();
});
