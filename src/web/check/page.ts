// One file that shows a paper's numbers beside the lines of output that they were traced to. It is for the person who
// checks, and is no part of the site: it holds whole sentences of the paper, and lines of the outputs.
import { basename } from "node:path";
import type { CheckedNumber, PaperCheck } from "../../audit/paper/check.ts";
import { explanation, oursText, placeInPaper, placeOfSource, surroundings } from "../../audit/paper/describe.ts";
import {
  countsOf,
  errorRateText,
  NUMBER_VERDICTS,
  partsOf,
  skippedByReason,
  verdictName,
  widelyDiffering,
  wrongNumbers,
} from "../../audit/paper/summary.ts";
import { describeProblem } from "../../core/errors.ts";
import { type Content, html, raw, toHtml } from "../../formats/html.ts";
import { Excerpts } from "./excerpts.ts";
import { type NumberLink, paperText } from "./paper-text.ts";
import { STYLE } from "./style.ts";

export function checkPage(check: PaperCheck, wasRun: boolean): string {
  const { numbers, papers } = check;
  const ids = new Map(numbers.map((checked, at) => [checked, `n${at + 1}`]));
  const link: NumberLink = (checked, isAnchor) =>
    html`<a${isAnchor && html` id="at-${ids.get(checked)}"`} class="${checked.verdict}" href="#${ids.get(checked)}" title="${verdictName(checked.verdict ?? "")}">${checked.paper.number.text}</a>`;
  const excerpts = new Excerpts(check.searched);
  const title = `Check of ${papers.map(({ file }) => basename(file)).join(" and ")}`;
  return toHtml(html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="recount check"><title>${title}</title><style>${raw(STYLE)}</style></head>
<body><main><h1>${title}</h1>
${overview(check, wasRun)}${wrongTable(numbers, link)}${partsTable(check, ids)}
<h2>The paper's numbers</h2>${paperText(numbers, link)}${unexamined(check)}</main>
<aside aria-label="Source"><p class="prompt">Choose a number to see the output that it was traced to.</p>
${numbers.map((checked) => checked.verdict && panel(checked, ids.get(checked) as string, excerpts))}</aside></body></html>
`);
}

function badge(verdict: string, count?: number): Content {
  return html`<span class="badge ${verdict}">${count !== undefined && `${count} `}${verdictName(verdict)}</span> `;
}

function overview(check: PaperCheck, wasRun: boolean): Content {
  const counts = countsOf(check.numbers);
  const basis = wasRun
    ? "The outputs are those that the pipeline computed."
    : "The outputs were searched as they lie. Nothing was rerun.";
  return html`<p>${NUMBER_VERDICTS.map((verdict) => badge(verdict, counts[verdict]))}</p><p>${basis} ${errorRateText(check)}</p>${[...widelyDiffering(partsOf(check)), ...check.warnings.map(describeProblem)].map((text) => html`<p>${text}</p>`)}`;
}

function table(heads: string[], rows: Content[][]): Content {
  const body = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return html`<div class="wide" tabindex="0"><table class="list"><thead><tr>${heads.map((head) => html`<th>${head}</th>`)}</tr></thead><tbody>${body}</tbody></table></div>`;
}

/** A long path wraps, after a slash if it can. */
function pathText(path: string): Content {
  return html`<span class="path">${path.split(/(?<=\/)/).map((part) => html`${part}<wbr>`)}</span>`;
}

function wrongTable(numbers: CheckedNumber[], link: NumberLink): Content {
  const rows = wrongNumbers(numbers).map((checked) => {
    const { paper, source } = checked;
    return [
      link(checked, false),
      source && oursText(paper, source),
      `${placeInPaper(paper)}: ${surroundings(paper)}`,
      source && pathText(placeOfSource(source)),
    ];
  });
  return rows.length > 0 && html`<h2>Not reproduced</h2>${table(["Printed", "Ours", "Where", "Source"], rows)}`;
}

function partsTable(check: PaperCheck, ids: Map<CheckedNumber, string>): Content {
  const rows = partsOf(check).map(({ name, verdict, counts, numbers, files }) => [
    html`<a href="#at-${ids.get(numbers[0])}">${name}</a>`,
    badge(verdict),
    `${counts.reproduced} of ${numbers.length}`,
    pathText(files.slice(0, 3).join(", ")),
  ]);
  return html`<h2>By table</h2>${table(["Part", "Verdict", "Reproduced", "Traced to"], rows)}`;
}

function unexamined({ numbers, leftOut }: PaperCheck): Content {
  const skipped = skippedByReason(numbers).map(([reason, alike]) => {
    const texts = alike.map(({ paper }) => paper.number.text);
    return html`<details><summary>${reason} (${alike.length})</summary><p>${texts.join("; ")}</p></details>`;
  });
  const files = leftOut.map(({ file, reason }) => html`<li>${file}: ${reason}</li>`);
  return [
    skipped.length > 0 && html`<h2>Skipped</h2>${skipped}`,
    files.length > 0 && html`<h2>Not searched</h2><ul>${files}</ul>`,
  ];
}

function panel(checked: CheckedNumber, id: string, excerpts: Excerpts): Content {
  const { paper, verdict = "", source } = checked;
  return html`<section id="${id}"><h2>${paper.number.text} ${badge(verdict)}</h2>
<p><a href="#at-${id}">${placeInPaper(paper)}</a>: ${surroundings(paper)}</p><p>${explanation(checked)}</p>
${source && excerpts.around(source, verdict)}</section>
`;
}
