// ml-matrix has these too, but the fits here spend most of their time in them, so they work in place on typed rows.

/** A matrix by rows. Of a symmetric one, only the lower triangle is read. */
export type Rows = Float64Array[];

export function zeros(rows: number, columns: number): Rows {
  const all = new Float64Array(rows * columns);
  return Array.from({ length: rows }, (_, i) => all.subarray(i * columns, (i + 1) * columns));
}

/** Room for a lower triangle, and for `spare` places beyond the diagonal. Fresh memory is a good part of a fit's cost. */
export function triangle(size: number, spare: number = 0): Rows {
  const startOf = (i: number): number => (i * (i + 1)) / 2 + i * spare;
  const all = new Float64Array(startOf(size));
  return Array.from({ length: size }, (_, i) => all.subarray(startOf(i), startOf(i + 1)));
}

/** The inner product over some of the places. Four running totals let the processor overlap the additions. */
export function dot(a: Float64Array, b: Float64Array, from: number = 0, to: number = a.length): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let i = from;
  for (; i + 3 < to; i += 4) {
    first += a[i] * b[i];
    second += a[i + 1] * b[i + 1];
    third += a[i + 2] * b[i + 2];
    fourth += a[i + 3] * b[i + 3];
  }
  for (; i < to; i++) first += a[i] * b[i];
  return first + second + (third + fourth);
}

/** Adds a multiple of the first `count` values to the target. */
export function addMultiple(
  target: Float64Array,
  factor: number,
  values: Float64Array,
  count: number = target.length,
): void {
  for (let i = 0; i < count; i++) target[i] += factor * values[i];
}

/** Rows are taken this many at a time, by `dotBlock`. */
const BLOCK = 4;
const products = new Float64Array(2 * BLOCK);

/**
 * The inner products of four rows, from `at`, with each of two vectors. Each value that is loaded serves several of
 * them, which makes this nearly three times as fast as `dot`. The next call overwrites them.
 */
function dotBlock(rows: Rows, at: number, x: Float64Array, y: Float64Array, from: number, to: number): Float64Array {
  const a = rows[at];
  const b = rows[at + 1];
  const c = rows[at + 2];
  const d = rows[at + 3];
  let ax = 0;
  let bx = 0;
  let cx = 0;
  let dx = 0;
  let ay = 0;
  let by = 0;
  let cy = 0;
  let dy = 0;
  for (let i = from; i < to; i++) {
    const xi = x[i];
    const yi = y[i];
    ax += a[i] * xi;
    ay += a[i] * yi;
    bx += b[i] * xi;
    by += b[i] * yi;
    cx += c[i] * xi;
    cy += c[i] * yi;
    dx += d[i] * xi;
    dy += d[i] * yi;
  }
  products[0] = ax;
  products[1] = bx;
  products[2] = cx;
  products[3] = dx;
  products[4] = ay;
  products[5] = by;
  products[6] = cy;
  products[7] = dy;
  return products;
}

/** As `solveLower`, for the four rows from `at`, and only in the places from `from` up to `to`. */
function solveBlock(lower: Rows, rows: Rows, at: number, from: number, to: number): void {
  for (let j = from; j < to; j += 2) {
    const first = lower[j];
    const second = lower[Math.min(j + 1, to - 1)];
    const known = dotBlock(rows, at, first, second, from, j);
    for (let k = 0; k < BLOCK; k++) {
      const x = rows[at + k];
      x[j] = (x[j] - known[k]) / first[j];
      if (j + 1 < to) x[j + 1] = (x[j + 1] - known[BLOCK + k] - x[j] * second[j]) / second[j + 1];
    }
  }
}

/** Overwrites a symmetric matrix with the lower triangular L for which it is LL′. */
export function factorise(matrix: Rows): Rows {
  for (let i = 0; i < matrix.length; i++) {
    const start = i - (i % BLOCK);
    const isInBlock = start + BLOCK <= matrix.length;
    if (isInBlock && i === start) solveBlock(matrix, matrix, start, 0, start);
    const row = matrix[i];
    for (let j = isInBlock ? start : 0; j < i; j++) row[j] = (row[j] - dot(row, matrix[j], 0, j)) / matrix[j][j];
    const pivot = row[i] - dot(row, row, 0, i);
    if (!(pivot > 0)) throw new RangeError(`The matrix is not positive definite: row ${i + 1} depends on those above.`);
    row[i] = Math.sqrt(pivot);
  }
  return matrix;
}

/** Overwrites x with L⁻¹x. */
export function solveLower(lower: Rows, x: Float64Array): Float64Array {
  for (let i = 0; i < lower.length; i++) x[i] = (x[i] - dot(lower[i], x, 0, i)) / lower[i][i];
  return x;
}

/** The solution x of LL′x = b. */
export function solve(lower: Rows, b: ArrayLike<number>): Float64Array {
  return solveUpper(lower, solveLower(lower, Float64Array.from(b)));
}

/** Overwrites x with L′⁻¹x. */
export function solveUpper(lower: Rows, x: Float64Array): Float64Array {
  for (let i = lower.length - 1; i >= 0; i--) {
    x[i] /= lower[i][i];
    addMultiple(x, -x[i], lower[i], i);
  }
  return x;
}

/** The lower triangle of the inverse of LL′. */
export function invert(lower: Rows): Rows {
  const n = lower.length;
  // Spare rows make up the last block.
  const columns = zeros(n + BLOCK, n);
  const inverse = triangle(n + BLOCK, BLOCK);
  for (let i = 0; i < n; i++) columns[i][i] = 1;
  for (let at = 0; at < n; at += BLOCK) {
    // These become columns of L⁻¹, which are zero above the diagonal.
    solveBlock(lower, columns, at, at, n);
    multiplyBlock(columns, at, inverse);
  }
  return inverse.slice(0, n);
}

/** Writes the inner products of the four rows from `at`, which are zero before that place, with every row so far. */
function multiplyBlock(rows: Rows, at: number, results: Rows): void {
  for (let j = 0; j < at + BLOCK; j += 2) {
    const sums = dotBlock(rows, at, rows[j], rows[j + 1], at, rows[j].length);
    for (let k = 0; k < BLOCK; k++) {
      results[at + k][j] = sums[k];
      results[at + k][j + 1] = sums[BLOCK + k];
    }
  }
}
