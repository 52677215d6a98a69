import type { Context } from "recount";
import { mean } from "../../common/lists.ts";
import { type Needs, rowOf } from "./experiments.ts";
import { gapOf, printedRows, shapeOf } from "./printed.ts";

export interface Summary {
  /** How many printed cells have a standard error, and how many have none. */
  regular: number;
  irregular: number;
  /** The mean gap of the moment estimator's scale means, in standard errors, for the divisors n − 1 and n. */
  momentGap: number;
  momentGapDividingByN: number;
}

export function summarise({ needs, inputs }: Context<unknown, Needs>): Summary {
  const rows = printedRows(inputs, "mean").map(({ alpha, n, ...printed }) => ({
    printed,
    ours: rowOf(needs, shapeOf(alpha), n),
  }));
  const cells = rows.flatMap(({ printed, ours }) => Object.keys(printed).flatMap((name) => Object.values(ours[name])));
  const irregular = cells.filter((cell) => "range" in cell).length;
  const momentGap = (column: string): number =>
    mean(rows.flatMap(({ printed, ours }) => gapOf(printed.beta_MM, ours[column].mean) ?? []));
  return {
    regular: cells.length - irregular,
    irregular,
    momentGap: momentGap("beta_MM"),
    momentGapDividingByN: momentGap("beta_MM_divn"),
  };
}
