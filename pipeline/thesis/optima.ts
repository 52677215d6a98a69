// The cells and columns that tables of best constants share.
import type { Column } from "recount";
import { type ByCriterion, byCriterion, type Curve } from "./curves.ts";
import type { Best } from "./experiments/risk.ts";
import { judgeExcess, TOLERANCES } from "./rule.ts";
import { inWords, percent } from "./wording.ts";

/** The columns of a table of best constants, and of what 0.5 costs beside them. */
export const OPTIMUM_COLUMNS: Column[] = [
  { key: "leastBiasC", label: "$c$ of least bias", format: "fixed(2)" },
  { key: "leastRmseC", label: "$c$ of least RMSE", format: "fixed(2)" },
  { key: "excessBias", label: "Excess bias at 0.5", format: "percent(0)" },
  { key: "excessRmse", label: "Excess RMSE at 0.5", format: "percent(0)" },
];

export const VERDICT_COLUMNS: Column[] = Object.entries(TOLERANCES).map(([key, share]) => ({
  key,
  label: `Within ${percent(share)}`,
}));

/** The two results that a step needs, whatever their names. */
export function curveAndOptima(needs: Record<string, Curve | Best>): [Curve, Best] {
  const results = Object.values(needs);
  const curve = results.find((result) => Array.isArray(result)) as Curve;
  return [curve, results.find((result) => result !== curve) as Best];
}

export function excessAtHalf(best: Best): ByCriterion<number> {
  return byCriterion((_, criterion) => best[criterion].excessAtHalf);
}

export function optimumCells({ bias, rmse }: Best): Record<string, number> {
  return { leastBiasC: bias.c, leastRmseC: rmse.c, excessBias: bias.excessAtHalf, excessRmse: rmse.excessAtHalf };
}

export function verdictCells(excess: ByCriterion<number>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(TOLERANCES).map(([key, share]) => [key, inWords(judgeExcess(excess, share))]),
  );
}
