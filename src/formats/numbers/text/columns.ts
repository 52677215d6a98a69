// Columns are what lies between the strips of white that run down all the rows of results.
import type { TextLine } from "./lines.ts";
import { type Extent, overlap, type Piece } from "./pieces.ts";

const DECIMAL = /[.·]\d/;

/** Undefined if the rows do not line up. */
export function findColumns(results: TextLine[], headings: Piece[]): Extent[] | undefined {
  const strips = stripsOf(results);
  if (isCornerApart(results, strips)) strips.splice(0, 2, { from: strips[0].from, to: strips[1].to });
  const partings = strips.map(() => ({ isWide: false, isNumeric: true, isDecimal: true, isShared: false }));
  for (const { pieces } of results) {
    const places = pieces.map((piece) => strips.findIndex((strip) => overlap(piece, strip) > 0));
    for (const [at, piece] of pieces.entries()) {
      const before = pieces[at - 1];
      const areNumbers = before?.kind === "numbers" && piece.kind === "numbers";
      if (places[at] === places[at - 1]) {
        if (
          piece.kind === "numbers" &&
          DECIMAL.test(piece.text) &&
          (piece.isApart || (areNumbers && DECIMAL.test(before.text)))
        )
          return undefined;
        continue;
      }
      const parting = partings[places[at]];
      if (!parting) continue;
      parting.isWide ||= piece.isApart || (!before && piece.kind === "numbers");
      if (!before) continue;
      parting.isShared = true;
      parting.isNumeric &&= before.kind !== "words" && piece.kind !== "words";
      parting.isDecimal &&= [before, piece].some(({ kind, text }) => kind === "numbers" && DECIMAL.test(text));
    }
  }
  const columns: Extent[] = [];
  for (const [at, strip] of strips.entries()) {
    const left = columns.at(-1);
    const { isWide, isShared, isNumeric, isDecimal } = partings[at];
    const isOwnHeading = (word: Piece): boolean =>
      overlap(word, strip) > 0 &&
      overlap(word, left as Extent) <= 0 &&
      (word.isApart || word === headings[0] || Math.abs(word.to - strip.to) < 0.5);
    const isParted =
      !left ||
      isWide ||
      (isShared && (isNumeric || (isDecimal && headings.length === 0) || headings.some(isOwnHeading)));
    if (isParted) columns.push({ from: strip.from, to: strip.to });
    else left.to = strip.to;
  }
  return columns;
}

/** In R's two-way tables, a short name of the rows' variable ends before their labels start. */
function isCornerApart([first, ...rest]: TextLine[], [corner, labels]: Extent[]): boolean {
  const reaches = ({ pieces }: TextLine, strip: Extent): boolean => pieces.some((piece) => overlap(piece, strip) > 0);
  return (
    rest.length > 0 &&
    labels !== undefined &&
    first.pieces[0].kind === "words" &&
    !reaches(first, labels) &&
    rest.every((line) => !reaches(line, corner) && reaches(line, labels))
  );
}

function stripsOf(lines: TextLine[]): Extent[] {
  const extents: Extent[] = [];
  for (const { pieces } of lines) for (const piece of pieces) extents.push(piece);
  const merged: Extent[] = [];
  for (const { from, to } of extents.sort((a, b) => a.from - b.from)) {
    const last = merged.at(-1);
    if (last && from < last.to) last.to = Math.max(last.to, to);
    else merged.push({ from, to });
  }
  return merged;
}

/** The column that an extent overlaps most, or else the nearest. */
export function columnOf(extent: Extent, columns: Extent[]): number {
  let best = 0;
  for (let at = 1; at < columns.length; at++)
    if (overlap(extent, columns[at]) > overlap(extent, columns[best])) best = at;
  return best;
}
