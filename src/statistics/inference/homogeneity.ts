import { normalQuantile } from "../numeric/normal-quantile.ts";
import { conditionalLaw, logDoubled, logOrdered, logTails } from "./conditional.ts";
import type { CountTable, StudyTable } from "./table.ts";
import { halfAmended } from "./wald.ts";

/** How one stratum agrees with the pooled odds ratio. */
export interface StratumFit {
  /** Group 1's events as fitted from the margins and the pooled odds ratio; observed less fitted; its variance. */
  fitted: number;
  excess: number;
  variance: number;
  /** Whether a fitted cell is below 5. */
  small: boolean;
  /** The stratum's term in the Breslow–Day statistic. */
  breslowDay: number;
  /** In a small stratum, the mid-p value for the pooled odds ratio, ordering outcomes by probability; else null. */
  midP: number | null;
  /** The stratum's term in Fujii's statistic: the upper χ²(1) quantile of `midP` if small, else `breslowDay`. */
  fujii: number;
  /** The same two with the mid-p value that doubles the smaller tail. */
  midPDoubled: number | null;
  fujiiDoubled: number;
}

// A cell that is exactly 5 must not become small by rounding.
const SMALL_CELL = 5 - 1e-10;
// `Math.exp` underflows soon after this.
const LEAST_LOG_P = -700;

/** Cochran's Q for log odds ratios or log rate ratios, with ½ added to every count. */
export function cochranStatistic(tables: StudyTable[]): number {
  let [total, mean, squares] = [0, 0, 0];
  for (const table of tables) {
    const { yi, vi } = halfAmended(table);
    const weight = 1 / vi;
    const gap = yi - mean;
    // West's (1979) update, which needs one pass and cannot go negative.
    squares += (gap * gap * weight * total) / (total + weight);
    total += weight;
    mean += (gap * weight) / total;
  }
  return squares;
}

/** Fits an informative stratum to an odds ratio that is positive and finite. */
export function fitStratum(table: CountTable, oddsRatio: number): StratumFit {
  const { a, b, c, d } = table;
  const fitted = fittedCell(a, b, c, d, oddsRatio);
  const fittedB = fittedCell(b, a, d, c, 1 / oddsRatio);
  const fittedC = fittedCell(c, d, a, b, 1 / oddsRatio);
  const fittedD = fittedCell(d, c, b, a, oddsRatio);
  const variance = 1 / (1 / fitted + 1 / fittedB + 1 / fittedC + 1 / fittedD);
  const [leastAd, leastBc] = [Math.min(fitted, fittedD), Math.min(fittedB, fittedC)];
  // Every cell is off by the same amount, and the smallest shows it with the least rounding.
  const excess = leastAd < leastBc ? Math.min(a, d) - leastAd : leastBc - Math.min(b, c);
  const breslowDay = excess ** 2 / variance;
  const small = Math.min(leastAd, leastBc) < SMALL_CELL;
  const fit: StratumFit = {
    fitted,
    excess,
    variance,
    small,
    breslowDay,
    midP: null,
    fujii: breslowDay,
    midPDoubled: null,
    fujiiDoubled: breslowDay,
  };
  if (!small) return fit;
  const law = conditionalLaw(table);
  const ordered = logOrdered(law, oddsRatio, 0.5);
  const doubled = logDoubled(logTails(law, oddsRatio, 0.5));
  fit.midP = Math.exp(ordered);
  fit.fujii = chiSquaredScore(ordered);
  fit.midPDoubled = Math.exp(doubled);
  fit.fujiiDoubled = chiSquaredScore(doubled);
  return fit;
}

/**
 * The first cell of the table that has these margins and this odds ratio. The quadratic is solved in the form that
 * subtracts nothing, so that an odds ratio of 1 and a cell near 0 need no special care.
 */
function fittedCell(a: number, b: number, c: number, d: number, ratio: number): number {
  const linear = d - a + ratio * (2 * a + b + c);
  const root = Math.sqrt((a - d) ** 2 + (ratio * (b - c)) ** 2 + 2 * ratio * ((a + d) * (b + c) + 2 * (a * d + b * c)));
  return linear >= 0 ? (2 * ratio * (a + b) * (a + c)) / (linear + root) : (root - linear) / (2 * (1 - ratio));
}

/** The x with log P(χ²(1) > x) = `logP`. Where p would underflow, it inverts the tail's expansion (DLMF 7.12.1). */
function chiSquaredScore(logP: number): number {
  if (logP > LEAST_LOG_P) return normalQuantile(Math.exp(logP) / 2) ** 2;
  let x = -2 * logP;
  for (let i = 0; i < 5; i++) x = -2 * logP - Math.log((Math.PI * x) / 2) + 2 * Math.log1p((3 / x - 1) / x);
  return x;
}
