import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { accessibilityFaults, useBrowser } from "../support/browser.ts";
import { pdfOf } from "../support/pdf.ts";
import { project } from "../support/project.ts";
import { PHONE } from "./trial.ts";

const openAddress = useBrowser();
const PAGE = `# Layouts

Some text. [A remark.]{.aside}

::: {#fig-all layout="[[1,1],[1]]" fig-cap-location=top}
![One](a.pdf){#fig-one}

![Two](a.pdf){#fig-two}

![Three](a.pdf){#fig-three}

All three.
:::

::: panel-tabset
## R

In R.

## Python

In Python.
:::

{{< include table.html >}}
`;

function open(viewport) {
  const { root, succeed } = project({
    "content/index.md": PAGE,
    "content/a.pdf": pdfOf([[["Drawn", 50, 50]]]),
    "content/table.html": readFileSync("test/fixtures/written/kable.html"),
  });
  succeed("build");
  return openAddress(pathToFileURL(join(root, "site/dist/index.html")).href, { viewport });
}

test("parts stand in their rows below their caption, a remark at the edge, and one tab is open", async () => {
  const page = await open({ width: 1280, height: 800 });
  const selectors = ["#fig-one img", "#fig-two img", "#fig-three img", "#fig-all > figcaption", "span.aside"];
  const [one, two, three, caption, remark] = await Promise.all(
    selectors.map((each) => page.locator(each).boundingBox()),
  );
  expect(two.y).toBe(one.y);
  expect(one.height / one.width).toBeCloseTo(4 / 3, 1);
  expect(three.y).toBeGreaterThan(one.y + one.height);
  expect(caption.y).toBeLessThan(one.y);
  expect(remark.x).toBeGreaterThan(two.x);

  const shown = () => Promise.all(["In R.", "In Python."].map((text) => page.getByText(text).isVisible()));
  expect(await shown()).toEqual([true, false]);
  await page.getByRole("radio", { name: "R", exact: true }).press("ArrowRight");
  expect(await shown()).toEqual([false, true]);
  expect(await accessibilityFaults(page)).toEqual([]);
});

test("on a phone, nothing widens the page", async () => {
  const page = await open(PHONE);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
});
