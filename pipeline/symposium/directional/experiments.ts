import type { Context, Matrix } from "recount";
import { normalQuantile, sum } from "recount/numeric";
import { toDecimals } from "../common/digits.ts";
import { type Counts, LEVEL, ratesOf, record } from "../common/rates.ts";
import { statistics, type Test } from "./statistics.ts";
import { besselI, concentration, drawResultant, joined, type Resultant, turned } from "./von-mises.ts";

export interface Design {
  kappa: number;
  /** The sizes of each sample, in rising order. */
  sizes: number[];
  /** The angles between the mean directions, in radians. */
  gaps: number[];
  replicates: number;
}

/** Rejection rates, and how often the proposed statistic is negative. */
export type Rates = Record<Test | "negative" | "kappa" | "n" | "gap", number>;

/** How far each form of the likelihood ratio is from the one that is summed angle by angle. */
export type RatioGaps = Record<"printedRatio" | "ratio", number>;

export interface Needs {
  "directional-size": Matrix<Design, Rates[]>;
  "directional-large": Matrix<Design, Rates[]>;
  "directional-power": Rates[];
  "directional-ratios": RatioGaps[];
}

/** A row for each size and angle. They share their draws: a sample grows by new angles, and is turned by each gap. */
export function simulate({ params: { kappa, sizes, gaps, replicates }, random }: Context<Design>): Rates[] {
  const limit = normalQuantile(LEVEL / 2) ** 2;
  const counts = sizes.map(() => gaps.map((): Counts => ({})));
  const grown = (sample: Resultant, n: number): Resultant => joined(sample, drawResultant(random, n - sample.n, kappa));
  for (let replicate = 0; replicate < replicates; replicate++) {
    let first: Resultant = { n: 0, cos: 0, sin: 0 };
    let second = first;
    for (let i = 0; i < sizes.length; i++) {
      first = grown(first, sizes[i]);
      second = grown(second, sizes[i]);
      for (let j = 0; j < gaps.length; j++) {
        const { proposed, score, ratio, printedRatio } = statistics(first, turned(second, gaps[j]));
        record(counts[i][j], {
          proposed: proposed > limit,
          score: score > limit,
          ratio: ratio > limit,
          printedRatio: printedRatio > limit,
          negative: proposed < 0,
        });
      }
    }
  }
  return sizes.flatMap((n, i) => gaps.map((gap, j) => ({ kappa, n, gap, ...ratesOf(counts[i][j]) }) as Rates));
}

export function sizeRows(needs: Needs): Rates[] {
  return needs["directional-size"].flatMap(({ result }) => result);
}

type Samples = Record<"pairs" | "n" | "kappa" | "gap", number>;

export function ratios({ params: { pairs, n, kappa, gap }, random }: Context<Samples>): RatioGaps[] {
  return Array.from({ length: pairs }, () => {
    const [first, second] = [0, gap].map((direction) =>
      Array.from({ length: n }, () => turned(drawResultant(random, 1, kappa), direction)),
    );
    const direct = 2 * (greatestLogLikelihood([first, second]) - greatestLogLikelihood([[...first, ...second]]));
    const { printedRatio, ratio } = statistics(first.reduce(joined), second.reduce(joined));
    return toDecimals({ printedRatio: Math.abs(printedRatio - direct), ratio: Math.abs(ratio - direct) }, 7);
  });
}

/** Sums the log density of each angle, with a direction fitted to each group and one concentration to all. */
function greatestLogLikelihood(groups: Resultant[][]): number {
  const cosines = groups.flatMap((angles) => {
    const { cos, sin } = angles.reduce(joined);
    return angles.map((angle) => turned(angle, -Math.atan2(sin, cos)).cos);
  });
  const kappa = concentration(sum(cosines) / cosines.length);
  return sum(cosines.map((cosine) => kappa * cosine - Math.log(2 * Math.PI * besselI(0, kappa))));
}
