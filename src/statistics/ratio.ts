/** Odds ratio, relative risk, marginal ratio and rate ratio. */
export const MEASURES = ["or", "rr", "mr", "irr"] as const;
export type Measure = (typeof MEASURES)[number];

/**
 * The cells of a 2×2 table, as counts or as their parameters: `a` and `b` in the first row, `c` and `d` in the second.
 * The rate ratio compares `a` with `c` at equal exposure and ignores the others.
 */
export interface Cells {
  a: number;
  b: number;
  c: number;
  d: number;
}

/**
 * The log ratio after adding `constant` to the counts (Chen, 2006, equations 12 to 14). The relative risk adds it once
 * to each arm's events and once to its total; the other measures add it to each cell.
 */
export function logRatio(measure: Measure, { a, b, c, d }: Cells, constant = 0): number {
  switch (measure) {
    case "or":
      return Math.log(((a + constant) * (d + constant)) / ((b + constant) * (c + constant)));
    case "rr":
      return Math.log(((a + constant) * (c + d + constant)) / ((c + constant) * (a + b + constant)));
    case "mr":
      return Math.log((a + b + 2 * constant) / (a + c + 2 * constant));
    case "irr":
      return Math.log((a + constant) / (c + constant));
    default:
      throw unknownMeasure(measure);
  }
}

/** Whether a cell that the measure's design observes is zero. */
export function hasEmptyCell(measure: Measure, { a, b, c, d }: Cells): boolean {
  return a === 0 || c === 0 || (measure !== "irr" && (b === 0 || d === 0));
}

export function unknownMeasure(measure: unknown): RangeError {
  return new RangeError(`The measure "${measure}" is unknown. Choose from: ${MEASURES.join(", ")}.`);
}
