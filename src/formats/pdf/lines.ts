// A page's words as lines in reading order. Files draw one column of text after another, so their own order parts the
// columns. They draw a table's cells in any order, so what stands side by side outside running text is joined.
import { groupBy } from "../../core/group.ts";
import { raised, type Word } from "./words.ts";
import { withCellsUnwrapped } from "./wrapped-cells.ts";

export interface Line {
  /** Counts from 1. */
  page: number;
  words: Word[];
  left: number;
  right: number;
  base: number;
  size: number;
  turns: number;
}

/** In lines. A longer jump up the page starts a new column, and a shorter one a new cell. */
const TALLEST_CELL = 6;
const FEWEST_RUNNING_WORDS = 5;

export function linesOf(words: Word[], page: number): Line[] {
  const directions = [...groupBy(words, ({ turns }) => turns).values()].sort((a, b) => b.length - a.length);
  return directions.flatMap((turned) =>
    joinFlows(flowsOf(piecesOf(withCellsUnwrapped(turned), page)))
      .flat()
      .map(withRaisedWords),
  );
}

export function textOf({ words }: { words: Word[] }): string {
  return words.map(({ text }) => text).join(" ");
}

/** Whether it is mostly words, with no gap that could part two cells. */
export function isRunningText({ words, size }: Line): boolean {
  if (words.filter(({ text }) => /\p{L}{2}/u.test(text)).length < FEWEST_RUNNING_WORDS) return false;
  const gaps = words.slice(1).map((word, at) => (word.left - words[at].right) / size);
  // A justified line stretches all its spaces alike, and those after a stop further.
  const widest = Math.max(1, Math.min(1.4, 2 * gaps.toSorted((a, b) => a - b)[gaps.length >> 1]));
  return gaps.every((gap, at) => gap < (/[.,;:?]$/.test(words[at].text) ? 1.6 : widest));
}

export function lineOf(words: Word[], page: number): Line {
  // Raised and lowered words are smaller than the rest.
  const { base, size, turns } = words.reduce((main, word) => (word.size > 1.05 * main.size ? word : main));
  return { page, words, left: words[0].left, right: words[words.length - 1].right, base, size, turns };
}

function isLevel(a: Pick<Word, "base" | "size">, b: Pick<Word, "base" | "size">): boolean {
  const [smaller, larger] = a.size < b.size ? [a.size, b.size] : [b.size, a.size];
  return Math.abs(a.base - b.base) < (smaller < 0.9 * larger ? 0.55 : 0.35) * Math.min(larger, 1.6 * smaller);
}

/** Runs of words that are drawn one after another, from left to right. */
function piecesOf(words: Word[], page: number): Line[] {
  const runs: Word[][] = [];
  words.forEach((word, at) => {
    const last = words[at - 1];
    if (last && isLevel(last, word) && word.left > last.right - word.size) runs[runs.length - 1].push(word);
    else runs.push([word]);
  });
  return partColumns(runs.map((run) => lineOf(run, page)));
}

/** A few files draw across both columns, a line at a time. */
function partColumns(pieces: Line[]): Line[] {
  const gutters = pieces.flatMap(({ words, page, size }) => {
    const at = words.findIndex((word, at) => at > 0 && word.left - words[at - 1].right > 1.2 * size);
    const halves = at > 0 ? [words.slice(0, at), words.slice(at)] : [];
    return halves.length > 0 && halves.every((half) => isRunningText(lineOf(half, page))) ? [words[at].left] : [];
  });
  if (gutters.length < Math.max(5, pieces.length / 4)) return pieces;
  const gutter = gutters.sort((a, b) => a - b)[gutters.length >> 2] - 1;
  const sides = pieces.map(({ words }) =>
    words.some(({ left, right }) => left < gutter - 2 && right > gutter - 2)
      ? [words, []]
      : [words.filter(({ left }) => left < gutter), words.filter(({ left }) => left >= gutter)],
  );
  return [0, 1].flatMap((side) =>
    sides.flatMap((both) => (both[side].length ? [lineOf(both[side], pieces[0].page)] : [])),
  );
}

/** Runs of pieces that go down the page. */
function flowsOf(pieces: Line[]): Line[][] {
  const flows: Line[][] = [];
  pieces.forEach((piece, at) => {
    const last = pieces[at - 1];
    const rise = last ? (last.base - piece.base) / (1.2 * piece.size) : Infinity;
    const isNextColumn = rise > 0.5 && last && piece.left > last.right && isRunningText(piece) && isRunningText(last);
    if (rise > TALLEST_CELL || (isNextColumn && piece.words.length > 7)) flows.push([piece]);
    else flows[flows.length - 1].push(piece);
  });
  return flows.map((flow) => flow.reduce(addPiece, []));
}

/** A flow that is neither text nor a table of its own, and stands level with the one before, is one of its columns. */
function joinFlows(flows: Line[][]): Line[][] {
  const joined: Line[][] = [];
  for (const flow of flows) {
    const last = joined.at(-1) ?? [];
    const level = flow.filter((line) => last.some((other) => isLevel(line, other) && !isRunningText(other)));
    if (level.length > 0.6 * flow.length && !flow.some(isRunningText)) flow.reduce(addPiece, last);
    else joined.push(flow);
  }
  return joined.map((flow) => flow.sort((a, b) => a.base - b.base));
}

function addPiece(lines: Line[], piece: Line): Line[] {
  const at = lines.findLastIndex((line) => isLevel(line, piece));
  if (at < 0) {
    lines.push(piece);
    return lines;
  }
  // Bold type is sometimes made by drawing a word twice.
  const isRepeat = (word: Word): boolean =>
    lines[at].words.some(({ text, left }) => text === word.text && Math.abs(left - word.left) < 1);
  const words = [...lines[at].words, ...piece.words.filter((word) => !isRepeat(word))];
  lines[at] = lineOf(
    words.sort((a, b) => a.left - b.left),
    piece.page,
  );
  return lines;
}

function withRaisedWords(line: Line): Line {
  const isRaised = ({ base, size }: Word): boolean => size < 0.85 * line.size && base < line.base - 0.2 * line.size;
  return line.words.some(isRaised) && !line.words.some(({ lines }) => lines)
    ? { ...line, words: line.words.map((word) => (isRaised(word) ? raised(word) : word)) }
    : line;
}
