import type { Context, Matrix } from "recount";
import { normalQuantile } from "recount/numeric";
import { type Counts, LEVEL, ratesOf, record } from "../common/rates.ts";
import { statistics, type Test } from "./statistics.ts";
import { drawResultant } from "./von-mises.ts";

export interface Design {
  /** The size of each sample. */
  n: number;
  kappa: number;
  /** The angle between the mean directions, in radians. */
  gap: number;
  replicates: number;
}

/** Rejection rates, and how often the proposed statistic is negative. */
export type Rates = Record<Test | "negative", number>;
export type Needs = Record<"directional-size" | "directional-power", Matrix<Design, Rates>>;

export function simulate({ params: { n, kappa, gap, replicates }, random }: Context<Design>): Rates {
  const limit = normalQuantile(LEVEL / 2) ** 2;
  const counts: Counts = {};
  for (let replicate = 0; replicate < replicates; replicate++) {
    const { proposed, score, ratio, printedRatio } = statistics(
      drawResultant(random, n, 0, kappa),
      drawResultant(random, n, gap, kappa),
    );
    record(counts, {
      proposed: proposed > limit,
      score: score > limit,
      ratio: ratio > limit,
      printedRatio: printedRatio > limit,
      negative: proposed < 0,
    });
  }
  return ratesOf(counts) as Rates;
}
