// A table whose cells are set apart by spaces: from a console, a log file or a PDF.
import type { PrintedGrid, PrintedRow } from "./grid.ts";
import { numbersIn } from "./number.ts";

interface Line {
  line: number;
  text: string;
}

interface Span {
  from: number;
  to: number;
}

const RULE = /^[\s+|]*[-=_─━]{3}[-=_─━\s+|]*$/;
/** A word or number, with the brackets and stars that follow it. */
const WORD = /(?:[<>] )?(?:[([][^)\]]*[)\]]\S*|\S+)(?: [([][^)\]]*[)\]]\S*| (?:\*+|\.)(?!\S))*/g;
/** Words with single spaces between them, up to a decimal number that starts a cell of its own. */
const PHRASE = /\S+(?:(?:(?<=[=<>±,;–-]|\bto) | (?!(?:< ?)?[-−]?\d*\.\d))\S+)*/g;

export function readAligned(source: string): PrintedGrid {
  const lines = source
    .split("\n")
    .map((text, index) => ({ line: index + 1, text }))
    .filter(({ text }) => text.trim() && !RULE.test(text));
  const isAligned = lines.some(({ text }) => /\S {2,}\S/.test(text));
  return { rows: isAligned ? byPosition(lines) : byWords(lines) };
}

/** With single spaces, the numbers are counted from the right, and the words before them are the row's label. */
function byWords(lines: Line[]): PrintedRow[] {
  const rows = lines.map(({ line, text }) => ({ line, cells: [...(text.match(WORD) ?? [])] }));
  const counts = rows.map(
    ({ cells }) => cells.length - 1 - cells.findLastIndex((cell, at) => at === 0 || !numbersIn(cell)),
  );
  const count = counts.findLast(Boolean);
  if (!count) return [];
  return rows.map(({ line, cells }, index) => {
    const isText =
      /^Table \w*\d/i.test(lines[index].text) || (counts[index] === 0 && counts.slice(0, index).some(Boolean));
    if (isText) return { line, cells: [cells.join(" ")] };
    return { line, cells: [cells.slice(0, -count).join(" "), ...cells.slice(-count)] };
  });
}

/** Columns are where the rows of numbers have their cells; a heading goes to the first column that it reaches. */
function byPosition(lines: Line[]): PrintedRow[] {
  const phrases = lines.map(({ text }) => [...text.matchAll(PHRASE)]);
  const isNumbers = phrases.map((row) => row.slice(1).some(([text]) => !text.startsWith("*") && numbersIn(text)));
  const columns = mergeSpans(
    phrases
      .filter((_, index) => isNumbers[index])
      .flat()
      .map(spanOf),
  );
  return lines.map(({ line }, index) => {
    const cells = columns.map(() => "");
    for (const piece of phrases[index].flatMap((phrase) =>
      isNumbers[index] ? [{ text: phrase[0], ...spanOf(phrase) }] : cutAtEdges(phrase, columns),
    )) {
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
