import { type Cells, logRatio, type Measure } from "../ratio.ts";
import { isRateTable, type StudyTable } from "./table.ts";

/** A log ratio and its variance, under metafor's names. */
export interface LogRatio {
  yi: number;
  vi: number;
}

/** With limits, also on the log scale. */
export interface LogInterval extends LogRatio {
  lower: number;
  upper: number;
  note?: string;
}

/** What the relative risk makes of each arm's total n: the thesis adds the constant once, and metafor twice. */
export type Totals = "n+c" | "n+2c";

export function cellsOf(table: StudyTable): Cells {
  return isRateTable(table) ? { a: table.x1, b: 0, c: table.x2, d: 0 } : table;
}

/** What turns a log ratio of events into a log ratio of rates. */
export function exposureOffset(table: StudyTable): number {
  return isRateTable(table) ? Math.log(table.t2 / table.t1) : 0;
}

/** The log ratio after adding a constant, with its delta-method variance. */
export function amended(measure: Measure, table: StudyTable, constant: number, totals: Totals = "n+c"): LogRatio {
  const cells = cellsOf(table);
  const { a, b, c, d } = cells;
  if (measure === "rr" && totals === "n+2c") {
    return amended(measure, { a, b: b + constant, c, d: d + constant }, constant);
  }
  return { yi: logRatio(measure, cells, constant) + exposureOffset(table), vi: variance(measure, cells, constant) };
}

/** The log odds ratio or log rate ratio with ½ added to every count. */
export function halfAmended(table: StudyTable): LogRatio {
  return amended(isRateTable(table) ? "irr" : "or", table, 0.5);
}

/** Wald limits, `z` standard errors to each side, that never have zero width. */
export function waldInterval(measure: Measure, table: StudyTable, found: LogRatio, z: number): LogInterval {
  const { yi, vi } = withVariance(measure, table, found);
  if (vi === Infinity)
    return { yi, vi, lower: -Infinity, upper: Infinity, note: "an empty cell, and nothing added to it" };
  const margin = z * Math.sqrt(vi);
  const note = found.vi === 0 ? "the variance would be 0, so it is taken with 0.5 added to every cell" : undefined;
  return { yi, vi, lower: yi - margin, upper: yi + margin, note };
}

/** Replaces a variance of 0 by that with ½ added to every cell, and one that is undefined by infinity. */
export function withVariance(measure: Measure, table: StudyTable, { yi, vi }: LogRatio): LogRatio {
  if (vi === 0) return { yi, vi: amended(measure, table, 0.5, "n+2c").vi };
  return { yi, vi: Number.isNaN(vi) ? Infinity : vi };
}

function variance(measure: Measure, { a, b, c, d }: Cells, k: number): number {
  switch (measure) {
    case "or":
      return 1 / (a + k) + 1 / (b + k) + 1 / (c + k) + 1 / (d + k);
    case "rr":
      return b / ((a + k) * (a + b + k)) + d / ((c + k) * (c + d + k));
    case "mr":
      return (b + c + 2 * k) / ((a + b + 2 * k) * (a + c + 2 * k));
    case "irr":
      return 1 / (a + k) + 1 / (c + k);
  }
}
