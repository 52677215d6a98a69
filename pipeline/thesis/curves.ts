import type { RiskRow } from "recount/stats";

export type Curve = RiskRow[];
export type Curves = Record<string, Curve>;

/** The thesis's two criteria: their short names, and their fields in a curve. */
export const FIELDS = { bias: "meanAbsBias", rmse: "meanRmse" } as const;
export type Criterion = keyof typeof FIELDS;
export type ByCriterion<T> = Record<Criterion, T>;

export const CRITERIA: Criterion[] = ["bias", "rmse"];
export const CRITERION_NAMES: ByCriterion<string> = { bias: "mean |bias|", rmse: "mean RMSE" };

export function byCriterion<T>(f: (field: (typeof FIELDS)[Criterion], criterion: Criterion) => T): ByCriterion<T> {
  return { bias: f(FIELDS.bias, "bias"), rmse: f(FIELDS.rmse, "rmse") };
}

export function rowAt<T extends { c: number }>(curve: T[], c: number): T {
  const row = curve.find((each) => each.c === c);
  if (!row) throw new RangeError(`The curve has no value at c = ${c}. Add it to the experiment's constants.`);
  return row;
}

export function leastBy<T>(items: T[], size: (item: T) => number): T {
  return items.reduce((least, next) => (size(next) < size(least) ? next : least));
}

/** The lowest plotted point by each criterion. */
export function lowestRows(curve: Curve): ByCriterion<RiskRow> {
  return byCriterion((field) => leastBy(curve, (row) => row[field]));
}

/** How much larger each criterion is in `row` than in its row of `least`, as a proportion. */
export function excessOver(row: RiskRow, least: ByCriterion<RiskRow>): ByCriterion<number> {
  return byCriterion((field, criterion) => row[field] / least[criterion][field] - 1);
}

/** The plotted point whose larger excess, in bias or in RMSE, is least. */
export function bestBalanced(curve: Curve, least: ByCriterion<RiskRow>): RiskRow {
  return leastBy(curve, (row) => Math.max(...Object.values(excessOver(row, least))));
}

/** What c = 0.5 costs against the lowest plotted points. */
export function plottedExcess(curve: Curve): ByCriterion<number> {
  return excessOver(rowAt(curve, 0.5), lowestRows(curve));
}

/** The largest relative difference between two curves, at the constants that both have. */
export function largestGap(main: Curve, other: Curve): ByCriterion<number> {
  const shared = other.filter((row) => main.some(({ c }) => c === row.c));
  return byCriterion((field) => Math.max(...shared.map((row) => Math.abs(row[field] / rowAt(main, row.c)[field] - 1))));
}
