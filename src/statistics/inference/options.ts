import { MEASURES, type Measure } from "../ratio.ts";
import type { Totals } from "./wald.ts";

export const METHODS = ["midp", "exact", "amended", "bayes"] as const;
export type EstimateMethod = (typeof METHODS)[number];

export interface EstimateOptions {
  /** By default `or` for a table of counts and `irr` for one of rates. */
  measure?: Measure;
  /**
   * By default `amended` if `c`, `to` or `totals` is given, and otherwise `midp`, which for `or` and `irr` gives way to
   * `exact` where one group is far more precise than the other. `exact` needs one of those two measures.
   */
  method?: EstimateMethod;
  /** The constant added to the counts, or for `bayes` the prior's shape: 0.5, or 0.25 for the amended `mr`. */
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

/** Fills in what was left out, and throws a RangeError for what is impossible. */
export function withDefaults(
  options: EstimateOptions & { measure: Measure },
): Required<Omit<EstimateOptions, "keepUninformative">> {
  const amends = options.c !== undefined || options.to !== undefined || options.totals !== undefined;
  const { measure, method = amends ? "amended" : "midp", to = "all", totals = "n+c", level = 0.95 } = options;
  // A margin holds two cells, so ¼ in each adds the usual ½ to it.
  const { c = measure === "mr" && method === "amended" ? 0.25 : 0.5 } = options;
  checkChoice("measure", measure, MEASURES);
  checkChoice("method", method, METHODS);
  checkChoice("to", to, ["all", "only0"]);
  checkChoice("totals", totals, ["n+c", "n+2c"]);
  if (!(c >= 0 && c <= 1e6)) throw new RangeError(`The constant is ${c}. Give a number from 0 to 10⁶, such as 0.5.`);
  if (method === "exact" && measure !== "or" && measure !== "irr") {
    throw new RangeError(`The method "exact" is for the measures or and irr. For ${measure}, use midp.`);
  }
  return { measure, method, c, to, totals, level };
}

function checkChoice(option: string, value: string, choices: readonly string[]): void {
  if (choices.includes(value)) return;
  throw new RangeError(`The option "${option}" is "${value}". Choose from: ${choices.join(", ")}.`);
}
