import type { Context } from "recount";
import { sum } from "recount/numeric";
import { type Cells, gridPoints, pointRisk } from "recount/stats";
import { type SettingParams, settingOf } from "./risk.ts";

/** The least expected value of the counts whose logarithms an estimator takes. */
function leastExpectedCount({ measure, design }: SettingParams, { a, b, c, d }: Cells): number {
  if ("n" in design) return design.n * (measure === "or" ? Math.min(a, b, c, d) : a + Math.min(b, c));
  return "n1" in design ? Math.min(design.n1 * a, design.n2 * c) : Math.min(a, c);
}

/** The shares of the grid's points, and of its total |bias| at c = 0.5, where a count is expected to be under 1. */
export function sparseShare({ params }: Context<SettingParams>): { points: number; bias: number } {
  const sizes = pointRisk(settingOf(params), 0.5).bias.map(Math.abs);
  const points = gridPoints(params.design);
  // The margin keeps out an expected count of exactly 1, however it is rounded.
  const sparse = sizes.filter((_, i) => leastExpectedCount(params, points[i]) < 1 - 1e-9);
  return { points: sparse.length / sizes.length, bias: sum(sparse) / sum(sizes) };
}
