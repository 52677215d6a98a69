import type { Context } from "recount";
import { pow } from "recount/numeric";
import type { Cell, Quantity } from "./experiments.ts";

/** A row of a printed table, with the block's label in `alpha`. */
export type PrintedRow = Record<string, number>;

/** Half the last place of a cell with two decimals. */
const ROUNDING = 0.005;
export const MISLABELLED = { label: 5, shape: 3 };

export function printedRows(inputs: Context["inputs"], quantity: Quantity): PrintedRow[] {
  return inputs[quantity === "mean" ? "table-1.csv" : "table-2.csv"].rows<PrintedRow>();
}

/** The shape at which a block was run, which is inferred. */
export function shapeOf(label: number): number {
  return label === MISLABELLED.label ? MISLABELLED.shape : label;
}

/** The tables print their entries above 2,000 with three significant digits. */
export function halfPlace(printed: number): number {
  return printed > 2000 ? ROUNDING * pow(10, Math.floor(Math.log10(printed))) : ROUNDING;
}

/** Whether a cell has no standard error, and its range meets what rounds to the printed value. */
export function isInRange(printed: number, cell: Cell): boolean {
  return (
    "range" in cell && cell.range[0] <= printed + halfPlace(printed) && printed - halfPlace(printed) <= cell.range[1]
  );
}

/** The gap that rounding leaves, in standard errors; null where there are none. */
export function gapOf(printed: number, cell: Cell): number | null {
  if ("range" in cell) return null;
  return Math.max(0, Math.abs(printed - cell.value) - ROUNDING) / Math.sqrt(cell.se ** 2 + cell.paperSe ** 2);
}
