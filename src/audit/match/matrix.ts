// A table as numbers in rows and slots. A column has a slot for each number that its cells hold.
import type { Cell, LocatedNumber, Passage, Table } from "../../formats/numbers/blocks.ts";
import { firstAbove } from "../../formats/numbers/passage.ts";

interface Slot {
  column: number;
  /** Which of a cell's numbers, from 0. */
  part: number;
  /** For the degrees of freedom that some cells have where others have an error. */
  isDf: boolean;
}

export interface Entry {
  number: LocatedNumber;
  cell: Cell;
  row: number;
  slot: number;
}

export interface Matrix {
  table: Table;
  slots: Slot[];
  /** By row, and then by slot. */
  entries: (Entry | undefined)[][];
}

const DF = /\bdf ?=/i;

export function matrixOf(table: Table, hasValues: (column: number) => boolean): Matrix {
  const slots: Slot[] = [];
  const entries = table.rows.map((): (Entry | undefined)[] => []);
  for (const column of table.columns.keys()) {
    if (!hasValues(column)) continue;
    const cells = table.rows.map((row) => row.cells[column]);
    const plain = cells.map(({ text, numbers }) => {
      const start = numbers.length > 1 ? text.search(DF) : -1;
      return start < 0 ? numbers.length : numbers.filter((number) => number.start < start).length;
    });
    const most = (counts: number[]): number => counts.reduce((a, b) => Math.max(a, b), 0);
    // A row whose cells have all been put first may belong in a column that is otherwise empty.
    const parts = most(
      table.rows.flatMap((row, at) =>
        row.isLoose
          ? row.cells.map(({ numbers }) =>
              hasValues(row.cells.findIndex((cell) => cell.numbers === numbers)) ? numbers.length : 0,
            )
          : plain[at],
      ),
    );
    const degrees = most(cells.map(({ numbers }, row) => numbers.length - plain[row]));
    const first = slots.length;
    for (let part = 0; part < Math.max(1, parts) + degrees; part++)
      slots.push({ column, part, isDf: part >= Math.max(1, parts) });
    for (const [row, cell] of cells.entries()) {
      for (const [at, number] of cell.numbers.entries()) {
        const slot = first + (at < plain[row] ? at : Math.max(1, parts) + at - plain[row]);
        entries[row][slot] = { number, cell, row, slot };
      }
    }
  }
  return { table, slots, entries };
}

export function entriesOf({ entries }: Matrix): Entry[] {
  return entries.flat().filter((entry) => entry !== undefined);
}

/** Gives a function that finds the items whose values lie in an interval, unless there are more than `most`. */
export function valueIndex<Item>(
  items: Item[],
  numberOf: (item: Item) => number,
): (low: number, high: number, most: number) => Item[] {
  const sorted = items.filter((item) => !Number.isNaN(numberOf(item))).sort((a, b) => numberOf(a) - numberOf(b) || 0);
  const values = Float64Array.from(sorted, numberOf);
  return (low, high, most) => {
    const end = firstAbove(values, high);
    let start = end;
    while (start > 0 && values[start - 1] >= low && end - start <= most) start--;
    return end - start > most ? [] : sorted.slice(start, end);
  };
}

/** A column's label in each row. One that heads a group of rows is printed only in the first of them. */
export function labelsIn({ rows, columns }: Table, column: number): Passage[] {
  let above: Passage | undefined;
  const [before, after] = [columns.slice(0, column), columns.slice(column + 1)];
  return rows.map(({ cells }) => {
    const isUnderGroup = (): boolean =>
      before.every(({ isLabel }, at) => !isLabel || !cells[at].text) &&
      after.some(({ isLabel }, at) => isLabel && cells[column + 1 + at].text);
    above = above && !cells[column].text && isUnderGroup() ? above : cells[column];
    return above;
  });
}

export function headingsIn({ columns }: Table, column: number): string[] {
  return columns[column].headings.map(({ text }) => text);
}

/** Evenly spread. */
export function sampleOf<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, at) => items[Math.floor((at * items.length) / count)]);
}

export function rowName({ rows, columns }: Table, row: number): string {
  return rows[row].cells
    .filter(({ text }, column) => text && columns[column].isLabel)
    .map(({ text }) => text)
    .join(", ");
}

export function slotName({ table, slots }: Matrix, slot: number): string {
  return headingsIn(table, slots[slot].column).join(" ");
}
