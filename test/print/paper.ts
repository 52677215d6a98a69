// A paper with one of everything, and text from data that is markup in some format.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { encode } from "fast-png";
import { expect } from "vitest";

export const AWKWARD = ["50% & up_", "#1 $5 {x}", "a\\b ~ c^2", "- 3", "1. <b>*x*</b>", "// [y] @z", "α ≤ ½"];

const covariates = "age sex income education smoking alcohol exercise diabetes region cohort season hospital".split(
  " ",
);
const longModel = covariates.map((name, index) => String.raw` + \beta_{${index + 1}} \text{${name}}`).join("");

export const paper = {
  "pipeline/pipeline.yaml": `
experiments:
  fit: { run: ./code.ts#fit }
figures:
  curve: { run: ./code.ts#curve }
tables:
  labels: { run: ./code.ts#labels, needs: [fit] }
  long: { run: ./code.ts#long }
  wide: { run: ./code.ts#wide }
claims:
  share: { source: "[@student1908, p. 3]", says: The share is 0.81., numbers: { fit.r2: "0.81" } }
`,
  "pipeline/code.ts": `
export const fit = () => ({ r2: 0.8125, labels: ${JSON.stringify(AWKWARD)} });
export const labels = ({ needs }) => ({ rows: needs.fit.labels.map((label, n) => ({ label, n })) });
export const long = () => ({ rows: Array.from({ length: 90 }, (_, n) => ({ Repeated: "row" + n, n })) });
export const wide = () => ({ rows: [Object.fromEntries(Array.from({ length: 30 }, (_, n) => ["c" + n, 7000 + n]))] });
export function curve({ Plot }) {
  const rows = [1, 2, 3].map((x) => ({ x, growth: x * x }));
  return { rows, alt: "A rising curve.", plot: { marks: [Plot.line(rows, { x: "x", y: "growth" })] } };
}`,
  "content/a.png": encode({ width: 4, height: 2, channels: 3, data: new Uint8Array(24).fill(99) }),
  "content/references.bib": String.raw`
@article{student1908, author={Student}, title={The probable error of a mean}, journal={Biometrika}, year=1908}
@online{müller, author={M{\"u}ller, A.}, title={Costs \& risks}, date={2020-01-02}, url={https://example.org/a_b}}
@book{uncited, author={Nobody, N.}, title={Unread}, year=2000}`,
  "content/index.md": String.raw`---
title: Shrinkage & sparse tables
author:
  - { name: First Author, affiliation: Example University, email: first@example.org, corresponding: true }
  - { name: Second Author, affiliation: Example Institute }
date: 2024-03-01
abstract: We study $\hat\theta$, after @student1908.
keywords: [odds ratio]
---

## Model {#sec-model}

The share is {{ fit.r2 | fixed(2) }}, so $R^2 = {{ fit.r2 | fixed(3) }}$ [@müller, p. 3].[^why] The group is
{{ fit.labels.0 }}: {{ share | verdict }}. See @eq-model, @eq-second, @fig-curve, @fig-left, @tbl-labels and @thm-main.

[^why]: A real footnote.

$$ y = \beta_0${longModel} $$ {#eq-model}

\begin{align}
x &= {n \choose k} \in \R \\
z &= \left(\begin{array}{c|c} a & b \end{array}\right) \label{eq-second}
\end{align}

::: {#thm-main}
## Unbiasedness
It is unbiased.
:::

::: {.proof}
By linearity.
:::

::: {.callout-warning title="Mind the zeros"}
It is undefined there.
:::

::: {#fig-curve}
Growth.^[A note in a caption.]
:::

::: {#fig-both layout-ncol=2}
![Left](a.png){#fig-left width=90%}

![Right](a.png){#fig-right width=90%}

Two panels
:::

::: {#tbl-labels}
Labels.
:::

::: {#tbl-long}
Many rows.
:::

::: {#tbl-wide}
Many columns.
:::

::: {.landscape}
Sideways.

- [ ] todo
- [x] done
:::

::: {.content-visible when-format="html"}
WEBONLY
:::

::: {.content-visible unless-format="html"}
PRINTONLY
:::

<table><tr><th colspan="2">Own HTML</th></tr><tr><td>{{ fit.r2 | percent(0) }}</td><td>m<sup>2</sup></td></tr></table>

<svg width="90" height="30"><text y="20" font-family="'Source Sans 3'">Sketch</text></svg>

Its hash is ${"`"}${"0123456789abcdef".repeat(9)}END${"`"}, and $\sum_i |x_{i+}| (x - y)^2 \mathbb{1} \mathbbm{1} \in [0, 1)$.

## Details {#sec-details .appendix}

As in @sec-model and @sec-details.
`,
};

export const book = {
  "site/site.yaml": `
title: Two studies
csl: numeric.csl
pages:
  - index.md
  - { part: First study, pages: [one.md] }
  - { part: Second study, pages: [two.md] }
`,
  "content/index.md": "---\ntitle: Two studies\nauthor: An Author\n---\n\nAn overview.\n",
  "content/one.md": "# Opening {#sec-one}\n\n## Method\n\nBy [@a].\n\n$$ a = 1 $$ {#eq-one}\n",
  "content/two.md": "# Closing\n\n## Method\n\nBy [@b], @eq-one and @eq-two.\n\n$$ b = 2 $$ {#eq-two}\n",
  "content/references.bib":
    "@book{a, author={Adams, A}, title={Alpha}, year=2001}\n@book{b, author={Brown, B}, title={Beta}, year=2002}",
};

/** A PDF does not say where its spaces are. */
export function expectWords(text, expected) {
  for (const words of expected) expect(text.replace(/[\s\u200b]/g, ""), words).toContain(words.replace(/\s/g, ""));
}

export function isInstalled(program, flag = "--version") {
  return spawnSync(program, [flag]).status === 0;
}

/** Each page's text, with single spaces. */
export function pdfPages(folder, name) {
  const text = execFileSync("pdftotext", ["-layout", join(folder, name), "-"], { encoding: "utf8", stdio: "pipe" });
  return text
    .split("\f")
    .slice(0, -1)
    .map((page) => page.replace(/\s+/g, " "));
}
