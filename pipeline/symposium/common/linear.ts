// ml-matrix has these too, but the fits here spend most of their time in them, so they work in place on typed rows.

/** A matrix by rows. Of a symmetric one, only the lower triangle is read. */
export type Rows = Float64Array[];

export function zeros(rows: number, columns: number): Rows {
  const all = new Float64Array(rows * columns);
  return Array.from({ length: rows }, (_, i) => all.subarray(i * columns, (i + 1) * columns));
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

/** Overwrites a symmetric matrix with the lower triangular L for which it is LL′. */
export function factorise(matrix: Rows): Rows {
  for (let i = 0; i < matrix.length; i++) {
    const row = matrix[i];
    for (let j = 0; j < i; j++) row[j] = (row[j] - dot(row, matrix[j], 0, j)) / matrix[j][j];
    const pivot = row[i] - dot(row, row, 0, i);
    if (!(pivot > 0)) throw new RangeError(`The matrix is not positive definite: row ${i + 1} depends on those above.`);
    row[i] = Math.sqrt(pivot);
  }
  return matrix;
}

/** Overwrites x with L⁻¹x. Its first `leadingZeros` places must be zero. */
export function solveLower(lower: Rows, x: Float64Array, leadingZeros: number = 0): Float64Array {
  for (let i = leadingZeros; i < lower.length; i++) x[i] = (x[i] - dot(lower[i], x, leadingZeros, i)) / lower[i][i];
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
  const rows = zeros(n, n);
  for (let i = 0; i < n; i++) {
    rows[i][i] = 1;
    solveLower(lower, rows[i], i);
  }
  // Row i holds column i of L⁻¹ from its diagonal on, which leaves room for the result before it.
  for (let i = 0; i < n; i++) for (let j = 0; j <= i; j++) rows[i][j] = dot(rows[i], rows[j], i, n);
  return rows;
}
