import type { Cells, Measure } from "../ratio.ts";
import { range } from "./range.ts";

/** The multinomial grid is in whole hundredths. */
export const STEPS = 100;

/** The points with a + d = `diagonal`: `a` runs from 1 to `rows` and, faster, `b` from 1 to `columns`. */
export interface Block {
  diagonal: number;
  rows: number;
  columns: number;
}

/** Points of the multinomial grid in hundredths, and the number of points that each stands for. */
export interface Simplex {
  blocks: Block[];
  a: Uint8Array;
  b: Uint8Array;
  c: Uint8Array;
  d: Uint8Array;
  copies: Uint8Array;
}

/**
 * The whole grid, or one of each set of points that a measure's symmetries make alike. Exchanging b with c changes at
 * most the sign of either log ratio; for the odds ratio so does exchanging a with d, or the two diagonals.
 */
export function simplex(symmetry?: Measure): Simplex {
  const eightfold = symmetry === "or";
  const blocks = range(2, eightfold ? STEPS / 2 : STEPS - 2).map((diagonal) => ({
    diagonal,
    rows: eightfold ? diagonal >> 1 : diagonal - 1,
    columns: symmetry ? (STEPS - diagonal) >> 1 : STEPS - diagonal - 1,
  }));
  const size = blocks.reduce((total, { rows, columns }) => total + rows * columns, 0);
  const column = (): Uint8Array => new Uint8Array(size);
  const grid = { blocks, a: column(), b: column(), c: column(), d: column(), copies: column() };
  blocks.reduce((start, block) => fillBlock(grid, block, start, symmetry !== undefined, eightfold), 0);
  return grid;
}

function fillBlock(grid: Simplex, block: Block, start: number, mirrored: boolean, eightfold: boolean): number {
  const { diagonal, rows, columns } = block;
  const other = STEPS - diagonal;
  let i = start;
  for (let a = 1; a <= rows; a++) {
    const copies = eightfold ? (2 * a === diagonal ? 1 : 2) * (diagonal === other ? 1 : 2) : 1;
    for (let b = 1; b <= columns; b++, i++) {
      grid.a[i] = a;
      grid.b[i] = b;
      grid.c[i] = other - b;
      grid.d[i] = diagonal - a;
      grid.copies[i] = mirrored && 2 * b < other ? 2 * copies : copies;
    }
  }
  return i;
}

/** The true log odds ratio or log marginal ratio at each point. A table of logarithms is far quicker than `logRatio`. */
export function trueLogRatios(measure: Measure, { a, b, c, d }: Simplex): Float64Array {
  const log = Float64Array.from(range(0, STEPS), Math.log);
  const values = new Float64Array(a.length);
  const odds = measure === "or";
  for (let i = 0; i < values.length; i++) {
    values[i] = odds ? log[a[i]] + log[d[i]] - log[b[i]] - log[c[i]] : log[a[i] + b[i]] - log[a[i] + c[i]];
  }
  return values;
}

/** The cell probabilities at each point. */
export function simplexPoints({ a, b, c, d }: Simplex): Cells[] {
  const points = new Array<Cells>(a.length);
  for (let i = 0; i < a.length; i++) points[i] = { a: a[i] / STEPS, b: b[i] / STEPS, c: c[i] / STEPS, d: d[i] / STEPS };
  return points;
}
