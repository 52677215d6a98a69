// Which runs of lines are tables.
import type { Word } from "../blocks.ts";
import { CAPTION } from "../table/grid.ts";
import { areAligned, type TextLine, textLine } from "./lines.ts";
import { overlap, type Piece, phrasesOf } from "./pieces.ts";

/** Lines are counted from 0, and `end` is the first one after the table. */
export interface Region {
  start: number;
  end: number;
}

const MOST_LINES_BETWEEN = 8;
const MOST_LINES_ABOVE = 9;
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
  for (let at = first + 1; at < lines.length && at - last <= MOST_LINES_BETWEEN + Number(isRuled) * 8; at++) {
    const line = lines[at];
    if (line.kind === "statement" || line.kind === "note") break;
    if (
      line.kind === "blank" &&
      (lines[at - 1].kind === "blank" || (lines[at - 1].kind === "rule" && at - 1 > first + 1))
    )
      break;
    if (line.kind === "rule" && lines[at - 1].kind === "rule" && at - 2 > first) break;
    if (line.kind === "words" && !isRuled && isUnlabelled(lines[first]) && isUnlabelled(lines[last])) break;
    if (line.kind === "words" && startsAnother(line, lines[at - 1], lines[last], edge, isRuled)) break;
    isRuled ||= line.kind === "rule";
    if (line.kind !== "results") continue;
    const isAfterGap = lines.slice(last + 1, at).some(({ kind }) => kind === "blank");
    if (
      (isAfterGap || (!isRuled && line.pieces.every(({ kind, text }) => kind === "numbers" && text.endsWith("%")))) &&
      !continues(line, lines[last], edge, isRuled)
    )
      break;
    last = at;
    edge = Math.min(edge, leftEdge([line]));
  }
  return last;
}

/** Whether a line of words is a heading of the next table, and not a panel or a row such as "Controls Yes No". */
function startsAnother(line: TextLine, before: TextLine, results: TextLine, edge: number, isRuled: boolean): boolean {
  const { pieces } = line;
  if (
    CAPTION.test(
      pieces
        .slice(0, 2)
        .map(({ text }) => text)
        .join(" "),
    )
  )
    return true;

  if (!areAligned([results, line])) return pieces.length > 12;
  const [label, ...cells] = phrasesOf(pieces);
  if (cells.length > 0 && cells.flat().every(({ text }) => ANSWER.test(text))) return false;
  const lacksLabel = (!isRuled || label[label.length - 1].to > edge) && label[0].from > results.pieces[0].from;
  if (/^panel\b/i.test(label[0].text)) return false;
  if (isRuled)
    return lacksLabel ? cells.length > 0 || before.kind === "blank" : before.kind === "blank" && cells.length > 0;
  const isFlush = Math.abs(pieces[pieces.length - 1].to - results.pieces[results.pieces.length - 1].to) < 0.5;
  return (
    lacksLabel ||
    cells.length > 0 ||
    (isFlush && pieces.length > 1) ||
    (/^\$|:$/.test(pieces[pieces.length - 1].text) && before.kind === "blank")
  );
}

/** Whether results after an empty line have a label, and stand in the same columns. */
function continues(line: TextLine, above: TextLine, edge: number, isRuled: boolean): boolean {
  if (!areAligned([above, line])) return true;
  const [columns, numbers] = [numbersOf(above), numbersOf(line)];
  const straddles = numbers.some((number) => columns.filter((column) => overlap(number, column) > 0).length > 1);
  return !straddles && (isRuled || (line.pieces[0].to <= edge && line.pieces[0].kind !== "numbers"));
}

function startOfHead(lines: TextLine[], first: number, floor: number, results: TextLine[]): number {
  const edge = leftEdge(results);
  const isAligned =
    results.every(isUnlabelled) ||
    areAligned([...lines.slice(Math.max(floor, first - 1), first), ...results.slice(0, 20)]);
  const right = results[0].pieces[results[0].pieces.length - 1].to;
  let [start, headings, others] = [first, 0, 0];
  for (let at = first - 1; at >= Math.max(floor, first - MOST_LINES_ABOVE); at--) {
    const { kind, pieces } = lines[at];
    const isCaption = CAPTION.test(
      pieces
        .slice(0, 2)
        .map(({ text }) => text)
        .join(" "),
    );
    if (isCaption) return at;
    if (
      kind === "blank" &&
      (headings === 0
        ? lines[at + 1].kind !== "blank"
        : lines[at - 1]?.kind === "words" && CAPTION.test(lines[at - 1].words.map(({ text }) => text).join(" ")))
    )
      continue;
    if (kind === "rule") start = at;
    else if (kind !== "words") break;
    else if (
      !isAligned ||
      pieces.some(({ isApart }) => isApart) ||
      (pieces[0].from > Math.min(edge - 8, results[0].pieces[0].to) && pieces[0].from > 0) ||
      (headings === 0 && Math.abs(pieces[pieces.length - 1].to - right) < 0.5)
    ) {
      if (!isAligned && pieces.length > 40) break;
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
    const { kind, pieces } = lines[at];
    const cells = phrasesOf(pieces).slice(1).flat();
    const isRow = kind === "words" && at === end && cells.length > 0 && cells.every(({ text }) => ANSWER.test(text));
    if (kind === "results" || (kind === "blank" && isInNotes)) break;
    if (kind === "note" || isRow || (kind === "rule" && at === end && !isInNotes)) end = at + 1;
    else if (kind !== "blank") break;
    isInNotes ||= kind === "note";
  }
  return end;
}
