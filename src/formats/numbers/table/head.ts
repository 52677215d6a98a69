// The lines above a table's results: its titles, and the levels of its headings.
import type { Fragment, Layout } from "../blocks.ts";
import { isBracketed, isNumeric } from "../cell.ts";
import { findNumbers } from "../printed.ts";
import { areOrdinals, CAPTION, filled, type GridLine, hasResults, textsOf } from "./grid.ts";

export interface Head {
  titles: GridLine[];
  levels: GridLine[];
  body: GridLine[];
}

const PANEL = /^(?:panel\b|[A-H][.:)] )/i;
/** The size of a group, under its name. */
const GROUP_SIZE = /^\(?[nN] ?= ?[\d,]+\)?/;
/** So many lines show what a column holds. */
const SAMPLE = 50;

export function splitHead(lines: GridLine[], { headerRows }: Layout): Head {
  const [titles, levels]: GridLine[][] = [[], []];
  let at = 0;
  for (; at < lines.length; at++) {
    const line = lines[at];
    const below = lines.slice(at + 1, at + SAMPLE);
    if (filled(line).length === 0) continue;
    if (levels.length === 0 ? isTitle(line) : standsAlone(line) && isWordsOverResults(below[0], below))
      titles.push(line);
    else if (isLevel(line, levels, below, headerRows === undefined ? undefined : at < headerRows)) levels.push(line);
    else break;
  }
  return { titles, levels, body: lines.slice(at).filter((line) => filled(line).length > 0) };
}

function isTitle(line: GridLine): boolean {
  return standsAlone(line) || (CAPTION.test(filled(line)[0].text) && !hasResults(line));
}

function standsAlone(line: GridLine): boolean {
  return line.cells.length > 1 && filled(line).length === 1 && line.cells[0].text !== "";
}

/** `isMarked` tells whether the format takes the line for a header, if it says. */
function isLevel(line: GridLine, above: GridLine[], below: GridLine[], isMarked?: boolean): boolean {
  const [corner, ...cells] = line.cells;
  const texts = textsOf(cells);
  if (!below.some(hasResults)) return above.length === 0 && !hasResults(line) && below.length > 0;
  if (texts.length === 1 && PANEL.test(texts[0]) && above.length > 0) return false;
  if (areOrdinals(texts) && (above.length === 0 || !corner.text || /^\D/.test(texts[0]))) return true;
  if (texts.length > 0 && texts.every((text) => GROUP_SIZE.test(text))) return true;
  if (hasResults(line)) return headsWithNumbers(line, above, below, isMarked);
  if (above.length === 0) return true;
  if (corner.text && isMarked === false) return false;
  // pandas names the levels of its index on a line of their own.
  const namesLabels =
    texts.length > 0 && filled(line).every((_, at) => line.cells[at].text && !above.at(-1)?.cells[at].text);
  return namesLabels || isWordsOverResults(line, below);
}

function isWordsOverResults(line: GridLine | undefined, below: GridLine[]): boolean {
  if (!line || hasResults(line)) return false;
  const isOverResults = (column: number): boolean => below.some(({ cells }) => isNumeric(cells[column].kind));
  return line.cells.some(({ kind }, column) => column > 0 && kind === "words" && isOverResults(column));
}

/** Years, doses, quantiles and the codes of groups head columns too. */
function headsWithNumbers(line: GridLine, above: GridLine[], below: GridLine[], isMarked?: boolean): boolean {
  const [corner, ...cells] = line.cells;
  const numeric = cells.filter(({ kind }) => kind === "numbers");
  const hasWords = isWordsOverResults({ cells: line.cells.map(asWordsOrEmpty) }, below);
  const isComplete = above.some((level) => level.cells.every(({ text }, column) => text || column === 0));
  if (numeric.length === 0) return !isComplete || !corner.text;
  if (isComplete && (corner.text || !below[0].cells[0].text)) return false;
  if (above.length === 0 && cells.filter(({ kind }) => kind === "words").length > numeric.length) return true;
  if (numeric.some(({ text }) => /\*/.test(text) || (isBracketed(text) && above.length > 0))) return false;
  if (above.length === 0 && (isMarked || hasWords)) return true;
  if (!corner.text && below[0].cells[0].text) return true;
  const values = numeric.map(({ text }) => findNumbers(text)[0]?.value);
  const isScale = values.every((value, at) => at === 0 || value > values[at - 1] || value === values[0]);
  const areRound = numeric.every(({ text }) => /^\d+$|%$|\d[-–]\d|\+$/.test(text));
  return isScale && (areRound || Boolean(isMarked)) && (above.length === 0 || !isComplete) && isMarked !== false;
}

function asWordsOrEmpty(cell: GridLine["cells"][number]): GridLine["cells"][number] {
  return isNumeric(cell.kind) ? { ...cell, kind: "empty" } : cell;
}

/** Each column's headings from the top down. One that has empty cells after it covers those with a heading below. */
export function headingsOf(levels: GridLine[], width: number, { hasTrueSpans }: Layout): Fragment[][] {
  const columns = Array.from({ length: width }, (): Fragment[] => []);
  for (const [depth, { cells }] of levels.entries()) {
    const marksSpans = hasTrueSpans || cells.some(({ text, fragment }) => !text && fragment.text);
    let covering: Fragment | undefined;
    for (const [column, { fragment }] of cells.entries()) {
      const isCovered = !marksSpans && levels.slice(depth + 1).some((lower) => lower.cells[column].text);
      const heading = fragment.text ? fragment : isCovered ? covering : undefined;
      if (heading) columns[column].push(heading);
      covering = column > 0 ? heading : undefined;
    }
  }
  return columns;
}
