import { UserError } from "../../core/errors.ts";
import type { GridRow } from "../../formats/csv/grid.ts";
import { commonMark, countMarks, tableMark } from "../../formats/numbers/decimal-mark.ts";
import type { DecimalMark } from "../../formats/numbers/number.ts";
import { type IsKnown, readPrintedGrid } from "./grid.ts";
import { type ColumnHeading, headingsAndBody } from "./headings.ts";
import { isEmptyCell, printedNumbers } from "./number.ts";
import { NOTE } from "./prose.ts";

export interface PrintedColumn extends ColumnHeading {
  /** Its decimal mark; undefined if the table leaves that open. */
  mark?: DecimalMark;
  /** Whether it holds words alone. */
  hasOnlyWords: boolean;
}

export interface PrintedTable {
  file: string;
  columns: PrintedColumn[];
  /** Each with one cell a column. What is printed in brackets on the line below is part of the cell. */
  rows: GridRow[];
  /** Whether single spaces part the cells, so that the empty ones of a row have all gone to its end. */
  isSingleSpaced: boolean;
}

const ENDS_IN_DECIMAL = /[^\s=<>≤≥:]\s+[-−–(]?\d*[.·]\d+[)*]*$/;
const ENDS_IN_NUMBERS = /[.·]\d+\**\s+[-−–(]?\d*[.·]?\d+[)*]*$/;
const BRACKETED = /^[([].*[)\]][\s*†‡^]*$/;

/** Reads a table whose digits are as the paper printed them. */
export function readPrintedTable(bytes: Uint8Array, file: string, isKnown: IsKnown = () => false): PrintedTable {
  const grid = readPrintedGrid(bytes, file, isKnown);
  const { headings, body } = headingsAndBody(grid);
  const whole = joinLinesBelow(
    body.filter((row) => !isNote(row)),
    headings.length,
    file,
  );
  const { rows, hasPanels } = withPanels(whole, file);
  if (hasPanels) headings.unshift({ name: "", aliases: [] });
  const columns = headings.map((_, column) => rows.map(({ cells }) => cells[column]));
  const usualMark = tableMark(countMarks(columns.flat().map(leadingNumber)), grid.separator);
  return {
    file,
    rows,
    isSingleSpaced: grid.separator === " ",
    columns: headings.map((heading, column) => ({
      ...heading,
      mark: commonMark(countMarks(columns[column].map(leadingNumber)), usualMark),
      hasOnlyWords: columns[column].every((cell) => !/\p{Nd}/u.test(cell) && !printedNumbers(cell)),
    })),
  };
}

function isNote({ cells }: GridRow): boolean {
  const [first, ...rest] = cells.filter(Boolean);
  if (/^(?:notes?|signif\. codes):/i.test(first)) return true;
  const isWords = (cell: string): boolean =>
    NOTE.test(cell) || !(printedNumbers(cell) || /^[-−–]?\d*[.·]\d/.test(cell));
  return NOTE.test(first) && !printedNumbers(first) && rest.every(isWords);
}

/** Adds a line of standard errors or limits to the cells above it, and gives each row a cell for each column. */
function joinLinesBelow(body: GridRow[], width: number, file: string): GridRow[] {
  const hasLinesBelow = body.some(({ cells }) => areBracketed(cells));
  const rows: GridRow[] = [];
  for (const { line, cells: written } of body) {
    // Copying a table drops the empty cells at the start of a line. With just one gone, the rest can be placed.
    const lacksStart = written[0] !== "" && written.length < width && areBracketed(written);
    const cells = lacksStart ? ["", ...written] : written;
    if (cells.slice(width).some((cell) => /\d/.test(cell)) || (lacksStart && cells.length < width)) {
      throw new UserError({
        place: { file, line },
        cause: `This row has ${written.length} cells, but the header has ${width}.`,
        remedy: "Give it a cell for each column, and put quotation marks around any that contains the separator.",
      });
    }
    const above = rows.at(-1);
    // A long label may run on to the line below.
    const isBelow = areBracketed(cells.slice(1)) && (cells[0] === "" || (hasLinesBelow && /^\p{Ll}/u.test(cells[0])));
    if (above && isBelow) above.cells = above.cells.map((cell, at) => `${cell} ${cells[at] ?? ""}`.trim());
    else rows.push({ line, cells: Array.from({ length: width }, (_, at) => cells[at] ?? "") });
  }
  return rows;
}

function areBracketed(cells: string[]): boolean {
  const filled = cells.filter((cell) => !isEmptyCell(cell));
  return filled.length > 0 && filled.every((cell) => BRACKETED.test(cell) && /\d/.test(cell));
}

/** Drops the lines that head a panel. Where the panels repeat their rows, those lines become a first column. */
function withPanels(all: GridRow[], file: string): { rows: GridRow[]; hasPanels: boolean } {
  const headsPanel = ({ cells }: GridRow): boolean =>
    cells.length > 1 && cells.filter(Boolean).length === 1 && cells[0] !== "";
  checkPanelHeadings(all.filter(headsPanel), file);
  let panel = "";
  const rows = all.flatMap((row) => {
    if (!headsPanel(row)) return { ...row, panel };
    panel = row.cells[0];
    return [];
  });
  const firstPanel = new Map(rows.toReversed().map((row) => [row.cells[0], row.panel]));
  const hasPanels =
    rows.every((row) => row.panel) && rows.some((row) => row.cells[0] && firstPanel.get(row.cells[0]) !== row.panel);
  return {
    hasPanels,
    rows: rows.map(({ line, cells, panel }) => ({ line, cells: hasPanels ? [panel, ...cells] : cells })),
  };
}

/** A row that has lost its separators looks like a heading, and would go unexamined. */
function checkPanelHeadings(headings: GridRow[], file: string): void {
  // Several that end in a decimal are a series, such as "Dose 0.5" and "Dose 1.0".
  const decimals = headings.filter(({ cells }) => ENDS_IN_DECIMAL.test(cells[0]));
  const row = decimals.length === 1 ? decimals[0] : headings.find(({ cells }) => ENDS_IN_NUMBERS.test(cells[0]));
  if (!row) return;
  throw new UserError({
    place: { file, line: row.line },
    cause: `"${row.cells[0]}" has its numbers in the first cell.`,
    remedy: "Set them apart as in the other rows. If it is a heading, end it with a colon.",
  });
}

/** Only this shows a cell's decimal mark, since a comma in brackets may part two numbers. */
function leadingNumber(cell: string): string {
  return /^[^\w([]*?([\d.,]*\d)/.exec(cell.replace("·", "."))?.[1] ?? "";
}
