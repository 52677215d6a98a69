import type { Context, Matrix } from "recount";
import { drawBinomial } from "recount/numeric";
import type { CountTable } from "recount/stats";
import { distinct } from "../../common/lists.ts";
import { type Counts, LEVEL, ratesOf, record } from "../common/rates.ts";
import { homogeneity, TESTS, type Test } from "./tests.ts";

/** The most people in an arm of a design that counts as small. */
export const SMALL_ARM = 10;

export interface Design {
  strata: number;
  /** The size of each arm of each stratum. */
  n: number;
  /** The risk in group 2. */
  risk: number;
  oddsRatio: number;
  /** The log odds ratio is this much above the common one in half of the strata, and below it in the rest. */
  spread: number;
  replicates: number;
}

/** Rejection rates, and the share of replicates in which the tests that need the pooled odds ratio are undefined. */
export type Rates = Record<Test | "undefined", number>;
export type Review = { review: string; trials: number; small: number; oddsRatio: number } & Record<Test, number>;

export interface Needs {
  "homogeneity-size": Matrix<Design, Rates>;
  "homogeneity-power": Matrix<Design, Rates>;
  "homogeneity-reviews": Review[];
}

export function simulate({ params, random }: Context<Design>): Rates {
  const { strata, n, risk, oddsRatio, spread, replicates } = params;
  const risks = Array.from({ length: strata }, (_, k) => {
    const odds = (risk / (1 - risk)) * oddsRatio * Math.exp(k % 2 === 0 ? spread : -spread);
    return odds / (1 + odds);
  });
  const drawTable = (firstRisk: number): CountTable => {
    const [a, c] = [drawBinomial(random, n, firstRisk), drawBinomial(random, n, risk)];
    return { a, b: n - a, c, d: n - c };
  };
  const counts: Counts = {};
  for (let replicate = 0; replicate < replicates; replicate++) {
    const { p } = homogeneity(risks.map(drawTable));
    record(counts, {
      cochran: rejects(p.cochran),
      breslowDay: rejects(p.breslowDay),
      repaired: rejects(p.repaired),
      doubled: rejects(p.doubled),
      printed: rejects(p.printed),
      undefined: Number.isNaN(p.breslowDay),
    });
  }
  return ratesOf(counts) as Rates;
}

/** How many small designs there are, and in how many each test's size is the nearest to the level. */
export function nearestToLevel({ needs }: Context<unknown, Needs>): Record<string, number> {
  const tests = Object.keys(TESTS) as Test[];
  const nearest = needs["homogeneity-size"]
    .filter(({ params }) => params.n <= SMALL_ARM)
    .map(({ result }) => tests.toSorted((a, b) => Math.abs(result[a] - LEVEL) - Math.abs(result[b] - LEVEL))[0]);
  const counts = tests.map((test) => [test, nearest.filter((each) => each === test).length]);
  return { designs: nearest.length, ...Object.fromEntries(counts) };
}

function rejects(p: number): boolean | null {
  return Number.isNaN(p) ? null : p < LEVEL;
}

export function reviews({ inputs }: Context): Review[] {
  const rows = inputs["trials.csv"].rows<CountTable & { review: string }>();
  return distinct(rows.map(({ review }) => review)).map((review) => {
    const tables = rows.filter((row) => row.review === review);
    const { p, fitted } = homogeneity(tables);
    const small = fitted.fits.filter((fit) => fit?.small).length;
    return { review, trials: tables.length, small, oddsRatio: fitted.mhOr.estimate, ...p };
  });
}
