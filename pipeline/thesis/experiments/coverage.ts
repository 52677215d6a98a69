// The exact coverage of 95% intervals. Every table gets one, those with no events included.
import type { Context, Matrix } from "recount";
import {
  type Cells,
  coverage,
  type EstimateOptions,
  estimator,
  expectation,
  gridPoints,
  type Measure,
  posteriorQuantiles,
  type RateDesign,
  type TwoArmDesign,
} from "recount/stats";
import { mean } from "../../common/lists.ts";
import { type PairDesign, pairCoverage } from "./pairs.ts";

const INTERVALS = {
  default: {},
  midp: { method: "midp" },
  wald: { method: "amended", to: "all" },
  only0: { method: "amended", to: "only0" },
} satisfies Record<string, EstimateOptions>;

export type Interval = keyof typeof INTERVALS | "posterior";
export type AnyDesign = TwoArmDesign | RateDesign | PairDesign;

interface Summary {
  mean: number;
  least: number;
}

interface DetailParams {
  measure: "or" | "rr";
  interval: Interval;
  design: TwoArmDesign;
  /** Coverage under this counts as short. */
  floor: number;
  /** The second arm's risk along the profile. */
  profileAt: number;
}

interface Detail extends Summary {
  shareShort: number;
  /** On the log scale. */
  meanWidth: number;
  profile: { risk: number; coverage: number }[];
}

interface SurveyParams {
  measure: Measure;
  design: AnyDesign;
  intervals: Interval[];
}

export type Coverages = Matrix<DetailParams, Detail>;
export type Surveys = Matrix<SurveyParams, Record<Interval, Summary>>;

/** One interval in one design, closely. */
export function exactCoverage({ params }: Context<DetailParams>): Detail {
  const { measure, design, floor, profileAt } = params;
  const find = logLimits(measure, params.interval);
  const widths = new Map<string, number>();
  const covered = coverage({ measure, design }, (table) => {
    const [lower, upper] = find(table);
    widths.set(`${table.a} ${table.c}`, upper - lower);
    return [lower, upper];
  });
  const isUnbounded = [...widths.values()].includes(Infinity);
  return {
    ...summarise(covered),
    shareShort: covered.filter((value) => value < floor).length / covered.length,
    meanWidth: isUnbounded ? Infinity : mean(expectation(design, ({ a, c }) => widths.get(`${a} ${c}`) as number)),
    profile: gridPoints(design).flatMap(({ a, c }, i) => (c === profileAt ? { risk: a, coverage: covered[i] } : [])),
  };
}

/** Several intervals in one design, in brief. */
export function survey({ params: { measure, design, intervals } }: Context<SurveyParams>): Record<string, Summary> {
  const summaries = intervals.map((interval) => {
    const limits = logLimits(measure, interval);
    return [interval, summarise("n" in design ? pairCoverage(design, limits) : coverage({ measure, design }, limits))];
  });
  return Object.fromEntries(summaries);
}

/** For each survey, the least coverage of each interval in any of its designs. */
export function floors({ needs }: Context<unknown, Record<string, Surveys>>): Record<string, Record<string, number>> {
  const entries = Object.values(needs).map((surveys) => {
    const { measure, intervals } = surveys[0].params;
    const least = (interval: Interval): number => Math.min(...surveys.map(({ result }) => result[interval].least));
    return [measure, Object.fromEntries(intervals.map((interval) => [interval, least(interval)]))];
  });
  return Object.fromEntries(entries);
}

function logLimits(measure: Measure, interval: Interval): (table: Cells) => number[] {
  // `estimate` would find the median too.
  if (interval === "posterior") return (cells) => posteriorQuantiles(measure, cells, 0.5, [0.025, 0.975]);
  const estimate = estimator({ measure, ...INTERVALS[interval], keepUninformative: true });
  return (cells) => {
    const { lower, upper } = estimate(measure === "irr" ? { x1: cells.a, t1: 1, x2: cells.c, t2: 1 } : cells);
    return [Math.log(lower as number), Math.log(upper as number)];
  };
}

function summarise(covered: number[]): Summary {
  return { mean: mean(covered), least: Math.min(...covered) };
}
