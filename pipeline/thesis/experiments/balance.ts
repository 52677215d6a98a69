import type { Context } from "recount";
import { type ByCriterion, type Curve, excessOver, leastBy } from "../curves.ts";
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
    const choices = (needs[curve] as Curve).map((row) => ({ best, c: row.c, excess: excessOver(row, best) }));
    return [curve, leastBy(choices, ({ excess }) => Math.max(excess.bias, excess.rmse))];
  });
  return Object.fromEntries(entries);
}
