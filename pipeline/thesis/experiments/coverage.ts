import type { Context, Matrix } from "recount";
import { coverage, type EstimateOptions, estimator, expectation, gridPoints, type TwoArmDesign } from "recount/stats";
import { mean } from "../../common/lists.ts";

const INTERVALS = {
  wald: { method: "amended", c: 0.5, to: "all" },
  only0: { method: "amended", c: 0.5, to: "only0" },
  posterior: { method: "bayes", c: 0.5 },
} satisfies Record<string, EstimateOptions>;

interface Params {
  measure: "or" | "rr";
  interval: keyof typeof INTERVALS;
  design: TwoArmDesign;
  /** Coverage under this counts as short. */
  floor: number;
  /** The second arm's risk along the profile. */
  profileAt: number;
}

interface Coverage {
  mean: number;
  least: number;
  shareShort: number;
  /** On the log scale. */
  meanWidth: number;
  profile: { risk: number; coverage: number }[];
}

export type Coverages = Matrix<Params, Coverage>;

/** The exact coverage of a 95% interval. Every table gets one, those with no events included. */
export function exactCoverage({ params }: Context<Params>): Coverage {
  const { measure, design, floor, profileAt } = params;
  const estimate = estimator({ measure, ...INTERVALS[params.interval], keepUninformative: true });
  const known = new Map<string, number[]>();
  const limits: Parameters<typeof coverage>[1] = (table) => {
    const key = `${table.a} ${table.c}`;
    if (!known.has(key)) {
      const { lower, upper } = estimate(table);
      known.set(key, [Math.log(lower as number), Math.log(upper as number)]);
    }
    return known.get(key) as number[];
  };
  const covered = coverage({ measure, design }, limits);
  return {
    mean: mean(covered),
    least: Math.min(...covered),
    shareShort: covered.filter((value) => value < floor).length / covered.length,
    meanWidth: mean(expectation(design, (table) => limits(table)[1] - limits(table)[0])),
    profile: gridPoints(design).flatMap(({ a, c }, i) => (c === profileAt ? { risk: a, coverage: covered[i] } : [])),
  };
}
