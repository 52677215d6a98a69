// Which of a PDF's lines are running text, and where its paragraphs end.
import { isCaption } from "../paper/captions.ts";
import { isRunningText, type Line, textOf } from "./lines.ts";
import type { Listing } from "./listings.ts";

const ENDS_SENTENCE = /[.!?:][)"”’]?(?:\^[\d,–-]+)?$/;
/** In ems. */
const WIDEST_LEADING = 4.5;

/** The runs of lines that could hold tables: those between paragraphs, captions and commands. */
export function stretchesOf(lines: Line[], listings: Map<Line, Listing>): Line[][] {
  const isRunning = lines.map((line) => isRunningText(line) && !endsInFigures(line) && !listings.has(line));
  const stretches: Line[][] = [[]];
  let isAfterText = false;
  lines.forEach((line, at) => {
    const [above, below] = [lines[at - 1], lines[at + 1]];
    const isNext =
      isAfterText && !listings.has(line) && follows(above, line) && line.base - above.base < 2.6 * line.size;
    const goesOn =
      isNext &&
      (isJustifiedLike(above, line) ||
        (!ENDS_SENTENCE.test(textOf(above)) && !hasWideGap(line) && line.left < above.left + 3 * line.size));
    const isText =
      isRunning[at] &&
      ((isRunning[at + 1] && follows(line, below)) ||
        isNext ||
        (below && !hasWideGap(below) && ENDS_SENTENCE.test(textOf(below))));
    const isApart = isText || goesOn || startsCaption(line) || listings.get(line) === "code";
    if (isApart || !above || !(follows(above, line) || goesOnOverleaf(above, line))) stretches.push([]);
    if (!isApart) stretches[stretches.length - 1].push(line);
    isAfterText = startsCaption(line)
      ? isRunning[at] && line.words.length > 9
      : Boolean(isText) || (goesOn && line.right > above.right - 3 * line.size);
  });
  return stretches.filter(({ length }) => length > 0);
}

/** A paragraph goes on after a table, a footnote or the end of a column that has broken one of its sentences. */
export function paragraphsOf(lines: Line[], others: Set<Line>): Line[][] {
  const paragraphs: Line[][] = [];
  let current: Line[] | undefined;
  lines.forEach((line, at) => {
    if (others.has(line)) current = undefined;
    else {
      if (!current || !follows(lines[at - 1], line))
        current = paragraphs.slice(-8).findLast((paragraph) => resumes(paragraph, line));
      else if (breaksBefore(lines, at))
        current =
          startsCaption(line) || current.length > 2
            ? undefined
            : paragraphs
                .slice(-8, -1)
                .findLast((paragraph) => paragraph.at(-1)?.page !== line.page && resumes(paragraph, line));
      if (current) current.push(line);
      else {
        current = [line];
        paragraphs.push(current);
      }
    }
  });
  return paragraphs;
}

export function isHeading([line, ...rest]: Line[], bodySize: number): boolean {
  return rest.length === 0 && line.size > 1.12 * bodySize && /\p{L}{3}/u.test(textOf(line));
}

function startsCaption(line: Line): boolean {
  return isCaption(textOf(line));
}

/** Set to the same measure as the line above, with spaces that are all as wide. */
function isJustifiedLike(above: Line, { words, right, size }: Line): boolean {
  const gaps = words.slice(1).map((word, at) => word.left - words[at].right);
  return Math.abs(right - above.right) < 0.5 * size && Math.max(...gaps) < 1.5 * Math.min(...gaps);
}

function follows(above: Line, below: Line): boolean {
  const drop = below.base - above.base;
  return above.page === below.page && above.turns === below.turns && drop > 0 && drop < WIDEST_LEADING * below.size;
}

/** Whether the last line of one page and the first of the next are rows of one table. */
function goesOnOverleaf(above: Line, below: Line): boolean {
  const isRow = (line: Line): boolean =>
    hasWideGap(line) && /^[^\p{L}]*\d[^\p{L}]*$/u.test(line.words[line.words.length - 1].text);
  const isOverleaf = below.page === above.page + 1 && above.turns === below.turns && isSameSize(above, below);
  return isOverleaf && isRow(above) && isRow(below) && Math.abs(above.right - below.right) < 2 * below.size;
}

function hasWideGap({ words, size }: Line): boolean {
  return words.some((word, at) => at > 0 && word.left - words[at - 1].right > size);
}

/** A row with a long label may fill its line. */
function endsInFigures({ words, size }: Line): boolean {
  const last = words.slice(-3);
  return (
    last.every(({ text }) => /^[^\p{L},;]*\d[^\p{L},;]*$/u.test(text)) && last[2].left - last[1].right > 0.5 * size
  );
}

function isSameSize(a: Line, b: Line): boolean {
  return Math.abs(a.size - b.size) < 0.06 * a.size;
}

function resumes(paragraph: Line[], line: Line): boolean {
  const last = paragraph[paragraph.length - 1];
  const isOpen = isRunningText(last) && !ENDS_SENTENCE.test(textOf(last)) && !startsCaption(paragraph[0]);
  const startsMidway = /^[^\p{Lu}]/u.test(textOf(line)) && !/^\d+(?:\.\d+)*\.? \p{Lu}\p{Ll}/u.test(textOf(line));
  return (
    isOpen &&
    startsMidway &&
    isSameSize(last, line) &&
    last.turns === line.turns &&
    line.page - last.page <= 2 &&
    (isRunningText(line) || ENDS_SENTENCE.test(textOf(line)))
  );
}

function breaksBefore(lines: Line[], at: number): boolean {
  const [above, line] = [lines[at - 1], lines[at]];
  const near = lines
    .slice(Math.max(0, at - 3), at + 3)
    .filter((other) => other.page === line.page && Math.abs(other.base - line.base) < 10 * line.size);
  const leadings = near
    .slice(1)
    .map((other, index) => other.base - near[index].base)
    .filter((drop) => drop > 0.8 * line.size);
  const isSpaced = line.base - above.base > 1.35 * Math.min(...leadings);
  const room = Math.max(...near.map(({ right }) => right)) - above.right;
  // The next word would have fitted on the line above.
  const isShort = room > line.words[0].right - line.left + 2 * line.size;
  const isEnded = ENDS_SENTENCE.test(textOf(above));
  return (
    !isSameSize(above, line) ||
    (isSpaced && (isEnded || !isRunningText(above) || startsCaption(line))) ||
    (isShort && (isEnded || !isRunningText(above))) ||
    (startsCaption(line) && isEnded)
  );
}
