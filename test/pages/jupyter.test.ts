import { describe, expect, test } from "vitest";
import { chunk, hasJupyter, manuscript, notebook } from "../support/manuscript.ts";

const PLOT = ["import matplotlib.pyplot as plt", "plt.plot([1, 2])"];

describe.skipIf(!hasJupyter)("a page in Python", () => {
  test("runs a notebook afresh, and again only when its code or data change", () => {
    const table = "'<table><tr><th>n</th></tr><tr><td>%d</td></tr></table>' % n";
    const paper = manuscript({
      "paper.ipynb": notebook([
        "---\ntitle: Counts\nexecute: { echo: false }\n---",
        ['n = int(open("n.txt").read())', 'print("read", n)'],
        "@fig-line and @tbl-n have `{python} n`, or `{python} f'{n:.1f}*'`.",
        ["#| label: fig-line", "#| fig-cap: A line", ...PLOT],
        ["#| label: tbl-n", "#| tbl-cap: A count", "from IPython.display import HTML", `HTML(${table})`],
        ["#| output: false", "'hidden'"],
        ["#| eval: false", "#| echo: true", "never()"],
      ]),
      "n.txt": "3",
    });
    paper.build();
    expect(paper.text()).toMatch(
      /^ ?Counts ?read 3 ?Figure 1 and Table 1 have 3, or 3\.0\*\..*A line.*A count ?n ?3 ?never\(\) ?$/,
    );
    expect(paper.page().querySelector("img").getAttribute("src")).toMatch(/\.svg$/);
    paper.edit("paper.ipynb", " have ", " show ");
    expect(paper.build().ran).toEqual({});
    paper.write({ "n.txt": "4" });
    expect(paper.build().ran).toEqual({ "paper.ipynb": "n.txt changed" });
    expect(paper.text()).toContain("show 4");
    paper.succeed("verify --update paper.ipynb");
    expect(paper.succeed("verify paper.ipynb")).toMatch(/\d+ identical\.$/m);
  });

  test("gives an error its cell and line", () => {
    const paper = manuscript({ "paper.ipynb": notebook(["Text", ["#| echo: false", "x = 1", "x / 0"]]) });
    const line =
      paper
        .read("paper.ipynb")
        .split("\n")
        .findIndex((text) => text.includes("x / 0")) + 1;
    expect(paper.fail("build paper.ipynb")).toContain(
      `paper.ipynb:${line}: ZeroDivisionError: division by zero\n  | cell 2, line 3: x / 0`,
    );
  });

  test("is embedded in another page from a run of its own", () => {
    const paper = manuscript({
      "paper.qmd": "See @fig-line.\n\n{{< embed work/plots.ipynb#fig-line >}}\n",
      "work/plots.ipynb": notebook([
        "A private remark",
        ["print('other')"],
        ["#| label: fig-line", "#| fig-cap: A line", ...PLOT],
      ]),
    });
    paper.build();
    expect(paper.text()).toMatch(/See Figure 1\. ?Figure 1.{0,3}A line ?$/);
    expect(paper.read(`site/dist/${paper.page().querySelector("img").getAttribute("src")}`)).toContain("<svg");
    expect([...paper.site().values()].join()).not.toMatch(/private remark|STORED/);
    paper.edit("paper.qmd", "#fig-line", "#fig-lime");
    expect(paper.fail("build paper.qmd")).toMatch(/paper.qmd:3: .*fig-lime.*\n.*fig-line/);
  });

  test("names a missing kernel, with the command that installs it", () => {
    const paper = manuscript({ "paper.qmd": chunk("julia", "1") });
    expect(paper.fail("build paper.qmd")).toMatch(/paper.qmd: Jupyter has no kernel for julia\.\n.*IJulia/);
  });
});
