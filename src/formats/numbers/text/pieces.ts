// The words of a line, joined where they make one number with its marks, such as "< 0.01 **" or "1.2 (0.9, 1.5)".
import type { Fragment, Position, Word } from "../blocks.ts";
import { type CellKind, kindOf } from "../cell.ts";
import { joinFragments } from "../passage.ts";
import { DASH, STAR } from "../printed.ts";

export interface Piece extends Word {
  kind: CellKind;
  /** Whether a wide gap or a bar comes before it, which no cell holds. */
  isApart: boolean;
}

/** The narrowest gap that is more than a space. */
const WIDE_GAP = 1.5;

const WORD = /\S+/g;
/** Stata may set a number hard against its bar, whereas the bars of P>|t| are part of it. */
const WORD_AMONG_BARS = /\|(?=[-\d.]+(?!\S))|\S*?[^\s|](?=\|(?!\S))(?<!\|\w)|\S+/g;
const BAR = /^[|│┃┆]$/;
const RULE = /^[+|:│├┼┌└╞]*[-=_─━═]{3}[-=_─━═+|:┼┬┴┤┐┘╪╡]*$/;
const MARK = new RegExp(`^(?:${STAR}+|[.%†‡+])$`);
const STARS = new RegExp(`^${STAR}+$`);
const PREFIX = /^[([]?(?:[<>≤≥]=?|−|[-−–]?[$€£])$/;
const JOINS = new RegExp(String.raw`^(?:[±×x/]|\+/-|to|${DASH})$`);
/** As statsmodels heads the limits of an interval, and as a label lists groups or ends a bracket. */
const NO_RESULT = /^(?:\[0\.025|0\.975\]|\d+[,;)])$/;
const MOST_WORDS_IN_BRACKETS = 7;

/** The words of a line in a font of fixed width. */
export function wordsOf(text: string, position: Position): Word[] {
  const words: Word[] = [];
  const word = text.includes("|") ? WORD_AMONG_BARS : WORD;
  for (let found = word.exec(text); found; found = word.exec(text))
    words.push({ text: found[0], position, from: found.index, to: word.lastIndex });
  return words;
}

/** Text from a PDF may have raised stars, and the 2 of R², on a line of their own above the rest. */
export function withRaisedLinesLowered(lines: Word[][]): Word[][] {
  const lowered = [...lines];
  for (const [at, words] of lines.entries()) {
    const below = lines[at + 1] ?? [];
    const follows = (raised: Word, word: Word): boolean => Math.abs(raised.from - word.to) < 5;
    const isRaised = (word: Word): boolean =>
      STARS.test(word.text)
        ? below.some(({ text, from }) => /\d/.test(text) && from < word.from)
        : word.text === "2" && below.some((other) => /R$/.test(other.text) && follows(word, other));
    if (words.length === 0 || !words.every(isRaised)) continue;
    lowered[at + 1] = [...below];
    for (const word of words) {
      const host = below.findLastIndex(({ from }) => from < word.from);
      if (host >= 0) lowered[at + 1][host] = { ...below[host], text: below[host].text + word.text };
    }
    lowered[at] = [];
  }
  return lowered;
}

export function isRule(words: Word[]): boolean {
  return (
    words.length > 0 &&
    words.every(({ text }) => RULE.test(text) || BAR.test(text)) &&
    words.some(({ text }) => RULE.test(text))
  );
}

export function piecesOf(words: Word[]): Piece[] {
  const pieces: Piece[] = [];
  const isClose = (at: number): boolean => at > 0 && at < words.length && words[at].from - words[at - 1].to < WIDE_GAP;
  for (let at = 0; at < words.length; ) {
    if (BAR.test(words[at].text)) {
      at++;
      continue;
    }
    let end = endOfUnit(words, at, isClose);
    let piece = end === at + 1 ? words[at] : merged(words.slice(at, end));
    const kind = NO_RESULT.test(piece.text) ? "words" : kindOf(piece.text);
    const opens = /^[([]/.test(piece.text);
    while (kind === "numbers" && (isClose(end) || STARS.test(words[end]?.text ?? ""))) {
      const { text } = words[end];
      const isMark = MARK.test(text) && (text !== "." || !words[end + 1]);
      const start = JOINS.test(text) && isClose(end + 1) && joinsNumbers(words, end, opens) ? end + 1 : end;
      const next = endOfUnit(words, start, isClose);
      const isBracket = /^[([]/.test(text) && !opens && kindOf(merged(words.slice(end, next)).text) !== "words";
      const isSecondLimit = /[,;]$/.test(piece.text) && kindOf(text) === "numbers";
      if (!isMark && !isBracket && !isSecondLimit && start === end) break;
      end = isMark ? end + 1 : next;
      // Stars hang beyond a column's edge.
      piece = { ...merged(words.slice(at, end)), to: isMark && text !== "%" ? piece.to : words[end - 1].to };
    }
    const isApart = at > 0 && (!isClose(at) || BAR.test(words[at - 1].text));
    const { text, position, locate, from, to } = piece;
    pieces.push({ text, position, locate, from, to, kind, isApart });
    at = end;
  }
  return pieces;
}

/** A dash between numbers marks an empty cell, unless they make a range. */
function joinsNumbers(words: Word[], at: number, isInBrackets: boolean): boolean {
  const [before, { text }, after] = words.slice(at - 1, at + 2);
  if (kindOf(after.text) === "words" || kindOf(after.text) === "empty") return false;
  if (!new RegExp(DASH).test(text) || text === "+/-") return true;
  // Only where wide gaps part the cells is a narrow one known to lie within a cell.
  const isAligned = words.some((word, other) => other > 0 && word.from - words[other - 1].to >= WIDE_GAP);
  return (isAligned || isInBrackets) && !(Number.parseFloat(before.text) > Number.parseFloat(after.text));
}

/** Past a sign and its number, or a bracket and all that it encloses. */
function endOfUnit(words: Word[], start: number, isClose: (at: number) => boolean): number {
  const { text } = words[start];
  if (/^[([][^)\]]*$/.test(text)) {
    const within = words.slice(start, start + MOST_WORDS_IN_BRACKETS);
    const close = within.findIndex((word) => /[)\]]/.test(word.text));
    if (close > 0 && !NO_RESULT.test(text) && kindOf(merged(within.slice(0, close + 1)).text) === "numbers")
      return start + close + 1;
  }
  return PREFIX.test(text) && isClose(start + 1) && kindOf(words[start + 1].text) === "numbers" ? start + 2 : start + 1;
}

export function merged(words: Word[]): Word {
  if (words.length === 1) return words[0];
  const { text, position, locate } = joinFragments(words);
  return { text, position, locate, from: words[0].from, to: words[words.length - 1].to };
}

/** Runs of pieces with no wide gap in them. */
export function phrasesOf(pieces: Piece[]): Piece[][] {
  const phrases: Piece[][] = [];
  for (const piece of pieces) {
    if (piece.isApart || phrases.length === 0) phrases.push([piece]);
    else phrases[phrases.length - 1].push(piece);
  }
  return phrases;
}

export function cellOf(words: Word[], line: Word[]): Fragment {
  return words.length > 0 ? merged(words) : { text: "", position: line[0]?.position ?? {} };
}

export function overlap(a: Extent, b: Extent): number {
  return Math.min(a.to, b.to) - Math.max(a.from, b.from);
}

export type Extent = Pick<Word, "from" | "to">;
