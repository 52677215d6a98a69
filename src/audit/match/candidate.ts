// One view of one of our tables, made ready to be compared with a printed table.
import type { LocatedNumber, Table } from "../../formats/numbers/blocks.ts";
import type { Hints } from "./hints.ts";
import type { Allowed } from "./lanes.ts";
import { type Entry, entriesOf, headingsIn, type Matrix, matrixOf, valueIndex } from "./matrix.ts";
import { nameFinder, numberOf } from "./names.ts";
import { allowedRows, isNumber, type LabelColumn, pairLabelColumns } from "./row-labels.ts";
import { allowedSlots } from "./slot-labels.ts";
import { type View, viewsOf } from "./views.ts";

export interface Candidate extends View {
  matrix: Matrix;
  labels: LabelColumn[];
  rows: (Allowed | undefined)[];
  slots: (Allowed | undefined)[];
  /** Whether the printed columns may be some of ours, numbered anew. */
  isRenumbered: boolean;
  near(low: number, high: number, most: number): Entry[];
  /** Where a number is in the source, and the most decimals that its column has. */
  placeOf(number: LocatedNumber): { row: number; column: number; decimals: number };
}

export const decimalsOf = (text: string): number => /[.·](\d+)/.exec(text)?.[1].length ?? 0;

/** The views that have about the most labels in common with the printed table. Another would hide two that are swapped. */
export function candidatesOf(printed: Matrix, source: Table, hints: Hints): Candidate[] {
  const headings = [...printed.table.columns.keys()].flatMap((column) =>
    printed.table.columns[column].isLabel ? [] : headingsIn(printed.table, column),
  );
  const fields = source.columns.map((_, column) => headingsIn(source, column).join(" "));
  const across = hints.across === undefined ? -1 : fields.indexOf(nameFinder(fields)(hints.across) ?? "\0");
  const placeOf = placeFinder(source);
  const numbered = (names: string[]): number => new Set(names.flatMap((name) => numberOf(name) ?? [])).size;
  const hasParts = printed.slots.some(({ part }) => part > 0);
  const candidates = viewsOf(
    source,
    headings.map((name) => hints.renamed?.get(name) ?? name),
    across < 0 ? undefined : across,
    hasParts,
  ).flatMap((view) => {
    const { table } = view;
    const labels = pairLabelColumns(printed.table, table, hints);
    const hasValues = (column: number): boolean =>
      !table.columns[column].isLabel ||
      (table.columns[column].headings.length > 0 &&
        labels.every(({ ourColumn }) => ourColumn !== column) &&
        table.rows.some(({ cells }) => isNumber(cells[column])));
    const matrix = matrixOf(table, hasValues);
    let index: Candidate["near"] | undefined;
    const near: Candidate["near"] = (low, high, most) => {
      index ??= valueIndex(entriesOf(matrix), ({ number }) => number.value);
      return index(low, high, most);
    };
    const rows = allowedRows(labels, printed.table.rows.length);
    const ourHeadings = table.columns
      .flatMap((_, column) => headingsIn(table, column))
      .map((name) => name.replace(/^\d+$/, "($&)"));
    const mayBeRenumbered = across < 0 && numbered(headings) > 0 && numbered(ourHeadings) > numbered(headings);
    const named = {
      ...view,
      matrix,
      labels,
      rows,
      near,
      placeOf,
      slots: allowedSlots(printed, matrix, hints, true),
      isRenumbered: false,
    };
    const known = [...rows, ...named.slots].reduce((sum, allowed) => sum + (allowed?.known ?? 0), 0);
    return [
      named,
      ...(mayBeRenumbered
        ? [{ ...named, slots: allowedSlots(printed, matrix, hints, false), isRenumbered: true }]
        : []),
    ].map((candidate) => ({ candidate, known }));
  });
  const most = Math.max(...candidates.map(({ known }) => known));
  return candidates.filter(({ known }) => known >= most - 1).map(({ candidate }) => candidate);
}

function placeFinder({ rows, columns }: Table): Candidate["placeOf"] {
  const decimals = columns.map((_, column) =>
    rows.reduce((most, { cells }) => Math.max(most, decimalsOf(cells[column].numbers[0]?.text ?? "")), 0),
  );
  const places = new Map<LocatedNumber, number>();
  for (const [row, { cells }] of rows.entries())
    for (const [column, cell] of cells.entries()) {
      for (const number of cell.numbers) places.set(number, row * columns.length + column);
    }
  return (number) => {
    const place = places.get(number) ?? 0;
    const column = place % columns.length;
    return { row: Math.floor(place / columns.length), column, decimals: decimals[column] };
  };
}
