import type { Context, Matrix } from "recount";
import { type Counts, LEVEL, poolChunks, record } from "../common/rates.ts";
import { ProjectedSample } from "./projections.ts";
import { largestLead, leadPValues, rejectsTogether } from "./two-sample.ts";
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

/** One chunk of replicates. The columns share their draws. */
export function simulate({ params: { p, n, replicates }, random }: Context<Design>): Rejections {
  const pValues = leadPValues(n / 2);
  const rejections: Rejections = Object.fromEntries(Object.keys(ALTERNATIVES).map((column) => [column, {}]));
  const halves = [0, 1].map(() => new ProjectedSample(p, n / 2, DIRECTIONS));
  const uniform = new Float64Array(n);
  for (let replicate = 0; replicate < replicates; replicate++) {
    for (const half of halves) half.draw(random);
    for (const [column, b] of Object.entries(ALTERNATIVES)) {
      const [first, second] = halves.map((half) => half.project(1 + (p * b) / (1 - b)));
      for (let i = 0; i < n / 2; i++) {
        uniform[2 * i] = projectionCdf(first.fixed[i], p);
        uniform[2 * i + 1] = projectionCdf(second.fixed[i], p);
      }
      const compared = first.random.map((values, j) => pValues[largestLead(values.sort(), second.random[j].sort())]);
      record(rejections[column], rejectsUniformity(uniform.sort()));
      record(rejections[column], { single: compared[0] <= LEVEL });
      record(rejections[column], rejectsTogether(compared));
    }
  }
  return rejections;
}

export function combine({ needs }: Context<unknown, Record<string, Matrix<Design, Rejections>>>): Needs["sphericity"] {
  const pool = (chunks: Matrix<Design, Rejections>): Simulation => ({
    rejections: Object.fromEntries(
      Object.keys(ALTERNATIVES).map((column) => [column, poolChunks(chunks.map(({ result }) => result[column]))]),
    ),
    replicates: chunks.length * chunks[0].params.replicates,
    singleSize: leadPValues(chunks[0].params.n / 2).find((p) => p <= LEVEL) ?? 0,
  });
  return { low: pool(needs["sphericity-low"]), high: pool(needs["sphericity-high"]) };
}
