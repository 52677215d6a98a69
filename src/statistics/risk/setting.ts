import { type Cells, hasEmptyCell, logRatio, type Measure } from "../ratio.ts";
import { amendedArms } from "./amended-arms.ts";
import { amendedMultinomial } from "./amended-multinomial.ts";
import { anyEstimator, atEach, type Estimates } from "./any-estimator.ts";
import { armPoints, armsOf } from "./arms.ts";
import { armAverager, multinomialAverager } from "./averager.ts";
import { checkDesign, type Design } from "./design.ts";
import { medians } from "./medians.ts";
import { simplex, simplexPoints, trueLogRatios } from "./simplex.ts";
import type { Engine } from "./totals.ts";

/** Up to this n, `only0` is quicker table by table than by inclusion and exclusion. */
const LARGEST_LISTED = 55;

/** An estimator of a log ratio, and the design under which it is judged. */
export interface Setting {
  measure: Measure;
  design: Design;
  /** `amended` (the default) is `logRatio` and `bayes` is `posteriorMedian`. */
  method?: "amended" | "bayes";
  /** Whether the amended estimator adds the constant to `all` tables (the default) or only to those with an empty cell. */
  to?: "all" | "only0";
  /** Your own estimator, in place of `method` and `to`. It is called once for each table and constant, in a fixed order. */
  estimator?: (table: Cells, constant: number) => number;
  /** What `estimator` aims at, from the cells' probabilities or rates. By default, the measure's log ratio. */
  truth?: (point: Cells) => number;
}

export function checkSetting({ measure, design, method, to, estimator, truth }: Setting): void {
  checkDesign(design, measure);
  if (method !== undefined && method !== "amended" && method !== "bayes") {
    throw new RangeError(`The method "${method}" is unknown. Choose amended or bayes.`);
  }
  if (to !== undefined && to !== "all" && to !== "only0") {
    throw new RangeError(`A constant cannot be added to "${to}". Choose all or only0.`);
  }
  if (method === "bayes" && to === "only0") {
    throw new RangeError(
      "A prior cannot depend on the table, so only0 does not apply to bayes. Leave one of them out.",
    );
  }
  if (estimator && (method || to)) throw new RangeError("An estimator replaces method and to. Leave those out.");
  if (truth && !estimator) throw new RangeError("A truth of your own needs an estimator of your own. Give both.");
}

/** What an engine is for: the risk at every grid point, its means at a few constants, or a search among many. */
export type Purpose = "points" | "curve" | "search";

/** The quickest exact method for a setting. For means it may visit only one of the points that are alike. */
export function engineFor(setting: Setting, purpose: Purpose): Engine {
  checkSetting(setting);
  const { measure, design, estimator, truth } = setting;
  const amended = !estimator && setting.method !== "bayes";
  const onlyEmpty = setting.to === "only0";
  const estimates = (outcomes: Cells[]): Estimates => {
    if (!estimator && !amended) return medians(measure, outcomes, purpose === "search");
    const f = estimator ?? ((table, c) => logRatio(measure, table, hasEmptyCell(measure, table) ? c : 0));
    return (constant) => atEach(outcomes, (table) => f(table, constant));
  };

  if ("n" in design) {
    const grid = simplex(purpose === "points" || estimator ? undefined : measure);
    const fewTables = onlyEmpty && design.n <= LARGEST_LISTED;
    if (amended && !fewTables) return amendedMultinomial(measure, design.n, grid, onlyEmpty);
    const averager = multinomialAverager(design.n, grid);
    const truths = truth ? atEach(simplexPoints(grid), truth) : trueLogRatios(measure, grid);
    return anyEstimator(averager, estimates(averager.outcomes), truths, grid.copies);
  }
  const arms = armsOf(design);
  if (amended) return amendedArms(measure, arms, onlyEmpty);
  const averager = armAverager(arms);
  const truths = atEach(armPoints(arms), truth ?? ((point) => logRatio(measure, point)));
  return anyEstimator(averager, estimates(averager.outcomes), truths);
}
