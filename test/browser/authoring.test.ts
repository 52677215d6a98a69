import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { eventually, project } from "../support/project.ts";

const open = useBrowser();

test("dev reloads an open page, shows an error in it, and takes the error away", async () => {
  const paper = project({ "content/index.md": "# Paper\n\nFirst." });
  const { output } = paper.start("dev --port 0");
  await eventually(output).toContain("Serving");
  const page = await open(/http:\S+/.exec(output())[0]);

  paper.edit("content/index.md", "First.", "Second, $\\frac$.");
  expect(await page.getByRole("alert").textContent()).toContain("content/index.md:3: Bad TeX");
  paper.edit("content/index.md", "\\frac", "x");
  await page.getByText("Second,").and(page.locator("p")).waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("pdf prints every page into one file, with links between them", () => {
  const paper = project({ "content/index.md": "# Paper\n\nSee @sec-b.", "content/b.md": "# Later {#sec-b}\n\n$x^2$" });
  paper.succeed("pdf");
  const pdf = readFileSync(join(paper.root, "site/report.pdf"), "latin1");
  expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(2);
  expect(pdf).toMatch(/\/Dest \/page1-sec-b/);
  expect(pdf).not.toContain("file://");
});
