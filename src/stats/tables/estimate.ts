import { posteriorQuantiles } from "../posterior/quantiles.ts";
import { hasEmptyCell, MEASURES, type Measure } from "../ratio.ts";
import { type ExactTests, exactInference } from "./exact.ts";
import { checkTable, isRateTable, type StudyTable, tailOf, waldReach, zeroMargin } from "./table.ts";
import { amended, cellsOf, exposureOffset, type LogInterval, type Totals, waldInterval } from "./wald.ts";

export type EstimateMethod = "amended" | "bayes" | "exact" | "midp";

export interface EstimateOptions {
  /** By default `or` for a table of counts and `irr` for one of rates. */
  measure?: Measure;
  /** `amended` by default. `exact` and `midp` need `or` or `irr`, and add no constant. */
  method?: EstimateMethod;
  /** The constant added to the counts, or for `bayes` the prior's shape; 0.5 by default. */
  c?: number;
  /** Add it to every table (the default), or only to one with an empty cell. */
  to?: "all" | "only0";
  /** For the amended relative risk: the thesis's `n+c` (the default) or metafor's `n+2c`. */
  totals?: Totals;
  /** The confidence or credible level; 0.95 by default. */
  level?: number;
  /** Apply the formulas to an uninformative table too, though the result then reflects the constant alone. */
  keepUninformative?: boolean;
}

/** One table's ratio. The numbers are null where the table is uninformative; `exact` and `midp` add p-values. */
export interface Estimate extends Partial<ExactTests> {
  study?: string;
  estimate: number | null;
  lower: number | null;
  upper: number | null;
  /** The log of `estimate` and its variance, as metafor takes them. */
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

/**
 * A ratio of group 1 over group 2, with its limits.
 *
 * @example estimate({ a: 0, b: 10, c: 4, d: 6 }, { method: "midp" })
 */
export function estimate(table: StudyTable, options: EstimateOptions = {}): Estimate {
  return estimator({ ...options, measure: options.measure ?? (isRateTable(table) ? "irr" : "or") })(table);
}

/** As `estimate`, for many tables: the options are checked once. */
export function estimator(options: EstimateOptions & { measure: Measure }): (table: StudyTable) => Estimate {
  const { measure, method = "amended", c = 0.5, to = "all", totals = "n+c", level = 0.95 } = options;
  checkChoice("measure", measure, MEASURES);
  checkChoice("method", method, ["amended", "bayes", "exact", "midp"]);
  checkChoice("to", to, ["all", "only0"]);
  checkChoice("totals", totals, ["n+c", "n+2c"]);
  if (!(c >= 0 && c <= 1e6)) throw new RangeError(`The constant is ${c}. Give a number from 0 to 10⁶, such as 0.5.`);
  const conditional = method === "exact" || method === "midp";
  if (conditional && measure !== "or" && measure !== "irr") {
    throw new RangeError(
      `The method "${method}" is for the measures or and irr. For ${measure}, use amended or bayes.`,
    );
  }
  const [tail, reach] = [tailOf(level), waldReach(level)];
  const ratio = measure === "mr" ? "first margin / second margin" : "group 1 / group 2";

  function infer(table: StudyTable, constant: number): LogInterval & { tests?: ExactTests } {
    if (conditional) return exactInference(table, tail, method === "midp");
    if (method === "bayes") return posteriorInterval(measure, table, constant, tail);
    return waldInterval(measure, table, amended(measure, table, constant, totals), reach);
  }

  return (table) => {
    checkKind(measure, table);
    checkTable(table);
    const constant = conditional || (to === "only0" && !hasEmptyCell(measure, cellsOf(table))) ? 0 : c;
    const reason = whyUninformative(measure, table);
    // Without person-time there is no rate, whatever is added to the events.
    const withheld = reason && (!options.keepUninformative || (isRateTable(table) && table.t1 * table.t2 === 0));
    const found = withheld ? undefined : infer(table, constant);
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
      note: reason ? `uninformative: ${reason}` : (found?.note ?? null),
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

function checkChoice(option: string, value: string, choices: readonly string[]): void {
  if (choices.includes(value)) return;
  throw new RangeError(`The option "${option}" is "${value}". Choose from: ${choices.join(", ")}.`);
}
