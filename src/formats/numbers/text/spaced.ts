// A table pasted from a PDF, in which one space parts the cells just as it parts the words of a label.
import type { Layout, Word } from "../blocks.ts";
import { DASH } from "../printed.ts";
import { areOrdinals } from "../table/grid.ts";
import { isWhole, numbersAtEnd, type TextLine } from "./lines.ts";
import { cellOf, merged, type Piece, phrasesOf } from "./pieces.ts";

/** Whether some words are a heading or a label that the reader's caller knows. */
export type IsKnown = (words: string) => boolean;

const DECIMAL = /[.·]\d/;
const SIGN = new RegExp(`^${DASH}$`);
const MOST_WORDS_IN_HEADING = 5;
/** Words that cannot start a heading, and those that cannot end one. */
const FOLLOWS =
  /^(?:[([][^)\]]*[)\]]?|[^([]*[)\]]|%|errors?|err\.?|dev\.?|deviation|values?|ratio|CI|interval|statistic|stat\.?)$/i;
const PRECEDES = /^(?:std\.?|st\.|standard|adj\.?|adjusted|no\.|model|per|of|\d+%)$/i;

/** Each row is its label and then its numbers. One with too few has them at its start, whichever cells were empty. */
export function spacedLayout(given: TextLine[], isKnown: IsKnown): Layout {
  const lines = withBrokenRowsMended(given);
  const tails = resultsIn(lines, isKnown);
  const first = tails.findIndex(({ length }) => length > 0);
  const numbering = lines
    .slice(0, first)
    .map(({ pieces }) => numbersAtEnd(pieces).map(({ text }) => text))
    .find(areOrdinals);
  const width = Math.max(numbering?.length ?? 0, columnsOfNumbers(tails.filter(({ length }) => length > 0)));
  const header = lines[first - 1]?.pieces ?? [];
  const stubs = joinKnown(header, areKnownOnlyTogether(isKnown)).slice(0, -width);
  const labelCount = stubs.every(({ text }) => isKnown(text)) ? Math.max(1, stubs.length) : 1;
  const looseRows = new Set<number>();
  const rows = lines.map(({ pieces, words }, at) => {
    const labelled = (cells: Word[], count: number): Word[] => [
      cellOf(cells.slice(0, -count), words) as Word,
      ...cells.slice(-count),
    ];
    const { length } = tails[at];
    if (length > 0 && length < width) looseRows.add(at);
    if (length > 0) return labelled(withSignKept(pieces, Math.min(length, width), labelCount), Math.min(length, width));
    const headings =
      at < first && !isWhole(lines[at]) && !/:$|\d, /.test(merged(pieces).text)
        ? headingsIn(pieces, width, isKnown)
        : [];
    // Where a heading of ours falls among those of the labels, the words have been parted wrongly.
    const isShifted =
      headings.length > width + 1 &&
      isKnown(headings[headings.length - width - 1].text) &&
      headings.slice(-width).some(({ text }) => !isKnown(text));
    return headings.length >= width && !isShifted ? labelled(headings, width) : [merged(pieces)];
  });
  return { rows, looseRows };
}

/** A dash between a label and the `count` cells of its row is a minus, unless the header has a column of labels for it. */
function withSignKept(pieces: Piece[], count: number, labelCount: number): Word[] {
  const at = pieces.length - count - 1;
  const isSign = at >= labelCount && SIGN.test(pieces[at].text) && pieces[at + 1].kind === "numbers";
  return isSign ? (pieces as Word[]).toSpliced(at, 2, merged(pieces.slice(at, at + 2))) : pieces;
}

/** Some programs start a new line after raised stars. */
function withBrokenRowsMended(lines: TextLine[]): TextLine[] {
  const mended: TextLine[] = [];
  for (const line of lines) {
    const above = mended.at(-1);
    const goesOn =
      line.kind === "results" &&
      line.pieces[0].kind === "numbers" &&
      !/^[([]/.test(line.pieces[0].text) &&
      DECIMAL.test(line.pieces[0].text);
    const last =
      above?.kind === "results" && above.pieces[0].kind === "words" ? above.pieces[above.pieces.length - 1] : undefined;
    const isDegrees = line.pieces[0].text.startsWith("(df");
    if (!above || !last || !/[*∗]$/.test(last.text) || !(goesOn || isDegrees)) mended.push(line);
    else {
      const joint = isDegrees ? [{ ...last, ...merged([last, line.pieces[0]]) }] : [last, line.pieces[0]];
      mended[mended.length - 1] = {
        ...above,
        pieces: [...above.pieces.slice(0, -1), ...joint, ...line.pieces.slice(1)],
      };
    }
  }
  return mended;
}

function resultsIn(lines: TextLine[], isKnown: IsKnown): Piece[][] {
  const first = lines.findIndex(({ kind }) => kind === "results");
  const isNumbering = ({ pieces }: TextLine, at: number): boolean =>
    at === first && pieces.length > 1 && areOrdinals(pieces.map(({ text }) => text));
  const tails = lines.map((line, at) =>
    line.kind === "results" && !isNumbering(line, at) ? resultsOf(line.pieces, isKnown) : [],
  );
  const labelled = tails.filter((tail, at) => tail.length > 0 && lines[at].pieces[0].kind === "words");
  const width = labelled.length > 0 ? columnsOfNumbers(labelled) : 0;
  // A line of numbers alone has no label if it fits without one, as errors and the numbers under a long label do.
  const lacksLabel = ({ pieces }: TextLine, at: number): boolean =>
    pieces.length <= width &&
    numbersAtEnd(pieces).length === pieces.length &&
    (DECIMAL.test(pieces[0].text) || (pieces.length === width && lines[at - 1]?.kind === "words"));
  return tails.map((tail, at) => (tail.length > 0 && lacksLabel(lines[at], at) ? lines[at].pieces : tail));
}

/** The cells after a row's label, which may itself be a number, or end in one as "Model 1" does. */
function resultsOf(pieces: Piece[], isKnown: IsKnown): Piece[] {
  const tail = numbersAtEnd(pieces);
  const start = pieces.length - tail.length;
  if (start === 0) return /^[([]/.test(tail[0].text) || tail.length === 1 ? tail : tail.slice(1);
  const isLabel = (length: number): boolean => isKnown(merged(pieces.slice(0, length)).text);
  // As in "Women (n = 84)".
  if (tail.length > 1 && /^\(\p{L}+ ?=/u.test(tail[0].text)) return tail.slice(1);
  const isApart = !tail[0]?.isApart && tail[1]?.isApart && !DECIMAL.test(tail[0].text);
  return isApart || (tail.length > 0 && !isLabel(start) && isLabel(start + 1)) ? tail.slice(1) : tail;
}

/** As many as most rows have, or more if some row has more from its first decimal on: a label seldom ends in one. */
function columnsOfNumbers(rows: Piece[][]): number {
  const frequencies = new Map<number, number>();
  // A dash before the first number may be its minus.
  const lengths = rows.map((row) => row.length - Number(SIGN.test(row[0].text) && row[1]?.kind === "numbers"));
  for (const length of lengths) frequencies.set(length, (frequencies.get(length) ?? 0) + 1);
  const [[commonest] = [1]] = [...frequencies].sort((a, b) => b[1] - a[1] || b[0] - a[0]);
  const fromDecimal = (row: Piece[]): number => 1 + row.toReversed().findLastIndex(({ text }) => DECIMAL.test(text));
  return rows.reduce((most, row) => Math.max(most, fromDecimal(row)), commonest);
}

function headingsIn(pieces: Piece[], width: number, isKnown: IsKnown): Word[] {
  const phrases = phrasesOf(pieces);
  if (phrases.length >= width && phrases.length > 1) return phrases.map(merged);
  // Two known words may also be one known heading, unless that leaves too few.
  const whole = joinKnown(pieces, (some) => isKnown(merged(some).text));
  const known = whole.length >= width ? whole : joinKnown(pieces, areKnownOnlyTogether(isKnown));
  if (known.length <= width || areOrdinals(known.slice(-width).map(({ text }) => text))) return known;
  const headings: Word[][] = [];
  for (const [at, word] of known.entries()) {
    if (at > 0 && (FOLLOWS.test(word.text) || PRECEDES.test(known[at - 1].text)))
      headings[headings.length - 1].push(word);
    else headings.push([word]);
  }
  return headings.length >= width ? headings.map(merged) : known;
}

function areKnownOnlyTogether(isKnown: IsKnown): (some: Word[]) => boolean {
  return (some) => isKnown(merged(some).text) && !some.every(({ text }) => isKnown(text));
}

/** Keeps together the words of a known heading, such as "Body mass". */
function joinKnown(words: Word[], areOne: (some: Word[]) => boolean): Word[] {
  const headings: Word[] = [];
  for (let at = 0; at < words.length; ) {
    let some = words.slice(at, at + MOST_WORDS_IN_HEADING);
    while (some.length > 1 && !areOne(some)) some = some.slice(0, -1);
    headings.push(merged(some));
    at += some.length;
  }
  return headings;
}
