import { chiSquaredTail, normalCdf } from "recount/numeric";
import { type CountStrata, type CountTable, strata } from "recount/stats";

export const TESTS = {
  cochran: "Cochran's Q",
  breslowDay: "Breslow–Day",
  repaired: "Mid-p, repaired",
  doubled: "Mid-p, repaired, doubled tail",
  printed: "Mid-p, as printed",
};

export type Test = keyof typeof TESTS;

/** The p-value of each test, or NaN where it is undefined. */
export function homogeneity(tables: CountTable[]): { p: Record<Test, number>; fitted: CountStrata } {
  const fitted = strata(tables);
  const { cochranQAll, breslowDay, fujii, fujiiDoubled } = fitted;
  return {
    p: {
      cochran: cochranQAll.p,
      breslowDay: breslowDay.p,
      repaired: fujii.p,
      doubled: fujiiDoubled.p,
      printed: asPrinted(fitted),
    },
    fitted,
  };
}

/** The abstract's formula, in which a small stratum adds the χ²(1) distribution function at its mid-p value. */
function asPrinted({ fits, fujii }: CountStrata): number {
  if (Number.isNaN(fujii.p)) return Number.NaN;
  let statistic = 0;
  for (const fit of fits) {
    if (fit) statistic += fit.midP === null ? fit.breslowDay : 2 * normalCdf(Math.sqrt(fit.midP)) - 1;
  }
  return chiSquaredTail(statistic, fujii.df);
}
