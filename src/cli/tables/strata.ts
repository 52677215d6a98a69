import { toJson } from "../../core/json.ts";
import { oneLine } from "../../core/text.ts";
import { toCsv } from "../../formats/csv/csv.ts";
import type { PooledRatio } from "../../statistics/inference/mantel-haenszel.ts";
import { type ChiSquaredTest, type CountStrata, type RateStrata, strata } from "../../statistics/inference/strata.ts";
import {
  formatInterval,
  formatNumber,
  formatP,
  formatPercent,
  MEASURE_NAMES,
} from "../../statistics/inference/wording.ts";
import type { TableInput } from "../../statistics/input/tables.ts";
import { print, textTable, warn } from "../output.ts";
import { loadTables, withUserErrors } from "./input.ts";
import type { TableFlags } from "./options.ts";

type Result = CountStrata | RateStrata;
type Entry<T> = [key: string, label: string, value: T];

const RATIO = "group 1 / group 2";

export async function runStrata(file: string | undefined, flags: TableFlags): Promise<void> {
  const input = await loadTables(file, flags);
  const result = withUserErrors(() => strata(input.tables, { level: flags.level }));
  if (flags.json) {
    print(toJson({ ...result, ratio: RATIO, leftOut: input.leftOut.map(({ study, reason }) => ({ study, reason })) }));
  } else if (flags.csv) {
    for (const line of droppedLines(result)) warn(line);
    print(toCsv(csvRows(result)));
  } else {
    print(readable(result, input));
  }
}

function ratios(result: Result): Entry<PooledRatio>[] {
  if ("mhIrr" in result) return [["mhIrr", MEASURE_NAMES.irr, result.mhIrr]];
  return [
    ["mhOr", MEASURE_NAMES.or, result.mhOr],
    ["mhRr", MEASURE_NAMES.rr, result.mhRr],
  ];
}

function tests(result: Result): Entry<ChiSquaredTest>[] {
  const entries: Entry<ChiSquaredTest>[] = [
    ["cmh", "Association: Cochran–Mantel–Haenszel", result.cmh],
    ["cmhCorrected", "  with continuity correction", result.cmh.corrected],
    ["cochranQ", "Homogeneity: Cochran's Q, c = 0.5", result.cochranQ],
  ];
  if (result.dropped.length > 0) entries.push(["cochranQAll", "  with uninformative strata kept", result.cochranQAll]);
  if ("mhIrr" in result) return entries;
  return [
    ...entries,
    ["breslowDay", "Homogeneity: Breslow–Day", result.breslowDay],
    ["tarone", "  with Tarone's correction", result.tarone],
    ["fujii", "Homogeneity: Fujii's mid-p test", result.fujii],
  ];
}

function csvRows(result: Result): object[] {
  const pooled = ratios(result).map(([name, , { note, ...values }]) => ({
    name,
    ...values,
    level: result.level,
    ratio: RATIO,
    statistic: null,
    df: null,
    p: null,
    note,
  }));
  return [
    ...pooled,
    ...tests(result).map(([name, , { statistic, df, p, note }]) => ({ name, statistic, df, p, note })),
  ];
}

function readable(result: Result, { groups, tables }: TableInput): string {
  const pooled = ratios(result).map(([, label, ratio]) => [label, ...formatInterval(ratio), ratio.note ?? ""]);
  const tested = tests(result).map(([, label, { statistic, df, p, note = "" }]) => [
    label,
    formatNumber(statistic, 4),
    String(df),
    formatP(p),
    note,
  ]);
  return [
    `Mantel–Haenszel ratios, group 1 (${groups[0]}) over group 2 (${groups[1]})`,
    `No constant; ${formatPercent(result.level)} Wald limits; informative strata: ${result.informative} of ${tables.length}`,
    ...droppedLines(result),
    "",
    textTable([["", "estimate", "lower", "upper"], ...pooled], { right: [1, 2, 3] }),
    "",
    textTable([["", "χ²", "df", "p"], ...tested], { right: [1, 2, 3] }),
  ].join("\n");
}

function droppedLines({ dropped }: Result): string[] {
  return dropped.map(({ study, reason }) => `Dropped "${oneLine(study)}": ${reason}.`);
}
