// From a layout of cells to a table with headings, labels, panels and notes.
import type { Cell, Fragment, Layout, Passage, Role, Table } from "../blocks.ts";
import { leadingNumber, readCell } from "../cell.ts";
import { commonMark, countMarks, tableMark } from "../decimal-mark.ts";
import type { DecimalMark } from "../number.ts";
import { toPassage } from "../passage.ts";
import { findNumbers } from "../printed.ts";
import { type BodyRow, joinColumnsBeside, readBody, withBareLinesJoined } from "./body.ts";
import {
  areOrdinals,
  CAPTION,
  filled,
  type GridCell,
  type GridLine,
  gridOf,
  hasResults,
  lineText,
  textsOf,
  wholeOf,
} from "./grid.ts";
import { headingsOf, splitHead } from "./head.ts";
import { labelColumns } from "./labels.ts";

export function toTable(layout: Layout, file: string, role: Role): Table {
  return tableOf(gridOf(layout), layout, file, role);
}

/** As `toTable`, where one layout may stack several tables, each under headings of its own. */
export function toTables(layout: Layout, file: string, role: Role): Table[] {
  const lines = gridOf(layout);
  const starts = [0, ...laterHeads(lines, layout.separator !== undefined)];
  return starts
    .map((start, at) => {
      const part = { ...layout, headerRows: at === 0 ? layout.headerRows : undefined };
      return tableOf(lines.slice(start, starts[at + 1]), at === 0 ? part : { ...part, caption: [] }, file, role);
    })
    .filter(({ rows, columns }) => rows.length > 0 || columns.length > 0);
}

/** Where new headings follow results, after a gap or a line that stands alone. */
function laterHeads(lines: GridLine[], isSheet: boolean): number[] {
  const starts: number[] = [];
  const seen = new Set<string>();
  let lastResults = -1;
  for (const [at, line] of lines.entries()) {
    const texts = textsOf(line.cells.slice(1));
    const isNumbering =
      texts.length > 1 && areOrdinals(texts) && /^\D/.test(texts[0]) && !hasResults(lines[at - 1] ?? line);
    if (hasResults(line) && !isNumbering) lastResults = at;
    else if (lastResults < 0) seen.add(lineText(line));
    else if (texts.length > 1 && at > lastResults + 1 && !seen.has(lineText(line)) && headsResults(lines, at)) {
      const between = lines.slice(lastResults + 1, at);
      const gap = between.findIndex((other) =>
        filled(other).length === 0 ? isSheet : CAPTION.test(filled(other)[0].text),
      );
      if (gap < 0 && line.cells[0].text) continue;
      starts.push(gap < 0 ? at - Number(filled(lines[at - 1]).length === 1) : lastResults + 1 + gap);
      lastResults = -1;
    }
  }
  return starts;
}

function headsResults(lines: GridLine[], at: number): boolean {
  const isAnswer = ({ text, kind }: GridCell): boolean => kind === "empty" || /^(?:y|n|yes|no|x|✓)$/i.test(text);
  const words = lines[at].cells.slice(1).filter((cell) => !isAnswer(cell));
  return new Set(words.map(({ text }) => text)).size > 1 && lines.slice(at + 1, at + 4).some(hasResults);
}

function tableOf(lines: GridLine[], layout: Layout, file: string, role: Role): Table {
  const { titles, levels, body } = splitHead(lines, layout);
  const { rows: joined, notes } = readBody(body, levels);
  const allHeadings = headingsOf(levels, lines[0]?.cells.length ?? 0, layout);
  const headings = allHeadings.length > 0 ? joinColumnsBeside(joined, allHeadings).map((at) => allHeadings[at]) : [];
  const isLabel = labelColumns(
    joined,
    headings.map(({ length }) => length > 0),
  );
  const rows = withBareLinesJoined(joined, isLabel);
  const marks = decimalMarks(rows, headings.length, layout.separator);
  const shared = new Map<Fragment, Passage>();
  const passageOf = (fragment: Fragment): Passage => {
    if (!shared.has(fragment)) shared.set(fragment, toPassage(fragment));
    return shared.get(fragment) as Passage;
  };
  const cellOf = ({ fragment, text }: GridCell, column: number): Cell => {
    if (!text) return { text, position: fragment.position, numbers: [] };
    return isLabel[column]
      ? toPassage(fragment, findNumbers(text, marks[column], "cell"))
      : readCell(fragment, marks[column]);
  };
  return {
    kind: "table",
    file,
    role,
    caption: [...(layout.caption ?? []), ...titles.map(wholeOf)].map(passageOf),
    columns: headings.map((own, column) => ({ headings: own.map(passageOf), isLabel: isLabel[column] })),
    rows: rows.map(({ cells, panel, isLoose }) => ({
      cells: cells.map(cellOf),
      panel: panel && passageOf(panel),
      isLoose,
    })),
    notes: [...notes, ...(layout.notes ?? [])].map(passageOf),
  };
}

/** A column's mark is the one that most of its numbers show, or else most of the table's. */
function decimalMarks(rows: BodyRow[], width: number, separator?: string): (DecimalMark | undefined)[] {
  if (separator !== ";" && !rows.some(({ cells }) => cells.some(({ text }) => /\d,\d/.test(text))))
    return Array(width).fill(".");
  const columns = Array.from({ length: width }, (_, column) =>
    rows.map(({ cells }) => leadingNumber(cells[column].text)),
  );
  const usual = tableMark(countMarks(columns.flat()), separator);
  return columns.map((numbers) => commonMark(countMarks(numbers), usual));
}
