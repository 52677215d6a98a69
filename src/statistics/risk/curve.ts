import { LARGEST_CONSTANT, LEAST_CONSTANT } from "./limits.ts";
import { range } from "./range.ts";
import { engineFor, type Purpose, type Setting } from "./setting.ts";
import { type PointRisk, RiskTotals } from "./totals.ts";

/** The means over the grid of |bias| and of root mean squared error, at the constant `c`. */
export interface RiskRow {
  c: number;
  meanAbsBias: number;
  meanRmse: number;
}

/** 0.1, 0.2, …, 2. */
export function usualConstants(): number[] {
  return range(1, 20).map((tenths) => tenths / 10);
}

/**
 * Exact mean |bias| and mean RMSE at each constant; by default at 0.1, 0.2, …, 2.
 *
 * @example riskCurve({ measure: "rr", design: { n1: 20, n2: 32 } }, [0.25, 0.5])
 */
export function riskCurve(setting: Setting, constants: readonly number[] = usualConstants()): RiskRow[] {
  constants.forEach(checkConstant);
  return constants.map(riskFunction(setting, "curve"));
}

/** Exact bias, with its sign, and RMSE at each of the design's `gridPoints`. */
export function pointRisk(setting: Setting, constant: number): PointRisk {
  checkConstant(constant);
  const risk = { bias: [], rmse: [] };
  engineFor(setting, "points")(constant, new RiskTotals(risk));
  return risk;
}

/** Prepares a setting once, and computes each constant's row once. */
export function riskFunction(setting: Setting, purpose: Purpose): (constant: number) => RiskRow {
  const engine = engineFor(setting, purpose);
  const rows = new Map<number, RiskRow>();
  return (c) => {
    if (!rows.has(c)) {
      const totals = new RiskTotals();
      engine(c, totals);
      rows.set(c, { c, meanAbsBias: totals.absBias / totals.points, meanRmse: totals.rmse / totals.points });
    }
    return { ...(rows.get(c) as RiskRow) };
  };
}

export function checkConstant(constant: number): void {
  if (constant >= LEAST_CONSTANT && constant <= LARGEST_CONSTANT) return;
  const reason = constant === 0 ? ": with nothing added, an empty cell makes the bias infinite" : "";
  throw new RangeError(
    `A constant of ${constant} is out of range${reason}. Give a number from ${LEAST_CONSTANT} to ${LARGEST_CONSTANT}.`,
  );
}
