// Which runs of lines are tables.
import type { Word } from "../blocks.ts";
import { areAligned, endTogether, hasGaps, type TextLine, textLine } from "./lines.ts";
import { overlap, type Piece, phrasesOf } from "./pieces.ts";

/** Lines are counted from 0, and `end` is the first one after the table. */
export interface Region {
  start: number;
  end: number;
}

const MOST_LINES_BETWEEN = 8;
const MOST_LINES_ABOVE = 9;
const MOST_WORDS_IN_PANEL = 12;
const MOST_WORDS_IN_HEADER = 40;
/** How far a heading may start to the left of its numbers. */
const OVERHANG = 8;
const ANSWER = /^(?:y|n|yes|no|x|✓|ref\.?|reference|\W+)$/i;

/** Each table with its caption, headings and notes. An empty line has no words. */
export function findRegions(lines: Word[][]): Region[] {
  return regionsOf(lines.map(textLine));
}

export function regionsOf(lines: TextLine[]): Region[] {
  const regions: Region[] = [];
  for (let first = 0; first < lines.length; first++) {
    if (lines[first].kind !== "results") continue;
    const floor = regions.at(-1)?.end ?? 0;
    const last = lastResults(lines, first);
    const results = lines.slice(first, last + 1).filter(({ kind }) => kind === "results");
    const start = startOfHead(lines, first, floor, results);
    const isHeaded = lines.slice(start, first).some(({ pieces }) => pieces.length > 1 || pieces[0]?.from > 0);
    if (results.length === 1 && !isHeaded) continue;
    regions.push({ start, end: endOfNotes(lines, last) });
    first = regions[regions.length - 1].end - 1;
  }
  return regions;
}

function numbersOf({ pieces }: TextLine): Piece[] {
  const numbers = pieces.filter(({ kind }, at) => kind === "numbers" && (at > 0 || pieces.length === 1));
  const apart = numbers.findIndex(({ isApart }) => isApart);
  // Those before the first wide gap may be part of the label.
  return apart > 0 && !/\.\d/.test(numbers[0].text) ? numbers.slice(apart) : numbers;
}

function isUnlabelled({ pieces }: TextLine): boolean {
  return pieces.every(({ kind, text }) => kind === "numbers" && /\.\d/.test(text) && !/^[([]/.test(text));
}

function leftEdge(results: TextLine[]): number {
  return results.reduce((edge, line) => Math.min(edge, numbersOf(line)[0]?.from ?? Infinity), Infinity);
}

function lastResults(lines: TextLine[], first: number): number {
  let isRuled = lines.slice(Math.max(0, first - 3), first).some(({ kind }) => kind === "rule");
  let last = first;
  let edge = leftEdge([lines[first]]);

  function endsAt(at: number): boolean {
    const [before, line] = [lines[at - 1], lines[at]];
    // The rule under a line of numbers that head the columns closes nothing.
    const isClosed = before.kind === "rule" && at > first + 2;
    if (line.kind === "blank") return before.kind === "blank" || isClosed;
    if (line.kind === "rule") return isClosed;
    if (line.kind === "words") {
      const isVector = !isRuled && isUnlabelled(lines[first]) && isUnlabelled(lines[last]);
      return (
        isVector ||
        (!isRuled && namesColumns(line, lines[at + 1], lines[last])) ||
        startsAnother(line, before, lines[last], edge, isRuled)
      );
    }
    if (line.kind !== "results") return true;
    const isAfterGap = lines.slice(last + 1, at).some(({ kind }) => kind === "blank");
    const headsQuantiles = !isRuled && line.pieces.every(({ kind, text }) => kind === "numbers" && text.endsWith("%"));
    return (isAfterGap || headsQuantiles) && !continues(line, lines[last], edge, isRuled);
  }

  for (
    let at = first + 1;
    at < lines.length && at - last <= MOST_LINES_BETWEEN * (isRuled ? 2 : 1) && !endsAt(at);
    at++
  ) {
    isRuled ||= lines[at].kind === "rule";
    if (lines[at].kind !== "results") continue;
    last = at;
    edge = Math.min(edge, leftEdge([lines[at]]));
  }
  return last;
}

/** Whether a line of words is a heading of the next table, and not a panel or a row such as "Controls Yes No". */
function startsAnother(line: TextLine, before: TextLine, results: TextLine, edge: number, isRuled: boolean): boolean {
  const { pieces } = line;
  if (!areAligned([results, line])) return pieces.length > MOST_WORDS_IN_PANEL;
  const [label, ...cells] = phrasesOf(pieces);
  if (isRowOfAnswers(line) || /^panel\b/i.test(label[0].text)) return false;
  const [hasCells, isAfterGap] = [cells.length > 0, before.kind === "blank"];
  // A remark under several cells, such as "n.s.", heads no columns.
  if (hasCells && !isAfterGap && pieces.every(({ text }) => text === pieces[0].text)) return false;
  const isIndented = label[0].from > results.pieces[0].from;
  if (isRuled) return isIndented && label[label.length - 1].to > edge ? hasCells || isAfterGap : hasCells && isAfterGap;
  // As R heads the parts of a summary or a list.
  const isTitle = isAfterGap && /^\$|:$/.test(pieces[pieces.length - 1].text);
  return isIndented || hasCells || isTitle || (pieces.length > 1 && endTogether(line, results));
}

/** R names the columns' variable of a two-way table on a line of its own, above that of the rows, which it indents. */
function namesColumns({ pieces }: TextLine, next: TextLine | undefined, results: TextLine): boolean {
  const corner = next?.pieces[0];
  return (
    pieces.length === 1 && corner !== undefined && corner.from < results.pieces[0].from && corner.to <= pieces[0].from
  );
}

function isRowOfAnswers({ kind, pieces }: TextLine): boolean {
  const cells = kind === "words" ? phrasesOf(pieces).slice(1).flat() : [];
  return cells.length > 0 && cells.every(({ text }) => ANSWER.test(text));
}

/** Whether results after an empty line have a label, and stand in the same columns. */
function continues(line: TextLine, above: TextLine, edge: number, isRuled: boolean): boolean {
  if (!areAligned([above, line])) return true;
  const [columns, numbers] = [numbersOf(above), numbersOf(line)];
  const straddles = numbers.some((number) => columns.filter((column) => overlap(number, column) > 0).length > 1);
  return !straddles && (isRuled || (line.pieces[0].to <= edge && line.pieces[0].kind !== "numbers"));
}

/** Up through rules and headings, as far as a caption or one line of other words. */
function startOfHead(lines: TextLine[], first: number, floor: number, results: TextLine[]): number {
  const isAligned =
    results.every(isUnlabelled) ||
    areAligned([...lines.slice(Math.max(floor, first - 1), first), ...results.slice(0, 20)]);
  const labelsEnd = Math.max(0, Math.min(leftEdge(results) - OVERHANG, results[0].pieces[0].to));
  let [start, headings, others] = [first, 0, 0];
  const isHeading = (line: TextLine): boolean =>
    isAligned
      ? hasGaps(line) || line.pieces[0].from > labelsEnd || (headings === 0 && endTogether(line, results[0]))
      : line.pieces.length <= MOST_WORDS_IN_HEADER;
  for (let at = first - 1; at >= Math.max(floor, first - MOST_LINES_ABOVE); at--) {
    const { kind } = lines[at];
    if (kind === "caption") return at;
    const isMereGap =
      kind === "blank" && (headings === 0 ? lines[at + 1].kind !== "blank" : lines[at - 1]?.kind === "caption");
    if (isMereGap) continue;
    if (kind === "rule") start = at;
    else if (kind !== "words") break;
    else if (isHeading(lines[at])) {
      start = at;
      headings++;
    } else if (headings > 0) return at;
    else if (++others > 2) break;
    else if (at === first - 1) start = at;
  }
  return start;
}

/** Rows of words may follow the last results, up to a rule. Notes follow that. */
function endOfNotes(lines: TextLine[], last: number): number {
  let end = last + 1;
  let isInNotes = false;
  for (let at = end; at < lines.length && at - end < 3; at++) {
    const { kind } = lines[at];
    const isRow = at === end && isRowOfAnswers(lines[at]);
    if (kind === "results" || (kind === "blank" && isInNotes)) break;
    if (kind === "note" || isRow || (kind === "rule" && at === end && !isInNotes)) end = at + 1;
    else if (kind !== "blank") break;
    isInNotes ||= kind === "note";
  }
  return end;
}
