import type { Context } from "recount";
import { type ByCriterion, bestBalanced, type Curve, excessOver } from "../curves.ts";
import type { Best } from "./risk.ts";

export interface Balance {
  best: Best;
  /** The plotted constant whose larger excess, in bias or in RMSE, is least. */
  c: number;
  excess: ByCriterion<number>;
}

/** For each curve named in `params`, with the experiment that holds its optima. */
export function balances({
  params,
  needs,
}: Context<Record<string, string>, Record<string, unknown>>): Record<string, Balance> {
  const entries = Object.entries(params).map(([curve, optima]) => {
    const best = needs[optima] as Best;
    const row = bestBalanced(needs[curve] as Curve, best);
    return [curve, { best, c: row.c, excess: excessOver(row, best) }];
  });
  return Object.fromEntries(entries);
}
