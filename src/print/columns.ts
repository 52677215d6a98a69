// Column widths for the formats that cannot measure text, in characters.
import { spanOf, withColumns } from "../document/tables/spans.ts";
import type { Cell, Table } from "../document/tree.ts";
import { findAll } from "../document/walk.ts";
import { measuredText } from "./text.ts";

/** The space between two columns. */
const GAP = 2.5;
const ROWS_MEASURED = 6;
/** The room that a picture in a cell is given. */
const PICTURE_WIDTH = 20;

export interface ColumnWidths {
  /** With every cell on one line. */
  natural: number;
  /** With a line break at every space. */
  least: number;
}

export function columnWidths({ columns, head, rows }: Table): ColumnWidths[] {
  const widths = columns.map(() => ({ natural: 1 + GAP, least: 1 + GAP }));
  const cells = [...head, ...rows].flatMap((row) =>
    row.cells.map((cell, at) => ({ cell, at, count: spanOf(cell).columns })),
  );
  // A cell that spans columns widens them only by what they still lack.
  for (const { cell, at, count } of cells.toSorted((a, b) => a.count - b.count)) {
    const [needed, own] = [cellWidths(cell), widths.slice(at, at + count)];
    for (const measure of ["natural", "least"] as const) {
      const lacking = Math.max(0, needed[measure] - totalWidth(own, measure));
      for (const column of own) column[measure] += lacking / count;
    }
  }
  return widths.map(({ natural, least }) => ({ natural: Math.max(natural, least), least }));
}

function cellWidths(cell: Cell): ColumnWidths {
  const text = cellText(cell);
  const longest = (pieces: string[]): number => Math.max(...pieces.map(widthOf)) + GAP;
  return { natural: longest(text.split("\n")), least: longest(text.split(/[ \n]|(?<=\p{Script=Han})/u)) };
}

/** The rows of the body that are likeliest to set a column's width, so that only those need be measured. */
export function widestRows({ rows }: Table, column: number): number[] {
  const sizes = rows.flatMap(({ cells: { [column]: cell } }, row) =>
    spanOf(cell).columns > 1 ? [] : { row, text: cellText(cell).replace(/\d/g, "0"), ...cellWidths(cell) },
  );
  const distinct = [...new Map(sizes.map((size) => [size.text, size])).values()];
  const top = (measure: keyof ColumnWidths): number[] =>
    distinct
      .toSorted((a, b) => b[measure] - a[measure])
      .slice(0, ROWS_MEASURED)
      .map(({ row }) => row);
  return [...new Set([...top("natural"), ...top("least")])];
}

/** About how many lines the table takes. */
export function lineCount(table: Table, line: number): number {
  return splitIntoBands(table, line).reduce((sum, band) => {
    const widths = columnShares(columnWidths(band), line).map((share) => share * line);
    const height = (cell: Cell, at: number): number =>
      cellText(cell)
        .split("\n")
        .reduce(
          (lines, text) =>
            lines + Math.ceil((widthOf(text) + GAP) / (sumOf(widths.slice(at, at + spanOf(cell).columns)) + 0.01)),
          0,
        );
    return [...band.head, ...band.rows].reduce((lines, { cells }) => lines + Math.max(...cells.map(height)), sum);
  }, 0);
}

export function sumOf(numbers: number[]): number {
  return numbers.reduce((sum, each) => sum + each, 0);
}

export function totalWidth(columns: ColumnWidths[], measure: keyof ColumnWidths): number {
  return sumOf(columns.map((column) => column[measure]));
}

/** Each column's share of a line. As in a browser, what is spare goes to the columns that would otherwise wrap. */
export function columnShares(columns: ColumnWidths[], line: number): number[] {
  const [natural, least] = [totalWidth(columns, "natural"), totalWidth(columns, "least")];
  if (natural <= line) return columns.map((column) => column.natural / line);
  if (least >= line) return columns.map((column) => column.least / least);
  return columns.map(
    (column) => (column.least + ((line - least) * (column.natural - column.least)) / (natural - least)) / line,
  );
}

/** How many of the first columns it takes to tell the rows apart. */
export function keyColumns({ columns, rows }: Table): number {
  const isKey = (count: number): boolean =>
    new Set(rows.map(({ cells }) => cells.slice(0, count).map(cellText).join("\n"))).size === rows.length;
  return [1, 2, 3].find((count) => count < columns.length && isKey(count)) ?? 1;
}

/** A table too wide for a line, as several of about one width that each repeat its key columns. */
export function splitIntoBands(table: Table, line: number): Table[] {
  const widths = columnWidths(table).map(({ least }) => least);
  const sum = (group: number[]): number => sumOf(group.map((at) => widths[at]));
  const positions = [...widths.keys()];
  if (sum(positions) <= line) return [table];
  const keys = positions.slice(0, keyColumns(table));
  const split = (most: number): number[][] => {
    const groups = [[...keys]];
    for (const at of positions.slice(keys.length)) {
      const last = groups[groups.length - 1];
      const isFull = last.length - keys.length >= most || (last.length > keys.length && sum([...last, at]) > line);
      if (isFull) groups.push([...keys, at]);
      else last.push(at);
    }
    return groups;
  };
  const greedy = split(Infinity);
  const even = split(Math.ceil((positions.length - keys.length) / greedy.length));
  const groups = even.length === greedy.length ? even : greedy;
  return groups.map((group, index) => ({
    type: "table",
    columns: group.map((at) => table.columns[at]),
    head: withColumns(table.head, group),
    rows: withColumns(table.rows, group),
    notes: index === groups.length - 1 ? table.notes : undefined,
  }));
}

/** For each cell of the body, the characters whose width must follow it for its column's decimal points to align. */
export function decimalPadding({ columns, rows }: Table): string[][] {
  const tails = rows.map(({ cells }) =>
    columns.map(({ align }, at) =>
      align === "number" && spanOf(cells[at]).columns === 1
        ? /^[^\d.]*[\d,]+(\.\d+)?$/.exec(cellText(cells[at]))
        : null,
    ),
  );
  const longest = columns.map((_, at) => tails.reduce((most, row) => Math.max(most, row[at]?.[1]?.length ?? 0), 0));
  return tails.map((row) =>
    row.map((number, at) => (number ? ".".padEnd(longest[at], "0").slice(number[1]?.length ?? 0, longest[at]) : "")),
  );
}

function cellText(cell: Cell | undefined): string {
  const content = cell?.content ?? [];
  const lines = content.length > 1 ? content.map((block) => measuredText([block])).join("\n") : measuredText(content);
  return lines + "x".repeat(PICTURE_WIDTH * findAll(content, "image").length);
}

function widthOf(text: string): number {
  return text.length + (text.match(/\p{Script=Han}/gu)?.length ?? 0) + 0.3 * (text.match(/[A-Z%]/g)?.length ?? 0);
}
