// The rows and columns of a table whose cells are set apart by space: in a console, a log or a PDF.
import type { Layout, Word } from "../blocks.ts";
import { columnOf, findColumns } from "./columns.ts";
import { headingRow } from "./headings.ts";
import { areAligned, hasGaps, isWhole, type TextLine, textLine } from "./lines.ts";
import { cellOf, type Extent, merged, overlap, phrasesOf } from "./pieces.ts";
import { type IsKnown, spacedLayout } from "./spaced.ts";

/** The layout of the lines of one table. */
export function alignedLayout(lines: Word[][]): Layout {
  return layoutOfLines(lines.map(textLine));
}

export function layoutOfLines(all: TextLine[], isKnown: IsKnown = () => false): Layout {
  const lines = all.filter(({ pieces }) => pieces.length > 0);
  const first = lines.findIndex(({ kind }) => kind === "results");
  const results = lines.filter(({ kind }) => kind === "results");
  const head = lines.slice(0, Math.max(first, 0)).filter((line) => !isWhole(line));
  const reachesResults = ({ pieces }: TextLine, { pieces: own } = results[0]): boolean =>
    pieces[0].from > own[0].from || pieces[pieces.length - 1].to >= own[own.length - 1].from;
  const lowest = head.findLast((line) => hasGaps(line) || reachesResults(line));
  const columns = first >= 0 && areAligned(lines) ? findColumns(results, lowest?.pieces ?? []) : undefined;
  if (!columns) return spacedLayout(lines, isKnown);

  const lowestRow = lowest ? headingRow(lowest, columns) : [];
  const below = (): string[] => lowestRow.flatMap(({ text, span = 1 }) => Array(span).fill(text));
  const rows = lines.map((line, at) => {
    if (line === lowest) return lowestRow;
    if (line.kind === "results") return resultsRow(line, columns);
    const phrases = phrasesOf(line.pieces);
    const startsInLabels = columns.length < 2 || line.pieces[0].from < columns[0].to;
    if (isWhole(line) || (phrases.length === 1 && (startsInLabels || at > first))) return [merged(line.pieces)];
    return headingRow(line, columns, at < first ? below() : undefined);
  });
  // A rule under a line of numbers shows that they are headings, as in Stata's tables of counts.
  const isRuledOff =
    results.length > 1 &&
    all[all.indexOf(results[0]) + 1].kind === "rule" &&
    all[all.indexOf(results[0]) - 1]?.kind !== "rule";
  return { rows, hasTrueSpans: true, headerRows: isRuledOff ? first + 1 : undefined };
}

function resultsRow({ pieces, words }: TextLine, columns: Extent[]): Layout["rows"][number] {
  const cells = columns.map((): Word[] => []);
  let column = 0;
  for (const piece of pieces) {
    while (column < columns.length && overlap(piece, columns[column]) <= 0) column++;
    if (column === columns.length) column = columnOf(piece, columns);
    cells[column].push(piece);
  }
  return cells.map((cell) => cellOf(cell, words));
}
