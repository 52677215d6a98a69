import { posteriorQuantiles } from "../posterior/quantiles.ts";
import { hasEmptyCell, type Measure } from "../ratio.ts";
import { type ExactTests, exactInference } from "./exact.ts";
import { marginalRatioMidP, relativeRiskMidP } from "./midp.ts";
import { type EstimateMethod, type EstimateOptions, withDefaults } from "./options.ts";
import {
  type CountTable,
  checkCounts,
  criticalValue,
  isRateTable,
  type StudyTable,
  tailOf,
  zeroMargin,
} from "./table.ts";
import { amended, cellsOf, exposureOffset, type LogInterval, type Totals, waldInterval } from "./wald.ts";

/** One table's ratio. The numbers are null where the table is uninformative; p-values come where the limits invert a test. */
export interface Estimate extends Partial<ExactTests> {
  study?: string;
  estimate: number | null;
  lower: number | null;
  upper: number | null;
  /** The log of `estimate` and its variance. To pool sparse tables use `strata`: weighting these is biased. */
  yi: number | null;
  vi: number | null;
  measure: Measure;
  method: EstimateMethod;
  /** What was added to this table's counts. */
  constant: number;
  /** Only for the amended relative risk. */
  totals?: Totals;
  level: number;
  /** What is over what. */
  ratio: string;
  informative: boolean;
  /** Why a value is withheld or guarded. */
  note: string | null;
}

// The sums of `exact` and `midp` take time in proportion to the square root of the counts.
const MOST_COUNTED = 1e12;
// Beside a group that is this many times as precise, mid-p limits act as those of one sample, and cover under 94%.
const LOPSIDED = 50;
const LOPSIDED_NOTE = "exact limits, since one group is far more precise than the other";

/**
 * A ratio of group 1 over group 2, with its limits.
 *
 * @example estimate({ a: 0, b: 10, c: 4, d: 6 }, { measure: "rr" })
 */
export function estimate(table: StudyTable, options: EstimateOptions = {}): Estimate {
  return estimator({ ...options, measure: options.measure ?? (isRateTable(table) ? "irr" : "or") })(table);
}

/** As `estimate`, for many tables: the options are checked once. */
export function estimator(options: EstimateOptions & { measure: Measure }): (table: StudyTable) => Estimate {
  const { measure, method: usual, c, to, totals, level } = withDefaults(options);
  const addsConstant = usual === "amended" || usual === "bayes";
  const conditional = measure === "or" || measure === "irr";
  const [tail, z] = [tailOf(level), criticalValue(level)];
  const ratio = measure === "mr" ? "first margin / second margin" : "group 1 / group 2";

  function infer(table: StudyTable, method: EstimateMethod, constant: number): LogInterval & { tests?: ExactTests } {
    if (method === "amended") return waldInterval(measure, table, amended(measure, table, constant, totals), z);
    if (method === "bayes") return posteriorInterval(measure, table, constant, tail);
    checkTotal(table);
    if (conditional) return exactInference(table, tail, method === "midp");
    return (measure === "rr" ? relativeRiskMidP : marginalRatioMidP)(table as CountTable, tail);
  }

  return (table) => {
    checkKind(measure, table);
    checkCounts(table);
    const lopsided = !options.method && !addsConstant && conditional && isLopsided(table);
    const method = lopsided ? "exact" : usual;
    const constant = addsConstant && (to === "all" || hasEmptyCell(measure, cellsOf(table))) ? c : 0;
    const reason = whyUninformative(measure, table);
    // Without person-time there is no rate, whatever is added to the events.
    const withheld = reason && (!options.keepUninformative || (isRateTable(table) && table.t1 * table.t2 === 0));
    const found = withheld ? undefined : infer(table, method, constant);
    const result: Estimate = {
      study: table.study,
      estimate: found ? Math.exp(found.yi) : null,
      lower: found ? Math.exp(found.lower) : null,
      upper: found ? Math.exp(found.upper) : null,
      yi: found ? found.yi : null,
      vi: found ? found.vi : null,
      measure,
      method,
      constant,
      level,
      ratio,
      informative: !reason,
      note: reason ? `uninformative: ${reason}` : lopsided ? LOPSIDED_NOTE : (found?.note ?? null),
    };
    if (measure === "rr" && method === "amended") result.totals = totals;
    // The result may be an experiment's, which can hold no undefined.
    if (table.study === undefined) delete result.study;
    return found?.tests ? Object.assign(result, found.tests) : result;
  };
}

/** The posterior median and equal-tailed interval, with the large-sample variance of the amended cells. */
function posteriorInterval(measure: Measure, table: StudyTable, constant: number, tail: number): LogInterval {
  const offset = exposureOffset(table);
  const [lower, median, upper] = posteriorQuantiles(measure, cellsOf(table), constant, [tail, 0.5, 1 - tail]);
  const { vi } = amended(measure, table, constant, "n+2c");
  return { yi: median + offset, vi, lower: lower + offset, upper: upper + offset };
}

/** Compares the variances of the groups' log odds or log rates, with 1 added to each count. */
function isLopsided(table: StudyTable): boolean {
  const { a, b, c, d } = cellsOf(table);
  const variance = (events: number, others: number): number =>
    1 / (events + 1) + (isRateTable(table) ? 0 : 1 / (others + 1));
  const [one, two] = [variance(a, b), variance(c, d)];
  return one > LOPSIDED * two || two > LOPSIDED * one;
}

function whyUninformative(measure: Measure, table: StudyTable): string | undefined {
  const { a, b, c, d } = cellsOf(table);
  // Pairs have no arms, so an empty row is evidence there.
  if (measure === "mr") return a + b + c > 0 ? undefined : "no events in any pair";
  // Two risks that are both near 1 have a ratio near 1, but their odds could have any ratio.
  if (measure === "rr" && b + d === 0 && a > 0 && c > 0) return undefined;
  return zeroMargin(table);
}

function checkKind(measure: Measure, table: StudyTable): void {
  if (isRateTable(table) === (measure === "irr")) return;
  throw new RangeError(`The measure "${measure}" needs ${measure === "irr" ? "x1, t1, x2 and t2" : "a, b, c and d"}.`);
}

function checkTotal(table: StudyTable): void {
  const { a, b, c, d } = cellsOf(table);
  if (a + b + c + d <= MOST_COUNTED) return;
  throw new RangeError(
    `Exact and mid-p limits take counts that total at most 10¹², not ${a + b + c + d}. Use the amended method.`,
  );
}
