import { type CountTable, isRateTable, type RateTable, type StudyTable } from "./table.ts";

/** A Mantel–Haenszel ratio of group 1 over group 2, with Wald limits. `note` says why a value is NaN. */
export interface PooledRatio {
  estimate: number;
  lower: number;
  upper: number;
  /** The log ratio and its standard error. */
  log: number;
  se: number;
  note?: string;
}

/** With the variance of Robins, Breslow and Greenland (1986). */
export function pooledOddsRatio(tables: CountTable[], z: number): PooledRatio {
  let [r, s, rr, rs, ss] = [0, 0, 0, 0, 0];
  for (const { a, b, c, d } of tables) {
    const n = a + b + c + d;
    const [over, under] = [(a * d) / n, (b * c) / n];
    r += over;
    s += under;
    rr += ((a + d) * over) / n;
    rs += ((a + d) * under + (b + c) * over) / n;
    ss += ((b + c) * under) / n;
  }
  return pooled(r, s, (rr / (r * r) + rs / (r * s) + ss / (s * s)) / 2, z);
}

/** With the variance of Greenland and Robins (1985), rearranged so that nothing is subtracted. */
export function pooledRiskRatio(tables: CountTable[], z: number): PooledRatio {
  let [r, s, spread] = [0, 0, 0];
  for (const { a, b, c, d } of tables) {
    const n = a + b + c + d;
    if (n === 0) continue;
    r += (a * (c + d)) / n;
    s += (c * (a + b)) / n;
    spread += (a * d * (a + b) + b * c * (c + d)) / (n * n);
  }
  return pooled(r, s, spread / (r * s), z);
}

/** With the variance of Greenland and Robins (1985). */
export function pooledRateRatio(tables: RateTable[], z: number): PooledRatio {
  let [r, s, spread] = [0, 0, 0];
  for (const table of tables) {
    const time = table.t1 + table.t2;
    r += (table.x1 * table.t2) / time;
    s += (table.x2 * table.t1) / time;
    spread += nullVariance(table);
  }
  return pooled(r, s, spread / (r * s), z);
}

/** Group 1's events less their expectation, given the margins and a ratio of 1. */
export function nullExcess(table: StudyTable): number {
  if (isRateTable(table)) return (table.x1 * table.t2 - table.x2 * table.t1) / (table.t1 + table.t2);
  const { a, b, c, d } = table;
  return (a * d - b * c) / (a + b + c + d);
}

/** The variance of group 1's events, given the margins and a ratio of 1. */
export function nullVariance(table: StudyTable): number {
  if (isRateTable(table)) return ((table.x1 + table.x2) * table.t1 * table.t2) / (table.t1 + table.t2) ** 2;
  const { a, b, c, d } = table;
  const n = a + b + c + d;
  return ((a + b) * (c + d) * (a + c) * (b + d)) / (n * n * (n - 1));
}

function pooled(numerator: number, denominator: number, variance: number, z: number): PooledRatio {
  const estimate = numerator / denominator;
  const log = Math.log(estimate);
  if (Number.isFinite(log) && variance > 0) {
    const se = Math.sqrt(variance);
    return { estimate, lower: Math.exp(log - z * se), upper: Math.exp(log + z * se), log, se };
  }
  return { estimate, lower: NaN, upper: NaN, log, se: NaN, note: whyNoLimits(estimate) };
}

function whyNoLimits(estimate: number): string {
  if (Number.isNaN(estimate)) return "no stratum is informative";
  if (estimate === 0) return "no Wald limits: no stratum points to a ratio above 0";
  if (estimate === Infinity) return "no Wald limits: no stratum points to a finite ratio";
  return "no Wald limits: the estimated variance is 0";
}
