// What a line of text is to a table.
import type { Word } from "../blocks.ts";
import { areOrdinals, CAPTION, NOTE } from "../table/grid.ts";
import { isRule, type Piece, piecesOf } from "./pieces.ts";

/** A `statement` names its numbers itself, as "t = 1.2, df = 30" does. */
export type LineKind = "blank" | "rule" | "results" | "statement" | "note" | "words";

export interface TextLine {
  words: Word[];
  pieces: Piece[];
  kind: LineKind;
}

const NAMES_NUMBER = /^[^([]*[=:]-?\.?\d/;
/** Such as "Model 1 Model 2". */
const NUMBERED_HEADINGS = /(?:^| )(\p{L}+) \d{1,2} \1 \d{1,2}(?: \1|$)/u;
const INTRODUCES = /[=:]$/;

export function textLine(words: Word[]): TextLine {
  if (words.length === 0) return { words, pieces: [], kind: "blank" };
  if (isRule(words)) return { words, pieces: [], kind: "rule" };
  const pieces = piecesOf(words);
  return { words, pieces, kind: pieces.length === 0 ? "blank" : lineKind(pieces) };
}

function lineKind(pieces: Piece[]): LineKind {
  const start = pieces
    .slice(0, 8)
    .map(({ text }) => text)
    .join(" ");
  const tail = numbersAtEnd(pieces);
  const count = tail.filter(({ kind }) => kind !== "empty").length;
  if (NOTE.test(start) && (count < 2 || /^\W*(?:signif|notes?:|[*∗†‡+])/i.test(start))) return "note";
  if (CAPTION.test(start) && (count === 0 || !start.startsWith("#"))) return "words";
  if (!pieces.some(({ text }) => /\d/.test(text))) return "words";
  if (NUMBERED_HEADINGS.test(start)) return "words";
  const numbering = tail.map(({ text }) => text);
  if (areOrdinals(numbering) && /^\D/.test(numbering[0])) return "words";
  // R starts each line of a vector with an index.
  if (/^\[\d+\]$/.test(pieces[0].text)) return "statement";
  const named = pieces.filter(({ text }, at) => NAMES_NUMBER.test(text + (pieces[at + 1]?.text[0] ?? "")));
  if (count < 2 && named.length > 0 && (named.length > 1 || pieces.at(-1)?.text.startsWith(":"))) return "statement";
  const before = pieces[pieces.length - tail.length - 1];
  if (before && INTRODUCES.test(before.text) && (tail.length === 1 || /[,;]$/.test(tail[0]?.text ?? "")))
    return "statement";
  if (count > 0 && (tail.length > 1 || !before || tail[0].isApart)) return "results";
  const isCell = (piece: Piece, at: number): boolean =>
    piece.kind === "numbers" &&
    at > 0 &&
    !INTRODUCES.test(pieces[at - 1].text) &&
    !/[,;]$/.test(piece.text) &&
    (pieces[at - 1].kind === "numbers" || (piece.isApart && (pieces[at + 1]?.isApart ?? true)));
  if (pieces.some(isCell)) return "results";
  if (pieces.some(({ text }, at) => /[=:]\s*-?\.?\d/.test(text + (pieces[at + 1]?.text ?? ""))))
    return pieces.some(({ isApart }) => isApart) && pieces[0].from > 8 && !tail.length ? "words" : "statement";
  return count > 0 && !/[.,;]$/.test(tail[0].text) && (/[.·,]\d/.test(tail[0].text) || pieces.length <= 4)
    ? "results"
    : "words";
}

/** The numbers and marks of empty cells with which a line ends. */
export function numbersAtEnd(pieces: Piece[]): Piece[] {
  const isCell = ({ kind, text }: Piece): boolean =>
    kind === "numbers" || kind === "empty" || (kind === "measure" && /[.·]\w*\d/.test(text));
  return pieces.slice(1 + pieces.findLastIndex((piece) => !isCell(piece)));
}

/** Whether any gap in these lines is wider than a space, so that where a word stands tells its column. */
export function areAligned(lines: TextLine[]): boolean {
  return lines.some(
    ({ pieces, kind }) =>
      kind !== "note" &&
      (pieces.some(({ isApart }) => isApart) ||
        (kind === "words" && pieces[0].from >= lines[lines.length - 1].pieces[0]?.from + 2)),
  );
}
