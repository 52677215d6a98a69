import type { Cells, Measure } from "../ratio.ts";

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
  const [mirrored, eightfold] = [symmetry !== undefined, symmetry === "or"];
  const blocks: Block[] = [];
  for (let diagonal = 2; diagonal <= (eightfold ? STEPS / 2 : STEPS - 2); diagonal++) {
    const other = STEPS - diagonal;
    blocks.push({
      diagonal,
      rows: eightfold ? diagonal >> 1 : diagonal - 1,
      columns: mirrored ? other >> 1 : other - 1,
    });
  }
  const size = blocks.reduce((total, { rows, columns }) => total + rows * columns, 0);
  const [a, b, c, d, copies] = Array.from({ length: 5 }, () => new Uint8Array(size));
  let start = 0;
  for (const { diagonal, rows, columns } of blocks) {
    // Whole rows are filled and copied, since a loop over points would run before it is compiled.
    const other = STEPS - diagonal;
    const rowOfB = Uint8Array.from({ length: columns }, (_, i) => i + 1);
    const rowOfC = rowOfB.map((share) => other - share);
    for (let row = 1; row <= rows; row++, start += columns) {
      const end = start + columns;
      const times = eightfold ? (2 * row === diagonal ? 1 : 2) * (diagonal === other ? 1 : 2) : 1;
      a.fill(row, start, end);
      d.fill(diagonal - row, start, end);
      b.set(rowOfB, start);
      c.set(rowOfC, start);
      copies.fill(mirrored ? 2 * times : times, start, end);
      if (2 * columns === other) copies[end - 1] = times;
    }
  }
  return { blocks, a, b, c, d, copies };
}

/** A function of the cell probabilities at each point. */
export function atPoints({ a, b, c, d }: Simplex, f: (point: Cells) => number): Float64Array {
  const values = new Float64Array(a.length);
  for (let i = 0; i < values.length; i++) values[i] = f(pointOf(a[i], b[i], c[i], d[i]));
  return values;
}

export function simplexPoints({ a, b, c, d }: Simplex): Cells[] {
  return Array.from(a, (_, i) => pointOf(a[i], b[i], c[i], d[i]));
}

function pointOf(a: number, b: number, c: number, d: number): Cells {
  return { a: a / STEPS, b: b / STEPS, c: c / STEPS, d: d / STEPS };
}
