import { findMinimum } from "../numeric/minimum.ts";
import { armsOf } from "./arms.ts";
import { checkConstant, type RiskRow, riskFunction, usualConstants } from "./curve.ts";
import { BAYES_LIMITS, MOST_CONSTANTS } from "./limits.ts";
import { checkSetting, type Setting } from "./setting.ts";

/** The row at the constant that is best by one criterion. */
export interface Optimum extends RiskRow {
  /** How much larger the criterion is at c = 0.5, as a proportion. */
  excessAtHalf: number;
  /** `edge` if the criterion still falls where the search ends; `flat`, with c = 0.5, if no constant changes it. */
  kind: "minimum" | "edge" | "flat";
}

export interface Advice {
  curve: RiskRow[];
  best: { bias: Optimum; rmse: Optimum };
  /** The row at c = 0.5. */
  half: RiskRow;
  /** The least and greatest constants searched. */
  searched: [number, number];
}

const SCAN = [0.01, 0.02, 0.04, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.2, 1.5, 2, 3, 4.5, 7, 10];
/** A curve that varies by no more than this varies only through rounding in its sums. */
const ROUNDING = { absolute: 1e-13, relative: 1e-9 };
const MOST_VALLEYS = 3;
const RELATIVE_TOLERANCE = 1e-5;

/**
 * Which constant suits a design: the exact curve at `constants` (by default 0.1, 0.2, …, 2), the constants of least
 * mean |bias| and of least mean RMSE as continuous values to five digits, and what 0.5 costs. The search covers 0.01 to
 * 10, and any constants given outside that. Pass `[]` for the optima alone.
 *
 * @example advise({ measure: "or", design: { n1: 20, n2: 32, risks: [0.01, 0.1] } }).best.bias.c
 */
export function advise(setting: Setting, constants: readonly number[] = usualConstants()): Advice {
  checkSetting(setting);
  constants.forEach(checkConstant);
  const most = setting.method === "bayes" ? BAYES_LIMITS.constants : MOST_CONSTANTS;
  if (constants.length > most) throw new RangeError(`There are ${constants.length} constants. Give at most ${most}.`);
  if (setting.method === "bayes") checkBayesLimits(setting);
  const riskAt = riskFunction(setting, "search");
  const scan = [...new Set([...SCAN, ...constants])].sort((x, y) => x - y);
  return {
    curve: constants.map(riskAt),
    best: { bias: optimum(riskAt, scan, "meanAbsBias"), rmse: optimum(riskAt, scan, "meanRmse") },
    half: riskAt(0.5),
    searched: [scan[0], scan[scan.length - 1]],
  };
}

function checkBayesLimits({ measure, design }: Setting): void {
  const refuse = (limit: string, remedy = "Use"): never => {
    throw new RangeError(
      `The posterior median is limited to ${limit}. ${remedy} the amended estimator for a larger design.`,
    );
  };
  if ("n" in design) {
    const most = measure === "or" ? BAYES_LIMITS.or : BAYES_LIMITS.mr;
    if (design.n > most) refuse(`a sample of ${most} for this measure`);
  } else if ("n1" in design) {
    const [one, two] = armsOf(design);
    if (one.counts.length * two.counts.length > BAYES_LIMITS.outcomes) {
      refuse(`${BAYES_LIMITS.outcomes} likely tables (about 120 in each arm)`, "Narrow the risks, or use");
    }
  } else if (Math.max(design.maxRate1, design.maxRate2) > BAYES_LIMITS.rate) {
    refuse(`rates of ${BAYES_LIMITS.rate}`);
  }
}

/** A mean of absolute values can have kinks and several minima, so each of the scan's lowest valleys is refined. */
function optimum(riskAt: (c: number) => RiskRow, scan: number[], criterion: "meanAbsBias" | "meanRmse"): Optimum {
  const value = (c: number): number => riskAt(c)[criterion];
  const values = scan.map(value);
  const [least, greatest, last] = [Math.min(...values), Math.max(...values), scan.length - 1];
  const isFlat = greatest - least < ROUNDING.absolute + ROUNDING.relative * least;
  if (isFlat) return { ...riskAt(0.5), excessAtHalf: 0, kind: "flat" };

  const valleys = [...scan.keys()]
    .filter((i) => !(values[i - 1] < values[i] || values[i + 1] < values[i]))
    .sort((i, j) => values[i] - values[j])
    .slice(0, MOST_VALLEYS);
  const [best] = valleys
    .map((i) => {
      const [low, high] = [scan[Math.max(i - 1, 0)], scan[Math.min(i + 1, last)]];
      const fallsToEdge =
        (i === 0 || i === last) && value(scan[i] + (i === 0 ? high - low : low - high) / 100) >= values[i];
      if (fallsToEdge) return { x: scan[i], value: values[i] };
      return toKnownDigits(value, findMinimum(value, low, high, RELATIVE_TOLERANCE * scan[i], scan[i]).x);
    })
    .sort((x, y) => x.value - y.value);
  const kind = best.x === scan[0] || best.x === scan[last] ? "edge" : "minimum";
  return { ...riskAt(best.x), excessAtHalf: value(0.5) / best.value - 1, kind };
}

/**
 * The better of the two neighbours of x that have five significant digits. The search magnifies rounding errors, so its
 * further digits would differ between processors.
 */
function toKnownDigits(value: (c: number) => number, x: number): { x: number; value: number } {
  const [digits, exponent] = x.toExponential(16).replace(".", "").split("e");
  const [below, above] = [0, 1].map((step) => {
    const neighbour = Number(`${Number(digits.slice(0, 5)) + step}e${Number(exponent) - 4}`);
    return { x: neighbour, value: value(neighbour) };
  });
  return below.value <= above.value ? below : above;
}
