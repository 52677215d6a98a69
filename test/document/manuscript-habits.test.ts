// What authors bring from Quarto and LaTeX, from the text to the built page.
import { JSDOM } from "jsdom";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";

const PAGE = String.raw`---
title: Proben in $\alpha^2$
lang: de
version: 1.10
funding: { grants: [A-1, "*B-2*"] }
keywords: ["*E. coli*", "PM~2.5~"]
---

::: {#meta}
{{< meta version >}}
{{< meta funding.grants >}}; {{< meta funding.grants.1 >}} {{{< meta title >}}}
:::

$$a$$ {#eq-before}

\begin{subequations}
\label{eq:system} % SECRET
\begin{align} b \label{b} \\ c \tag{x} \\ \intertext{so $y$,} d \label{d} \end{align}
\end{subequations}

$$e$$ {#eq-after}

::: {#numbers}
\eqref{eq:system} \eqref{b} \eqref{d} [-@eq-after] {{ count.n | int }}
:::

+-------+-----------+
| Group | Men       |
|       +-----+-----+
|       | n   | p   |
+=======+====:+====:+
| Exposed           |
+-------+-----+-----+
| A     | 12  | 0.5 |
+-------+-----+-----+

::: {#tbl-powers}
Powers.
:::

::: remark
Plain.
:::

::: {#tbl-raw}
FENCE{=html}
<table><tr><td>from gt</td></tr></table>
FENCE

Raw.
:::
`.replaceAll("FENCE", "```");

test("a manuscript keeps what its author brought along", () => {
  const paper = project({
    "content/index.md": PAGE,
    "pipeline/pipeline.yaml": "experiments:\n  count: { run: ./count.ts }\ntables:\n  powers: { file: p.csv }",
    "pipeline/count.ts": "export default () => ({ n: 1234 });",
    "pipeline/p.csv": "p\n1.5e-9\n12.25\n",
  });
  const warnings = paper.call("build").stderr;
  const page = new JSDOM(paper.read("site/dist/index.html")).window.document;
  const all = (selector) => [...page.querySelectorAll(`main ${selector}`)];
  const text = (selector) =>
    all(selector)[0]
      .textContent.replace(/[ \n]+/g, " ")
      .trim();

  // The front matter is quoted as it was typed, and a key that is quoted has an effect.
  expect.soft(text("#meta")).toBe("1.10 A-1, B-2; A-1 {{< meta title >}}");
  expect.soft(warnings).not.toContain("no effect");
  expect.soft(text(".keywords")).toBe("Schlüsselwörter: E. coli, PM2.5");

  // A browser's tab shows no TeX.
  expect.soft(page.title).toBe("Proben in α²");

  // Subequations take one number between them, and a German thousand has no comma.
  expect.soft(text("#numbers")).toBe("(2) (2a) (2b) 3 1\u202f234");
  expect.soft(text(".subequations")).toMatch(/so y.*,/);
  expect.soft(page.body.innerHTML).not.toContain("SECRET");

  // A grid table's cells span columns and rows.
  const spans = (row) => [...row.cells].map((cell) => `${cell.textContent} ${cell.rowSpan}×${cell.colSpan}`);
  expect
    .soft([...all("table")[0].rows].map(spans))
    .toEqual([["Group 2×1", "Men 1×2"], ["n 1×1", "p 1×1"], ["Exposed 1×3"], ["A 1×1", "12 1×1", "0.5 1×1"]]);

  // A column with powers of ten is padded before its whole parts.
  expect.soft(all("td.powers").map((cell) => cell.dataset.pad)).toEqual(["1", undefined]);

  // A remark does not take the theme's class of that name.
  expect.soft(all(".theorem-remark")[0].className).toBe("theorem theorem-remark");

  // LaTeX counts subequations as the site does, and gets a table that was raw HTML.
  paper.succeed("export latex");
  expect.soft(paper.read("site/report-latex/main.tex")).toMatch(/\\begin\{subequations\}.*so.*\\end\{subequations\}/s);
  expect.soft(paper.read("site/report-latex/tables/tbl-raw.tex")).toContain("from gt");
});
