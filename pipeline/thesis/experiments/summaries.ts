// What the prose quotes from several experiments at once.
import type { Context, Verdict } from "recount";
import type { RiskRow } from "recount/stats";
import { type ByCriterion, byCriterion, type Curves, largestGap, lowestRows, rowAt } from "../curves.ts";
import { excessAtHalf } from "../optima.ts";
import { judgeExcess, TOLERANCES } from "../rule.ts";
import type { Best } from "./risk.ts";

interface Span {
  from: number;
  to: number;
}

interface Overview {
  count: number;
  /** In how many settings of each kind the best constant, to one decimal place, is 0.5. */
  halfIsBest: Record<string, ByCriterion<number>>;
  best: ByCriterion<Span>;
  excess: ByCriterion<Span>;
  /** The bias at 0.5 as a multiple of the least. */
  timesLeastBias: Record<string, number>;
  verdicts: Record<string, Partial<Record<Verdict, number>>>;
}

type Reading = ByCriterion<RiskRow> & { half: RiskRow };
export type Gaps = Record<string, Record<"largest" | "atHalf", ByCriterion<number>>>;

function mapValues<T, U>(record: Record<string, T>, f: (value: T, key: string) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, f(value, key)]));
}

function span(values: number[]): Span {
  return { from: Math.min(...values), to: Math.max(...values) };
}

export function overview({ needs }: Context<unknown, Record<string, Best>>): Overview {
  const all = Object.values(needs);
  const kinds = mapValues({ amended: [1, 2, 3, 4], posterior: [5, 6, 7, 8] }, (figures) =>
    figures.map((figure) => needs[`best-${figure}`]),
  );
  return {
    count: all.length,
    halfIsBest: mapValues({ ...kinds, all }, (some) =>
      byCriterion((_, by) => some.filter((best) => best[by].c.toFixed(1) === "0.5").length),
    ),
    best: byCriterion((_, by) => span(all.map((best) => best[by].c))),
    excess: byCriterion((_, by) => span(all.map((best) => best[by].excessAtHalf))),
    timesLeastBias: mapValues(needs, ({ bias }) => 1 + bias.excessAtHalf),
    verdicts: mapValues(TOLERANCES, (tolerance) => {
      const count = (verdict: Verdict): number =>
        all.filter((best) => judgeExcess(excessAtHalf(best), tolerance) === verdict).length;
      return { reproduced: count("reproduced"), partly: count("partly"), "not-reproduced": count("not-reproduced") };
    }),
  };
}

/** Each curve's lowest plotted points, and its row at 0.5. */
export function lowest({ needs }: Context<unknown, Curves>): Record<string, Reading> {
  return mapValues(needs, (curve) => ({ ...lowestRows(curve), half: rowAt(curve, 0.5) }));
}

/** How far each curve named in `params` lies from the curve that it is paired with. */
export function gaps({ params, needs }: Context<Record<string, string>, Curves>): Gaps {
  return mapValues(params, (main, other) => ({
    largest: largestGap(needs[main], needs[other]),
    atHalf: byCriterion((field) => rowAt(needs[other], 0.5)[field] / rowAt(needs[main], 0.5)[field] - 1),
  }));
}
