// The sentences and tables of a paper that hold its numbers, with each number a link.
import type { CheckedNumber } from "../../audit/paper/check.ts";
import { placeInPaper } from "../../audit/paper/describe.ts";
import { groupBy } from "../../core/group.ts";
import { type Content, html } from "../../formats/html.ts";
import type { Passage, Table } from "../../formats/numbers/blocks.ts";

/** `isAnchor` is set where the number stands in the paper, so that other links can lead there. */
export type NumberLink = (checked: CheckedNumber, isAnchor: boolean) => Content;

export function paperText(numbers: CheckedNumber[], link: NumberLink): Content {
  return [...groupBy(numbers, ({ paper }) => paper.block)].map(([block, within]) => {
    const first = within.find(({ verdict }) => verdict);
    if (!first) return undefined;
    const byPassage = groupBy(within, ({ paper }) => paper.passage);
    const marked = (passage: Passage): Content => markedText(passage, byPassage.get(passage) ?? [], link);
    const place = html`<span class="place">${placeInPaper(first.paper)}</span>`;
    if (block.kind === "table")
      return html`<p>${place} <b>${first.paper.table?.name}</b> ${block.caption.map(marked)}</p>${tableOf(block, marked)}`;
    const shown = block.passages.filter((passage) => byPassage.get(passage)?.some(({ verdict }) => verdict));
    return html`<p>${place} ${shown.map((passage) => [marked(passage), " "])}</p>`;
  });
}

function markedText({ text }: Passage, numbers: CheckedNumber[], link: NumberLink): Content {
  let done = 0;
  const parts = numbers.map((checked): Content => {
    const { start, text: digits } = checked.paper.number;
    const before = text.slice(done, start);
    done = start + digits.length;
    return [
      before,
      checked.verdict
        ? link(checked, true)
        : html`<span class="skipped" title="Skipped: ${checked.skipped}">${digits}</span>`,
    ];
  });
  return [parts, text.slice(done)];
}

function tableOf({ columns, rows, notes }: Table, marked: (passage: Passage) => Content): Content {
  const shown = new Set<Passage>();
  const once = (passage: Passage | undefined): Content =>
    passage && !shown.has(passage) && shown.add(passage) && marked(passage);
  const heads = columns.map(
    ({ headings }) => html`<th>${headings.map((heading) => html`<div>${once(heading) || heading.text}</div>`)}</th>`,
  );
  const body = rows.map(({ panel, cells }) => {
    const title = once(panel);
    return [
      title && html`<tr><th colspan="${columns.length}">${title}</th></tr>`,
      html`<tr>${cells.map((cell) => html`<td>${once(cell)}</td>`)}</tr>`,
    ];
  });
  return html`<div class="wide" tabindex="0"><table class="printed"><thead><tr>${heads}</tr></thead><tbody>${body}</tbody></table></div>${notes.map((note) => html`<p class="note">${marked(note)}</p>`)}`;
}
