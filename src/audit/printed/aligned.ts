// A table whose cells are set apart by spaces: from a console, a log file or a PDF.

import type { GridRow } from "../../formats/csv/grid.ts";
import type { IsKnown, PrintedGrid, TextLine } from "./grid.ts";
import { printedNumbers } from "./number.ts";
import { rowsByWords } from "./words.ts";

interface Span {
  from: number;
  to: number;
}

const RULE = /^[\s+|]*[-=_─━]{3}[-=_─━\s+|]*$/;
/** Stata draws a bar after the labels. */
const COLUMN_RULE = /(?<= )\|(?!\S)/g;
/** Words with single spaces between them, up to a decimal number that starts a cell of its own. */
const PHRASE = /\S+(?:(?:(?<=[=<>±,;–-]|\bto) | (?!(?:< ?)?[-−]?\d*\.\d))\S+)*/g;

export function readAligned(source: string, isKnown: IsKnown): PrintedGrid {
  const lines = source
    .split("\n")
    .map((text, index) => ({ line: index + 1, text: text.replace(COLUMN_RULE, " ") }))
    .filter(({ text }) => text.trim() && !RULE.test(text));
  const isAligned = lines.some(({ text }) => /\S {2,}\S/.test(text));
  return isAligned ? { rows: byPosition(lines) } : { rows: rowsByWords(lines, isKnown), separator: " " };
}

/** Columns are where the rows of numbers have their cells; a heading goes to the first column that it reaches. */
function byPosition(lines: TextLine[]): GridRow[] {
  const phrases = lines.map(({ text }) => [...text.matchAll(PHRASE)]);
  const isNumbers = phrases.map((row) => row.slice(1).some(([text]) => !text.startsWith("*") && printedNumbers(text)));
  const columns = mergeSpans(
    phrases
      .filter((_, index) => isNumbers[index])
      .flat()
      .map(spanOf),
  );
  return lines.map(({ line }, index) => {
    const cells = columns.map(() => "");
    const pieces = phrases[index].flatMap((phrase) =>
      isNumbers[index] ? [{ text: phrase[0], ...spanOf(phrase) }] : cutAtEdges(phrase, columns),
    );
    for (const piece of pieces) {
      const gaps = columns.map(({ from, to }) => Math.max(0, from - piece.to + 1, piece.from - to + 1));
      const at = gaps.indexOf(Math.min(...gaps));
      if (at >= 0) cells[at] = `${cells[at]} ${piece.text}`.trim();
    }
    return { line, cells };
  });
}

/** Stars hang beyond a column's edge, so they are left out. */
function spanOf({ 0: text, index }: RegExpExecArray): Span {
  return { from: index, to: index + text.replace(/(?<=\d) ?(?:\*+| \.)$/, "").length };
}

function mergeSpans(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const { from, to } of spans.sort((a, b) => a.from - b.from)) {
    const last = merged.at(-1);
    if (last && from < last.to) last.to = Math.max(last.to, to);
    else merged.push({ from, to });
  }
  return merged;
}

/** R sets its headings one space apart, each ending where its column does. */
function cutAtEdges({ 0: text, index }: RegExpExecArray, columns: Span[]): (Span & { text: string })[] {
  const end = index + text.length;
  const isFlushRight = index > 0 && columns.some(({ to }) => to === end);
  const cuts = columns.flatMap(({ to }) => (isFlushRight && text[to - index] === " " ? to : []));
  return [index, ...cuts].map((from, at) => {
    const to = cuts[at] ?? end;
    return { from: from + Number(at > 0), to, text: text.slice(from - index, to - index).trim() };
  });
}
