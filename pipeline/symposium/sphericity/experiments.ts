import type { Context } from "recount";
import { type Counts, LEVEL, record } from "../common/rates.ts";
import { ProjectedSample } from "./projections.ts";
import { leadPValues, rejectsTogether, twoSampleTest } from "./two-sample.ts";
import { projectionCdf, rejectsUniformity } from "./uniformity.ts";

export interface Design {
  p: number;
  n: number;
  replicates: number;
}

/** The printed columns, and their values of b. */
export const ALTERNATIVES = { H0: 0, "b=0.2": 0.2, "b=0.5": 0.5 };
const DIRECTIONS = 10;

/** By printed column, then by procedure. */
export type Rejections = Record<string, Counts>;

export interface Simulation {
  rejections: Rejections;
  replicates: number;
  /** The exact size of the test with one random projection. */
  singleSize: number;
}

export type Needs = { sphericity: Record<"low" | "high", Simulation> };

/** The columns share their draws. */
export function simulate({ params: { p, n, replicates }, random }: Context<Design>): Simulation {
  // A projection's standard deviation is 1 / √p under the null.
  const pValueOf = twoSampleTest(n / 2, 1.7 / Math.sqrt(p), DIRECTIONS);
  const rejections: Rejections = Object.fromEntries(Object.keys(ALTERNATIVES).map((column) => [column, {}]));
  const halves = [0, 1].map(() => new ProjectedSample(p, n / 2, DIRECTIONS));
  const alternatives = Object.entries(ALTERNATIVES);
  const uniform = new Float64Array(n);
  for (let replicate = 0; replicate < replicates; replicate++) {
    for (const half of halves) half.draw(random);
    for (const [column, b] of alternatives) {
      const [first, second] = halves.map((half) => half.project(1 + (p * b) / (1 - b)));
      for (let i = 0; i < n / 2; i++) {
        uniform[2 * i] = projectionCdf(first.fixed[i], p);
        uniform[2 * i + 1] = projectionCdf(second.fixed[i], p);
      }
      const compared = first.random.map((values, j) => pValueOf(values, second.random[j]));
      const { AD, KS, CvM, Kuiper } = rejectsUniformity(uniform.sort());
      const { Bonferroni, BH, BY } = rejectsTogether(compared);
      record(rejections[column], { AD, KS, CvM, Kuiper, single: compared[0] <= LEVEL, Bonferroni, BH, BY });
    }
  }
  return { rejections, replicates, singleSize: leadPValues(n / 2).find((value) => value <= LEVEL) ?? 0 };
}

export function combine({ needs }: Context<unknown, Record<string, Simulation>>): Needs["sphericity"] {
  return { low: needs["sphericity-low"], high: needs["sphericity-high"] };
}
