// Cells that span others. Every row keeps a cell for each column, and those that another covers are marked.
import type { Align, Attributed, Cell, Row } from "../tree.ts";

/** The class of a cell that another spans. */
const COVERED = "covered";

export interface Span {
  rows: number;
  columns: number;
}

/** What marks a cell as reaching so far, or with no span as covered. */
export function spanning(span: Span | undefined): Attributed {
  if (!span) return { classes: [COVERED] };
  const counts = Object.entries({ colspan: span.columns, rowspan: span.rows }).filter(([, count]) => count > 1);
  return counts.length > 0
    ? { attributes: Object.fromEntries(counts.map(([name, count]) => [name, String(count)])) }
    : {};
}

export function spanOf(cell: Cell | undefined): Span {
  return { rows: Number(cell?.attributes?.rowspan ?? 1), columns: Number(cell?.attributes?.colspan ?? 1) };
}

export function isCovered(cell: Cell): boolean {
  return cell.classes?.includes(COVERED) ?? false;
}

/** For each position, the cell that stands there or covers it. */
export function ownersOf(rows: Row[]): Cell[][] {
  const owners = rows.map(({ cells }) => [...cells]);
  for (const [top, { cells }] of rows.entries()) {
    for (const [left, cell] of cells.entries()) {
      const span = spanOf(cell);
      if (!isCovered(cell))
        for (const row of owners.slice(top, top + span.rows)) row.fill(cell, left, left + span.columns);
    }
  }
  return owners;
}

/** The rows with only these columns. A cell that spans reaches over what is left of its own. */
export function withColumns(rows: Row[], columns: number[]): Row[] {
  const seen = new Set<Cell>();
  return ownersOf(rows).map((owners, down) => {
    const picked = columns.map((at) => owners[at]);
    const cells = picked.map((cell): Cell => {
      if (seen.has(cell)) return { ...spanning(undefined), content: [] };
      seen.add(cell);
      const span = { ...spanOf(cell), columns: picked.filter((other) => other === cell).length };
      return { ...cell, attributes: spanning(span).attributes };
    });
    return { ...rows[down], cells };
  });
}

/** A heading over several columns gets a rule beneath it, which shows how far it reaches. */
export function isSpanningHead(head: Row[], row: number, cell: Cell): boolean {
  const { rows, columns } = spanOf(cell);
  return columns > 1 && row + rows < head.length && cell.content.length > 0;
}

/** How a cell is aligned, if not as its column is. */
export function spanAlign(cell: Cell, isHead: boolean): Align | undefined {
  return cell.align ?? (spanOf(cell).columns > 1 ? (isHead ? "center" : "left") : undefined);
}
