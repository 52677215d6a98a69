import { rmSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { JSDOM } from "jsdom";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";

const files = {
  "pipeline/pipeline.yaml": `experiments:
  data: { run: data.ts, inputs: [secret.csv] }
figures:
  line: { run: show.ts#line, needs: [data] }
  heat: { run: show.ts#heat }
tables:
  rows: { run: show.ts#rows, needs: [data] }`,
  "pipeline/secret.csv": "name\nPRIVATE",
  "pipeline/data.ts": `export default () => ({ best: 0.456, nothing: NaN, label: "<i>$x$ @a {{ b }}",
    rows: [{ x: 1, y: 2, name: "=1+1" }, { x: 2, y: 3.25, name: "<script>" }] });`,
  "pipeline/show.ts": `export const line = ({ needs: { data: { rows } }, Plot }) => ({ rows, alt: "Two dots.",
    plot: { clip: true, marks: [Plot.dot(rows, { x: "x", y: "y", fill: "name", symbol: "name" })] } });
export const heat = ({ Plot }) => ({ rows: [], alt: "A ramp.",
    plot: { color: { type: "linear", range: ["black", "rgb(30,60,90)"] }, marks: [Plot.raster([1, 2, 3, 4], { width: 2, height: 2 })] } });
export const rows = ({ needs }) => ({ rows: needs.data.rows });`,
  "content/index.md": `\ufeff---\r\ntitle: A paper\r\nauthor: [One, Two]\r\n---\r\n
Best {{ data.best | fixed(2) }}, {{ data.label }}. See @eq-b, @fig-line, @tbl-rows, @sec-two, @sec-part [@k, p. 2].
<!-- PRIVATE -->`,
  "content/a.md": "# First\n\n$$a$$ {#eq-a}\n\n::: {#fig-heat}\nHeat.\n:::\n\n![A *dot*](dot.svg){#fig-dot}",
  "content/more/b.md": `# Second {#sec-two}\n\n## Part {#sec-part}\n\n$$b$$ {#eq-b}\n
[Back](../a.md#eq-a)[^n]\n\n[^n]: A note.\n\n::: {#fig-line}\nDots.\n:::\n\n::: {#tbl-rows}\nRows.\n:::`,
  "content/dot.svg": "<svg xmlns='http://www.w3.org/2000/svg'/>",
  "content/notes.txt": "PRIVATE",
  "content/refs.bib": "@book{k, author={Writer, Alex}, title={A book}, year=1999}",
};

const page = (paper, path) => new JSDOM(paper.read(`site/dist/${path}`)).window.document;

test("a site is numbered and linked across pages, keeps data as text, and gives nothing private away", () => {
  const paper = project(files);
  paper.succeed("build");
  const index = page(paper, "index.html");
  expect(index.querySelector(".byline + p").textContent.replaceAll("\u00a0", " ").trim()).toBe(
    "Best 0.46, <i>$x$ @a {{ b }}. See Equation 2.1, Figure 2.1, Table 2.1, Chapter 2, Section 2.1 (Writer 1999, 2).",
  );
  const second = page(paper, "more/b.html");
  expect(second.querySelector("#fig-line [role=img]").getAttribute("aria-label")).toBe("Two dots.");
  expect(second.querySelector("#tbl-rows").textContent).toContain("<script>");
  expect(second.querySelector("main script")).toBeNull();
  expect(page(paper, "a.html").querySelector("#fig-dot figcaption").textContent).toBe("Figure\u00a01.2. A dot");
  expect(paper.read("site/dist/data/tbl-rows.csv")).toBe("x,y,name\n1,2,'=1+1\n2,3.25,<script>\n");
  expect(paper.read("site/dist/provenance/figure-line.html")).toMatch(/source\/pipeline\/data.ts.html.*SHA-256/s);

  const site = paper.site();
  for (const [path, text] of site) {
    expect(text, path).not.toMatch(new RegExp(`PRIVATE|${paper.root}`));
    if (path.endsWith(".svg")) expect(() => new JSDOM(text, { contentType: "image/svg+xml" })).not.toThrow();
    if (!path.endsWith(".html")) continue;
    for (const [, address] of text.matchAll(/ (?:href|src)="(?!data:)([^"]*)"/g)) {
      expect([...site.keys()]).toContain(new URL(address, `http://site/base/${path}`).pathname.slice("/base/".length));
    }
  }
});

test("the site's bytes do not depend on the path, jobs, time zone or locale", () => {
  const [one, other] = [project(files), project(files)];
  one.succeed("build --jobs 1");
  other.succeed("build --jobs 3", { env: { ...process.env, TZ: "Asia/Tokyo", LC_ALL: "tr_TR.UTF-8" } });
  expect(one.site()).toEqual(other.site());
});

test("every fault is listed in one go with its line, and the last good site stays", () => {
  const paper = project(files);
  paper.succeed("build");
  const good = paper.site();
  const faults = [
    ["$\\frac{1}$", "Bad TeX"],
    ["$\\href{x}{y}$", "Bad TeX"],
    ["@eq-c", "Unknown reference @eq-c"],
    ["[@kk]", "Unknown citation @kk"],
    ["{{ data.bets }}", '{{ data.bets }} has no "bets".\n  Did you mean "best"?'],
    ["{{ data.nothing }}", "{{ data.nothing }} is NaN"],
    ["{{ data.rows }}", "{{ data.rows }} is not a single value"],
    ["{{ data.best | round }}", 'Unknown format "round"'],
    ["{{ gone | verdict }}", 'There is no claim "gone"'],
    ["so $$c$$ {#eq-a}", 'Duplicate label "eq-a"'],
    ["[x](gone.md)", 'The link or image "gone.md" leads nowhere'],
    ["[x](a.md#gone)", 'The link "a.md#gone" leads to no section'],
    ["![x](gone.png)", 'The link or image "gone.png" leads nowhere'],
    ['so <img src="lost.png">', 'The link or image "lost.png" leads nowhere'],
    ["[x](../../outside.txt)", "The link or image"],
    ["[^gone]", "The footnote [^gone] has no text"],
    ["::: {#fig-lime}", "This ::: block is never closed"],
  ];
  paper.write({ "content/z.md": faults.map(([text]) => text).join("\n") });
  paper.edit(
    "pipeline/show.ts",
    "[1, 2, 3, 4], { width: 2, height: 2 })",
    '[1], { width: 1, height: 1 }), Plot.dot([{ a: "1" }], { symbol: "a", fx: "b" })',
  );
  paper.edit("pipeline/show.ts", "Plot.dot(rows,", "Plot.dot(rows.map((row) => ({ ...row, x: String(row.x) })),");
  const errors = paper.fail("build");
  for (const [index, [, message]] of faults.entries())
    expect(errors).toContain(`content/z.md:${index + 1}: ${message}`);
  expect(errors).toMatch(/pipeline.yaml:4:3: figure:line failed: Plot: .*strings that appear to be numbers/);
  expect(errors).toMatch(/pipeline.yaml:5:3: figure:heat failed: A mark uses the field "b"/);
  expect(paper.site()).toEqual(good);
});

test("a prose edit runs no task, an unchanged build loads no renderer, and a deleted page leaves", () => {
  const paper = project({ ...files, "content/z.md": "Untitled." });
  paper.succeed("build");
  expect(page(paper, "z.html").querySelector("h1").textContent).toBe("3 Z");
  const loaded = () => paper.call("build", { env: { ...process.env, NODE_DEBUG: "module" } }).stderr;
  expect(loaded()).not.toMatch(/markdown\.js|typeset\.js|highlight\.js|graph\.js|pandoc/);
  paper.edit("content/a.md", "Heat.", "Warmth.");
  rmSync(join(paper.root, "content/z.md"));
  const afterEdit = loaded();
  expect(afterEdit).toContain("markdown.js");
  expect(afterEdit).not.toMatch(/typeset\.js|pandoc|computed/);
  expect(paper.site().get("a.html")).toContain("Warmth.");
  expect(paper.site().has("z.html")).toBe(false);
});

test("each pixel of a heat map has the colour of its own value", () => {
  const paper = project(files);
  paper.succeed("build");
  const image = page(paper, "a.html").querySelector("#fig-heat image[transform]");
  const { data } = decode(Buffer.from(image.getAttribute("href").split(",")[1], "base64"));
  expect([...data]).toEqual([0, 1, 2, 3].flatMap((step) => [10 * step, 20 * step, 30 * step, 255]));
});

test.each([
  ["plot: { marks: [] }", /has no "alt"/],
  ['alt: "Nothing.", plot: Plot.plot({})', /show.ts:1:\d+: .*does not call Plot.plot itself/],
])("a figure that returns %s is told what to change", (fields, message) => {
  const paper = project({
    "pipeline/pipeline.yaml": "figures:\n  a: { run: show.ts }",
    "pipeline/show.ts": `export default ({ Plot }) => ({ rows: [], ${fields} });`,
  });
  expect(paper.fail("build")).toMatch(message);
});
