import { chiSquaredTail } from "../numeric/gammainc.ts";
import { cochranStatistic, fitStratum, type StratumFit } from "./homogeneity.ts";
import {
  nullExcess,
  nullVariance,
  type PooledRatio,
  pooledOddsRatio,
  pooledRateRatio,
  pooledRiskRatio,
} from "./mantel-haenszel.ts";
import {
  type CountTable,
  checkCounts,
  criticalValue,
  isRateTable,
  type RateTable,
  type StudyTable,
  zeroMargin,
} from "./table.ts";

/** A chi-squared test. Where it is undefined, `statistic` and `p` are NaN and `note` says why. */
export interface ChiSquaredTest {
  statistic: number;
  df: number;
  p: number;
  note?: string;
}

export interface StrataOptions {
  /** The confidence level; 0.95 by default. */
  level?: number;
}

interface CommonStrata {
  level: number;
  /** How many strata have no zero margin. */
  informative: number;
  /** The others, by `study` or else by position from 1. One with only events still counts in the risk ratio. */
  dropped: { study: string; reason: string }[];
  /** The Cochran–Mantel–Haenszel test of a common ratio of 1, without and with the continuity correction. */
  cmh: ChiSquaredTest & { corrected: ChiSquaredTest };
  /** Cochran's Q over the informative strata, with ½ added to every count. */
  cochranQ: ChiSquaredTest;
  /** The same with the uninformative strata kept, as in Fujii's formula and in metafor. */
  cochranQAll: ChiSquaredTest;
}

export interface CountStrata extends CommonStrata {
  mhOr: PooledRatio;
  mhRr: PooledRatio;
  breslowDay: ChiSquaredTest;
  /** Breslow–Day with Tarone's correction. */
  tarone: ChiSquaredTest;
  /** Fujii's mid-p test, with the upper χ² quantile where he prints the distribution function. */
  fujii: ChiSquaredTest;
  /** The same with mid-p values that double the smaller tail, which is more conservative. */
  fujiiDoubled: ChiSquaredTest;
  /** One for each table given; null if it is uninformative or the pooled odds ratio is 0 or infinite. */
  fits: (StratumFit | null)[];
}

export interface RateStrata extends CommonStrata {
  mhIrr: PooledRatio;
}

const RECONSTRUCTION = "a reconstruction of Fujii's test; conservative in small strata";

/** Mantel–Haenszel ratios of group 1 over group 2, the test of association, and tests that the strata agree. */
export function strata(tables: CountTable[], options?: StrataOptions): CountStrata;
export function strata(tables: RateTable[], options?: StrataOptions): RateStrata;
export function strata(tables: StudyTable[], options?: StrataOptions): CountStrata | RateStrata;
export function strata(tables: StudyTable[], { level = 0.95 }: StrataOptions = {}): CountStrata | RateStrata {
  const z = criticalValue(level);
  if (tables.length === 0) throw new RangeError("There are no strata. Give at least one table.");
  const kept: StudyTable[] = [];
  const dropped: CommonStrata["dropped"] = [];
  tables.forEach((table, index) => {
    checkCounts(table);
    const reason = zeroMargin(table);
    if (reason) dropped.push({ study: table.study ?? String(index + 1), reason });
    else kept.push(table);
  });
  const informative = kept.length;
  const cmh = association(kept);
  const cochranQ = agreement(cochranStatistic(kept), informative);
  if (tables.every(isRateTable)) {
    const timed = tables.filter(({ t1, t2 }) => t1 > 0 && t2 > 0);
    const cochranQAll = agreement(cochranStatistic(timed), timed.length);
    return {
      mhIrr: pooledRateRatio(kept as RateTable[], z),
      cmh,
      cochranQ,
      cochranQAll,
      level,
      informative,
      dropped,
    };
  }
  if (tables.some(isRateTable)) throw new RangeError("Some strata hold counts and some hold rates. Give one kind.");
  const counts = tables as CountTable[];
  const mhOr = pooledOddsRatio(kept as CountTable[], z);
  const mhRr = pooledRiskRatio(counts, z);
  const cochranQAll = dropped.length > 0 ? agreement(cochranStatistic(tables), tables.length) : cochranQ;
  const { breslowDay, tarone, fujii, fujiiDoubled, fits } = fitTests(counts, mhOr, informative);
  return {
    mhOr,
    mhRr,
    cmh,
    cochranQ,
    cochranQAll,
    breslowDay,
    tarone,
    fujii,
    fujiiDoubled,
    level,
    informative,
    dropped,
    fits,
  };
}

function association(tables: StudyTable[]): CommonStrata["cmh"] {
  if (tables.length === 0) {
    const none = undefinedTest(1, "no stratum is informative");
    return { ...none, corrected: none };
  }
  let [excess, variance] = [0, 0];
  for (const table of tables) {
    excess += nullExcess(table);
    variance += nullVariance(table);
  }
  // As in R's mantelhaen.test, the correction is skipped where it would overshoot zero.
  const correction = Math.abs(excess) < 0.5 ? 0 : 0.5;
  const { statistic, df, p } = test(excess ** 2 / variance, 1);
  return { statistic, df, p, corrected: test((Math.abs(excess) - correction) ** 2 / variance, 1) };
}

function fitTests(
  tables: CountTable[],
  pooled: PooledRatio,
  informative: number,
): Pick<CountStrata, "breslowDay" | "tarone" | "fujii" | "fujiiDoubled" | "fits"> {
  if (!Number.isFinite(pooled.log)) {
    const reason = `the pooled odds ratio is ${pooled.estimate === 0 ? "0" : "infinite"}`;
    const none = informative < 2 ? agreement(NaN, informative) : undefinedTest(informative - 1, reason);
    return { breslowDay: none, tarone: none, fujii: none, fujiiDoubled: none, fits: tables.map(() => null) };
  }
  let [pearson, scores, doubledScores, excess, variance] = [0, 0, 0, 0, 0];
  const fits = tables.map((table) => {
    if (zeroMargin(table)) return null;
    const fit = fitStratum(table, pooled.estimate);
    pearson += fit.breslowDay;
    scores += fit.fujii;
    doubledScores += fit.fujiiDoubled;
    excess += fit.excess;
    variance += fit.variance;
    return fit;
  });
  const fujii = agreement(scores, informative);
  fujii.note ??= RECONSTRUCTION;
  const tarone = agreement(Math.max(0, pearson - excess ** 2 / variance), informative);
  const fujiiDoubled = agreement(doubledScores, informative);
  return { breslowDay: agreement(pearson, informative), tarone, fujii, fujiiDoubled, fits };
}

function agreement(statistic: number, strata: number): ChiSquaredTest {
  return strata < 2 ? undefinedTest(0, "it needs two informative strata") : test(statistic, strata - 1);
}

function test(statistic: number, df: number): ChiSquaredTest {
  return { statistic, df, p: chiSquaredTail(statistic, df) };
}

function undefinedTest(df: number, reason: string): ChiSquaredTest {
  return { statistic: NaN, df, p: NaN, note: `undefined: ${reason}` };
}
