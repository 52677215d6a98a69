import type { Context } from "recount";
import { type Cells, estimator, expectation } from "recount/stats";

interface Params {
  n1: number;
  n2: number;
  /** The same in both arms, so the true odds ratio is 1. */
  risk: number;
}

/** Where two pooled odds ratios settle as null trials of one design accumulate: each is a ratio of two means. */
export function pooledLimits({ params }: Context<Params>): { amended: number; mantelHaenszel: number } {
  const { n1, n2, risk } = params;
  // The grid's first point has both risks at its lower end.
  const meanOf = (f: (table: Cells) => number): number => expectation({ n1, n2, risks: [risk, 2 * risk] }, f)[0];
  const estimate = estimator({ measure: "or", method: "amended" });
  const weighted = (f: (yi: number) => number): number =>
    meanOf((table) => {
      const { yi, vi } = estimate(table);
      return yi === null || vi === null ? 0 : f(yi) / vi;
    });
  return {
    amended: Math.exp(weighted((yi) => yi) / weighted(() => 1)),
    mantelHaenszel: meanOf(({ a, d }) => a * d) / meanOf(({ b, c }) => b * c),
  };
}
