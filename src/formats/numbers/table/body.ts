// The lines below a table's headings: rows, the errors below or beside them, panels and notes.
import type { Fragment } from "../blocks.ts";
import { isBracketed, isNumeric } from "../cell.ts";
import { joinFragments } from "../passage.ts";
import { DASH, STAR } from "../printed.ts";
import { filled, type GridCell, type GridLine, hasResults, lineText, NOTE, wholeOf } from "./grid.ts";

export interface BodyRow extends GridLine {
  panel?: Fragment;
}

const ONLY_STARS = new RegExp(String.raw`^\^?(?:${STAR}+|[.+†])$`);
const SIGN = new RegExp(`^(?:${DASH}|[+<>≤≥])$`);
/** An error, a statistic and limits may each have a line. */
const MOST_LINES_BELOW = 3;

export function readBody(lines: GridLine[], levels: GridLine[]): { rows: BodyRow[]; notes: Fragment[] } {
  const headings = new Set(levels.map(lineText));
  const last = lines.findLastIndex((line) => !standsAlone(line) && !isNote(line));
  const rows: BodyRow[] = [];
  const notes: Fragment[] = [];
  let panel: Fragment | undefined;
  /** A line of words that no row has followed yet. */
  let pending: Fragment | undefined;
  for (const [at, line] of lines.entries()) {
    // A long table repeats its header on each page.
    if (headings.size > 0 && !hasDecimals(line) && headings.has(lineText(line))) continue;
    const above = rows.at(-1);
    if (at > last || isNote(line)) notes.push(wholeOf(line));
    else if (standsAlone(line)) {
      if (pending) notes.push(pending);
      pending = wholeOf(line);
    } else if (above && isLineBelow(line, above)) {
      if (pending) above.cells[0] = joined(above.cells[0], { fragment: pending, text: pending.text, kind: "words" });
      addBelow(above, line);
      pending = undefined;
    } else {
      // A label that is too long for its column has a line to itself.
      const label = line.cells[0].text || line.cells[1]?.kind === "words" ? undefined : pending;
      if (label) line.cells[0] = { fragment: label, text: label.text, kind: "words" };
      else panel = pending ?? panel;
      rows.push({ cells: line.cells, isLoose: line.isLoose, panel });
      pending = undefined;
    }
  }
  return { rows, notes };
}

function hasDecimals({ cells }: GridLine): boolean {
  return cells.some(({ text, kind }) => kind === "numbers" && /\.\d{2}/.test(text));
}

/** Whether it is one text, in the first column or across several. */
function standsAlone(line: GridLine): boolean {
  if (line.cells.length < 2 || (line.cells[0].text && line.cells[1].text)) return false;
  const cells = filled(line);
  return cells.length === 1 && (cells[0] === line.cells[0] || cells[0].kind === "words");
}

function isNote(line: GridLine): boolean {
  const first = line.cells.find(({ text }) => text);
  return (
    first?.kind !== "numbers" &&
    NOTE.test(first?.text ?? "") &&
    (standsAlone(line) || !line.cells.some(({ kind }) => kind === "numbers"))
  );
}

function isLineBelow(line: GridLine, above: GridLine): boolean {
  const [label, ...cells] = line.cells;
  // A long label may run on to the line below.
  if (label.text && !/^[\p{Ll}(×]/u.test(label.text)) return false;
  const areErrors = (some: GridCell[]): boolean =>
    some.every(({ kind, text }) => kind === "empty" || isBracketed(text));
  if (!areErrors(cells) || !cells.some(({ text }) => isBracketed(text)) || !hasResults(above)) return false;
  return !label.text || !areErrors(above.cells.slice(1));
}

function addBelow(above: BodyRow, line: GridLine): void {
  let { cells } = line;
  // Errors that single spaces have pushed to the left belong under the estimates, in order.
  if (line.isLoose && !above.isLoose) {
    const errors = filled(line).filter((cell) => cell !== line.cells[0]);
    const isEstimate = ({ kind }: GridCell, column: number): boolean => column > 0 && isNumeric(kind);
    if (above.cells.filter(isEstimate).length === errors.length)
      cells = above.cells.map((cell, at) =>
        isEstimate(cell, at) ? (errors.shift() as GridCell) : line.cells[at && line.cells.length - 1],
      );
  }
  above.cells = above.cells.map((cell, column) => joined(cell, cells[column]));
}

function joined(first: GridCell, second: GridCell): GridCell {
  if (!first.text || !second.text) return second.text ? second : first;
  const fragment = joinFragments([first.fragment, second.fragment]);
  return {
    fragment,
    text: fragment.text,
    kind: first.kind === "empty" || SIGN.test(first.text) ? second.kind : first.kind,
  };
}

/** Errors without brackets are known by having no label, under most of the rows that have one. */
export function withBareLinesJoined(rows: BodyRow[], isLabel: boolean[]): BodyRow[] {
  if (!isLabel.includes(true)) return rows;
  const isBare = rows.map((row) => hasResults(row) && row.cells.every(({ text }, at) => !text || !isLabel[at]));
  const runs =
    isBare
      .map((bare) => (bare ? "b" : " "))
      .join("")
      .match(/b+/g) ?? [];
  const isRegular = runs.every(({ length }) => length === runs[0]?.length && length <= MOST_LINES_BELOW);
  if (isBare[0] || !isRegular || (runs.length === 1 && isBare.indexOf(true) > 1)) return rows;
  const kept: BodyRow[] = [];
  for (const [at, row] of rows.entries()) {
    if (isBare[at]) addBelow(kept[kept.length - 1], row);
    else kept.push(row);
  }
  return kept;
}

/** Joins columns of signs, stars and bracketed errors to their numbers, unless they have a heading. Gives those left. */
export function joinColumnsBeside(rows: BodyRow[], headings: Fragment[][]): number[] {
  const kept = [0];
  for (let column = 1; column < headings.length; column++) {
    const left = kept[kept.length - 1];
    const hasOwnHeading = headings[column].some((heading) => !headings[left].includes(heading));
    const isSignOf = ({ cells }: BodyRow): boolean =>
      !cells[left].text || (SIGN.test(cells[left].text) && isNumeric(cells[column].kind));
    if (
      left > 0 &&
      headings[left].every((heading) => headings[column].includes(heading)) &&
      rows.some(({ cells }) => cells[left].text) &&
      rows.every(isSignOf)
    ) {
      for (const { cells } of rows) cells[column] = joined(cells[left], cells[column]);
      kept[kept.length - 1] = column;
      continue;
    }
    const isEmpty = rows.every(({ cells }) => !cells[column].text);
    const isAppendage = ({ cells }: BodyRow): boolean => {
      const { text } = cells[column];
      return !text || (cells[left].text !== "" && (ONLY_STARS.test(text) || (!hasOwnHeading && isBracketed(text))));
    };
    if (left === 0 || (isEmpty && hasOwnHeading) || !rows.every(isAppendage)) kept.push(column);
    else for (const { cells } of rows) cells[left] = joined(cells[left], cells[column]);
  }
  if (kept.length < headings.length) for (const row of rows) row.cells = kept.map((column) => row.cells[column]);
  return kept;
}
