// Cells whose text wraps. A word processor draws all the lines of one cell before it goes back up for the next, which
// shows what belongs together. Each such cell becomes one word, and its row one line.
import type { Word } from "./words.ts";

/** The words of one line of a cell. */
type Phrase = Word[];
type Cell = Phrase[];

const MOST_LINES = 7;
/** In ems. */
const WIDEST_SPACE = 0.8;
const WIDEST_LEADING = 2.4;
const FIGURE = /^[-−–<>]?[\d.,]+[%*∗]*(?: ?[([].*[)\]])?$/;

export function withCellsUnwrapped(words: Word[]): Word[] {
  const rows: Cell[][] = [];
  for (const cell of cellsOf(phrasesOf(words))) {
    const row = rows.at(-1);
    const before = row?.at(-1);
    if (row && before && leftOf(cell) > rightOf(before) && row.some((other) => areSideBySide(other, cell)))
      row.push(cell);
    else rows.push([cell]);
  }
  return rows.flatMap((row) =>
    isWrappedRow(row) ? row.flatMap((cell) => unwrapped(cell, row[0][0][0].base)) : row.flat(2),
  );
}

function phrasesOf(words: Word[]): Phrase[] {
  const phrases: Phrase[] = [];
  words.forEach((word, at) => {
    const last = words[at - 1];
    const gap = last ? (word.left - last.right) / word.size : Infinity;
    if (gap < WIDEST_SPACE && gap > -1 && Math.abs(word.base - last.base) < 0.6 * last.size)
      phrases[phrases.length - 1].push(word);
    else phrases.push([word]);
  });
  return phrases;
}

function cellsOf(phrases: Phrase[]): Cell[] {
  const cells: Cell[] = [];
  phrases.forEach((phrase, at) => {
    const above = phrases[at - 1];
    const drop = above ? (phrase[0].base - above[0].base) / phrase[0].size : 0;
    const isUnder =
      drop > 0.7 && drop < WIDEST_LEADING && leftOf([phrase]) < rightOf([above]) && rightOf([phrase]) > leftOf([above]);
    const cell = cells.at(-1) as Cell;
    const isEven =
      isUnder && (cell.length < 2 || drop < (1.15 * (above[0].base - cell[cell.length - 2][0].base)) / phrase[0].size);
    if (isEven) cell.push(phrase);
    else cells.push([phrase]);
  });
  return cells;
}

function leftOf(cell: Cell): number {
  return cell.reduce((left, phrase) => Math.min(left, phrase[0].left), Infinity);
}

function rightOf(cell: Cell): number {
  return cell.reduce((right, phrase) => Math.max(right, phrase[phrase.length - 1].right), -Infinity);
}

function areSideBySide(a: Cell, b: Cell): boolean {
  const slack = 0.4 * a[0][0].size;
  return b[0][0].base < a[a.length - 1][0].base + slack && a[0][0].base < b[b.length - 1][0].base + slack;
}

function textOf(phrase: Phrase): string {
  return phrase.map(({ text }) => text).join(" ");
}

function isWrappedRow(row: Cell[]): boolean {
  if (row.length < 2 || row.every(({ length }) => length === 1)) return false;
  // Some files draw a table column by column.
  const isColumn = (cell: Cell): boolean =>
    cell.length > MOST_LINES || cell.filter((phrase) => FIGURE.test(textOf(phrase))).length > 1;
  const isParagraph = (cell: Cell): boolean => cell.some(({ length }) => length > 8);
  if (row.some(isColumn) || row.every(isParagraph)) return false;
  const goesBackUp = row.some(
    (cell, at) => at > 0 && cell[0][0].base < (row[at - 1].at(-1) as Phrase)[0].base - 0.4 * cell[0][0].size,
  );
  const closesBracket = (cell: Cell): boolean =>
    /[([][^)\]]*$/.test(textOf(cell[0])) && /[)\]]\W*$/.test(textOf(cell[cell.length - 1]));
  return goesBackUp || row.every((cell) => cell.length === 1 || closesBracket(cell));
}

function unwrapped(cell: Cell, base: number): Word[] {
  if (cell.length === 1 && Math.abs(cell[0][0].base - base) < 0.1) return cell[0];
  const lines = cell.map(textOf);
  return [{ ...cell[0][0], text: lines.join(" "), left: leftOf(cell), right: rightOf(cell), base, lines: cell }];
}
