/** A matrix stored by rows. */
export interface Matrix {
  rows: number;
  columns: number;
  values: Float64Array;
}

export function matrix(rows: number, columns: number, values: Float64Array = new Float64Array(rows * columns)): Matrix {
  return { rows, columns, values };
}

/**
 * left · rightᵀ, written to the start of `values` if that is given. Two rows by four are summed at once, which keeps the
 * sums in registers; at an edge the last row is repeated.
 */
export function dotRows(left: Matrix, right: Matrix, values?: Float64Array): Matrix {
  const product = matrix(left.rows, right.rows, values);
  const x = left.values;
  const y = right.values;
  const out = product.values;
  const length = left.columns;
  const width = right.rows;
  for (let i = 0; i < left.rows; i += 2) {
    const i1 = Math.min(i + 1, left.rows - 1);
    for (let j = 0; j < width; j += 4) {
      const j1 = Math.min(j + 1, width - 1);
      const j2 = Math.min(j + 2, width - 1);
      const j3 = Math.min(j + 3, width - 1);
      const atX0 = i * length;
      const atX1 = i1 * length;
      const atY0 = j * length;
      const atY1 = j1 * length;
      const atY2 = j2 * length;
      const atY3 = j3 * length;
      let s00 = 0;
      let s01 = 0;
      let s02 = 0;
      let s03 = 0;
      let s10 = 0;
      let s11 = 0;
      let s12 = 0;
      let s13 = 0;
      for (let k = 0; k < length; k++) {
        const x0 = x[(atX0 + k) | 0];
        const x1 = x[(atX1 + k) | 0];
        const y0 = y[(atY0 + k) | 0];
        const y1 = y[(atY1 + k) | 0];
        const y2 = y[(atY2 + k) | 0];
        const y3 = y[(atY3 + k) | 0];
        s00 += x0 * y0;
        s01 += x0 * y1;
        s02 += x0 * y2;
        s03 += x0 * y3;
        s10 += x1 * y0;
        s11 += x1 * y1;
        s12 += x1 * y2;
        s13 += x1 * y3;
      }
      out[i * width + j] = s00;
      out[i * width + j1] = s01;
      out[i * width + j2] = s02;
      out[i * width + j3] = s03;
      out[i1 * width + j] = s10;
      out[i1 * width + j1] = s11;
      out[i1 * width + j2] = s12;
      out[i1 * width + j3] = s13;
    }
  }
  return product;
}
