// What a line of text is to a table.
import type { Word } from "../blocks.ts";
import { areOrdinals, CAPTION, NOTE } from "../table/grid.ts";
import { isRule, merged, type Piece, piecesOf } from "./pieces.ts";

/** A `statement` names its numbers itself, as "t = 1.2, df = 30" does. */
type LineKind = "blank" | "rule" | "results" | "statement" | "caption" | "note" | "words";

export interface TextLine {
  words: Word[];
  pieces: Piece[];
  kind: LineKind;
}

const NAMES_NUMBER = /^[^([]*[=:]-?\.?\d/;
/** Such as "Model 1 Model 2". */
const NUMBERED_HEADINGS = /(?:^| )(\p{L}+) \d{1,2} \1 \d{1,2}(?: \1|$)/u;
const SURE_NOTE = /^\W*(?:signif|notes?:|[*∗†‡+])/i;
/** R starts each line of a vector with one. */
const VECTOR_INDEX = /^\[\d+\]$/;
const INTRODUCES = /[=:]$/;

export function textLine(words: Word[]): TextLine {
  if (words.length === 0) return { words, pieces: [], kind: "blank" };
  if (isRule(words)) return { words, pieces: [], kind: "rule" };
  const pieces = piecesOf(words);
  return { words, pieces, kind: pieces.length === 0 ? "blank" : lineKind(pieces) };
}

function lineKind(pieces: Piece[]): LineKind {
  const start = merged(pieces.slice(0, 8)).text;
  const tail = numbersAtEnd(pieces);
  const count = tail.filter(({ kind }) => kind !== "empty").length;
  if (NOTE.test(start) && (count < 2 || SURE_NOTE.test(start))) return "note";
  // "# of children" is a label.
  if (CAPTION.test(start) && (count === 0 || !start.startsWith("#"))) return "caption";
  if (!pieces.some(({ text }) => /\d/.test(text)) || NUMBERED_HEADINGS.test(start)) return "words";
  if (areOrdinals(tail.map(({ text }) => text)) && /^\D/.test(tail[0].text)) return "words";
  const before = pieces[pieces.length - tail.length - 1];
  const named = pieces.filter(({ text }, at) => NAMES_NUMBER.test(text + (pieces[at + 1]?.text.slice(0, 3) ?? "")));
  const endsInNamed =
    before && INTRODUCES.test(before.text) && (tail.length === 1 || /[,;]$/.test(tail[0]?.text ?? ""));
  const namesSeveral = count < 2 && (named.length > 1 || pieces[pieces.length - 1].text.startsWith(":"));
  if (VECTOR_INDEX.test(pieces[0].text) || endsInNamed || namesSeveral) return "statement";
  if ((count > 0 && (tail.length > 1 || !before || tail[0].isApart)) || pieces.some(standsAsCell)) return "results";
  // A heading such as "N = 98" is indented, with gaps round it.
  if (named.length > 0)
    return pieces.some(({ isApart }) => isApart) && pieces[0].from > 8 && tail.length === 0 ? "words" : "statement";
  // One number after single spaces ends a row if it has decimals or a short label, and else a sentence.
  return count > 0 && !/[.,;]$/.test(tail[0].text) && (/[.·,]\d/.test(tail[0].text) || pieces.length <= 4)
    ? "results"
    : "words";
}

/** Whether a number follows another, or has wide gaps round it. */
function standsAsCell({ kind, text, isApart }: Piece, at: number, pieces: Piece[]): boolean {
  if (kind !== "numbers" || at === 0 || INTRODUCES.test(pieces[at - 1].text) || /[,;]$/.test(text)) return false;
  return pieces[at - 1].kind === "numbers" || (isApart && (pieces[at + 1]?.isApart ?? true));
}

/** The numbers and marks of empty cells with which a line ends. */
export function numbersAtEnd(pieces: Piece[]): Piece[] {
  const isCell = ({ kind, text }: Piece): boolean =>
    kind === "numbers" || kind === "empty" || (kind === "measure" && /[.·]\w*\d/.test(text));
  return pieces.slice(1 + pieces.findLastIndex((piece) => !isCell(piece)));
}

/** Whether any gap in these lines is wider than a space, so that where a word stands tells its column. */
export function areAligned(lines: TextLine[]): boolean {
  const margin = lines[lines.length - 1].pieces[0]?.from;
  const isIndented = ({ kind, pieces }: TextLine): boolean => kind === "words" && pieces[0].from >= margin + 2;
  return lines.some((line) => !isWhole(line) && (hasGaps(line) || isIndented(line)));
}

export function hasGaps({ pieces }: TextLine): boolean {
  return pieces.some(({ isApart }) => isApart);
}

/** Whether a line belongs to its table as a whole, and to no column. */
export function isWhole({ kind }: TextLine): boolean {
  return kind === "note" || kind === "caption";
}

/** Whether two lines end at one place, as R's headings and results do. */
export function endTogether(a: TextLine, b: TextLine): boolean {
  return Math.abs(a.pieces[a.pieces.length - 1].to - b.pieces[b.pieces.length - 1].to) < 0.5;
}
