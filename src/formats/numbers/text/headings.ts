// The columns that the words of a header stand over.
import type { Layout, Word } from "../blocks.ts";
import { columnOf } from "./columns.ts";
import type { TextLine } from "./lines.ts";
import { cellOf, type Extent, merged, overlap, phrasesOf } from "./pieces.ts";

interface Heading {
  word: Word;
  first: number;
  last: number;
}

/** `below` is the text of each column's heading on the lowest line, unless this is that line. */
export function headingRow(line: TextLine, columns: Extent[], below?: string[]): Layout["rows"][number] {
  const headings = phrasesOf(line.pieces)
    .flatMap((phrase) => cutAtEdges(phrase, columns, !below))
    .map((word): Heading => {
      const covered = columns.map((_, at) => at).filter((at) => overlap(word, columns[at]) > 0);
      const nearest = columnOf(word, columns);
      // A heading that is wider than its numbers may reach over the end of the labels.
      const own = covered.filter((at) => at > 0 || nearest === 0);
      return { word, first: own[0] ?? nearest, last: own.at(-1) ?? nearest };
    });
  if (below)
    widen(
      headings.filter(({ first }) => first > 0),
      columns,
      below,
    );
  const row: Layout["rows"][number] = [];
  for (let column = 0; column < columns.length; ) {
    const own = headings.filter(({ first }) => first === column);
    const next = headings.find(({ first }) => first > column)?.first ?? columns.length;
    const span = Math.min(own.at(-1)?.last ?? column, next - 1) - column + 1;
    const { text, position, locate } = cellOf(
      own.map(({ word }) => word),
      line.words,
    );
    row.push({ text, position, locate, span });
    column += span;
  }
  return row;
}

/** R sets its headings one space apart, each ending where its column does. */
function cutAtEdges(phrase: Word[], columns: Extent[], isLowest: boolean): Word[] {
  if (phrase.length === 1) return phrase;
  const endsColumn = ({ to }: Word): boolean => columns.some((column) => Math.abs(column.to - to) < 0.3);
  const places = new Set(phrase.map((word) => columnOf(word, columns)));
  const covered = columns.filter((column) => overlap(merged(phrase), column) > 0);
  if (isLowest && places.size === phrase.length && covered.length === phrase.length) return phrase;
  if (!isLowest && !endsColumn(phrase[phrase.length - 1])) return [merged(phrase)];
  const ends = phrase.flatMap((word, at) => (endsColumn(word) || at === phrase.length - 1 ? at + 1 : []));
  return ends.map((end, at) => merged(phrase.slice(ends[at - 1] ?? 0, end)));
}

/** A spanning heading is narrower than its columns. They are equal groups if the headings below repeat, or else the nearest. */
function widen(headings: Heading[], columns: Extent[], below: string[]): void {
  if (headings.length === 0) return;
  const repeated = below.findIndex((text, at) => text && below.indexOf(text, at + 1) > 0);
  const period = repeated > 0 ? below.indexOf(below[repeated], repeated + 1) - repeated : 0;
  const isInGroup = ({ first, last }: Heading, at: number): boolean =>
    first >= repeated + at * period && last < repeated + (at + 1) * period;
  if (period > 1 && repeated + period * headings.length <= columns.length && headings.every(isInGroup)) {
    for (const [at, heading] of headings.entries())
      Object.assign(heading, { first: repeated + at * period, last: repeated + (at + 1) * period - 1 });
    return;
  }
  const middle = ({ from, to }: Extent): number => (from + to) / 2;
  for (const [at, heading] of headings.entries()) {
    const [floor, ceiling] = [(headings[at - 1]?.last ?? 0) + 1, (headings[at + 1]?.first ?? columns.length) - 1];
    const offCentre = (first: number, last: number): number =>
      Math.abs(middle({ from: columns[first].from, to: columns[last].to }) - middle(heading.word));
    // One that stands between two columns heads both.
    if (overlap(heading.word, columns[heading.first]) <= 0) {
      if (heading.last < ceiling && offCentre(heading.first, heading.last + 1) < offCentre(heading.first, heading.last))
        heading.last++;
      else if (
        heading.first > floor &&
        offCentre(heading.first - 1, heading.last) < offCentre(heading.first, heading.last)
      )
        heading.first--;
    }
  }
}
