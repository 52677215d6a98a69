// A table from the rows that HTML or LaTeX gives. Scripts mark its head and its notes in many ways, or only by rules.
import { type Place, UserError } from "../../core/errors.ts";
import { paragraph, plainText, separated } from "../nodes.ts";
import type { Align, Block, Cell, Row, Table } from "../tree.ts";
import { type Span, spanning } from "./spans.ts";

/** More rows than this above the first rule are a panel of the body. */
const MOST_HEAD_ROWS = 6;
const MOST_COLUMNS = 1000;
const NOTE_LABEL = /^(notes?|sources?)\s*[:.]?$/i;

export interface DraftCell extends Span, Pick<Cell, "content" | "align" | "isHeader" | "attributes"> {
  /** Where it starts, from 0. */
  column: number;
}

export interface DraftRow {
  cells: DraftCell[];
  /** Set where the source says so. */
  part?: "head" | "foot";
  /** Whether a rule runs above it, across the table. A rule at the very end stands above an empty row. */
  isRuled?: boolean;
}

export interface Draft {
  rows: DraftRow[];
  /** Without one, a column is aligned as most of its cells are. */
  aligns?: (Align | undefined)[];
  place?: Place;
}

export function assembleTable({ rows: drafted, aligns = [], place }: Draft): Table {
  const count = drafted.flatMap(filled).reduce((most, { column }) => Math.max(most, column + 1), 1);
  if (count > MOST_COLUMNS) throw new UserError({ place, cause: `A table may have ${MOST_COLUMNS} columns at most.` });
  const rows = withoutEmptyRows(drafted);
  const isClosed = drafted.slice(drafted.findLastIndex((row) => filled(row).length > 0) + 1).some((row) => row.isRuled);
  const bodyStart = headLength(rows);
  const bodyEnd = Math.max(notesStart(rows, count, isClosed), Math.min(bodyStart + 1, rows.length));
  const body = rows.slice(bodyStart, bodyEnd);
  const notes = rows.slice(bodyEnd).flatMap(asNote);
  // A rule above every row sets none of them apart.
  const isGrid = body.length > 2 && body.slice(1).every(({ isRuled }) => isRuled);
  return {
    type: "table",
    place,
    columns: Array.from({ length: count }, (_, at) => ({ align: aligns[at] ?? commonAlign(body, at) })),
    head: placed(rows.slice(0, bodyStart), count),
    rows: placed(body, count).map((row, at) =>
      at > 0 && body[at].isRuled && !isGrid ? { ...row, isRuled: true } : row,
    ),
    notes: notes.length > 0 ? notes : undefined,
  };
}

function filled({ cells }: DraftRow): DraftCell[] {
  return cells.filter(({ content }) => content.length > 0);
}

/** An empty row only makes room or carries a rule. Its rule goes to the next row. */
function withoutEmptyRows(rows: DraftRow[]): DraftRow[] {
  const isKept = rows.map((row) => filled(row).length > 0);
  let isRuled = false;
  return rows.flatMap((row, top) => {
    isRuled ||= Boolean(row.isRuled);
    if (!isKept[top]) return [];
    const cells = row.cells.map((cell) => ({
      ...cell,
      rows: isKept.slice(top, top + cell.rows).filter(Boolean).length,
    }));
    const kept = { ...row, cells, isRuled };
    isRuled = false;
    return kept;
  });
}

function headLength(rows: DraftRow[]): number {
  if (rows[0]?.part === "head")
    return Math.max(
      0,
      rows.findIndex(({ part }) => part !== "head"),
    );
  const firstRule = rows.findIndex(({ isRuled }, at) => at > 0 && isRuled);
  const isAboveNotes = firstRule > 1 && rows.slice(firstRule).every((row) => filled(row).length === 1);
  return firstRule > 0 && firstRule <= MOST_HEAD_ROWS && !isAboveNotes ? firstRule : 0;
}

/** Notes are the last rows, with one text each: across the table, in its foot, or below its last rule. */
function notesStart(rows: DraftRow[], count: number, isClosed: boolean): number {
  const lastRule = isClosed ? -1 : rows.findLastIndex(({ isRuled }) => isRuled);
  const isNote = (row: DraftRow, at: number): boolean => {
    const texts = filled(row).filter(({ content }) => !NOTE_LABEL.test(plainText(content)));
    const isOutside = row.part === "foot" || (lastRule > 1 && at >= lastRule);
    return count > 1 && texts.length <= 1 && (isOutside || texts.every(({ columns }) => columns >= count));
  };
  return rows.findLastIndex((row, at) => !isNote(row, at)) + 1;
}

function asNote(row: DraftRow): Block[] {
  const content = filled(row).flatMap((cell) => cell.content);
  const lines = content.flatMap((block) => (block.type === "plain" ? [block.content] : []));
  return lines.length === content.length ? [paragraph(separated(lines, " "))] : content;
}

function commonAlign(rows: DraftRow[], column: number): Align | undefined {
  const cells = rows.flatMap(filled).filter((cell) => cell.column === column && cell.columns === 1);
  const isCommon = (align: Align): boolean => 2 * cells.filter((cell) => cell.align === align).length > cells.length;
  return (["left", "center", "right"] as const).find(isCommon);
}

/** A cell for every position. A span stops at the table's edge, and short of any cell that has content. */
function placed(rows: DraftRow[], count: number): Row[] {
  const grid: (Cell | undefined)[][] = rows.map(() => Array(count).fill(undefined));
  for (const [top, { cells }] of rows.entries()) {
    for (const { column, rows: down, columns: across, align, ...cell } of cells) {
      if (column >= count || grid[top][column]) continue;
      const next = filled(rows[top]).find((other) => other.column > column)?.column ?? count;
      let columns = 1;
      while (columns < Math.min(across, next - column) && !grid[top][column + columns]) columns++;
      const isInTheWay = (other: DraftCell): boolean =>
        other.column < column + columns && other.column + other.columns > column;
      const below = rows.slice(top + 1, top + down);
      const blocked = below.findIndex((row) => filled(row).some(isInTheWay));
      const span = { columns, rows: 1 + (blocked < 0 ? below.length : blocked) };
      for (const row of grid.slice(top, top + span.rows))
        for (let at = column; at < column + columns; at++) row[at] = { ...spanning(undefined), content: [] };
      const attributes = { ...cell.attributes, ...spanning(span).attributes };
      grid[top][column] = {
        ...cell,
        align: columns > 1 ? align : undefined,
        attributes: Object.keys(attributes).length > 0 ? attributes : undefined,
      };
    }
  }
  return grid.map((cells) => ({ cells: cells.map((cell) => cell ?? { content: [] }) }));
}
