import { existsSync } from "node:fs";
import { UserError } from "../../core/errors.ts";
import { toJson } from "../../core/json.ts";
import { oneLine } from "../../core/text.ts";
import { type Estimate, estimator } from "../../statistics/inference/estimate.ts";
import { forestPlot, MOST_FOREST_ROWS } from "../../statistics/inference/forest.ts";
import type { EstimateOptions } from "../../statistics/inference/options.ts";
import {
  describeMethod,
  formatInterval,
  formatNumber,
  formatP,
  MEASURE_NAMES,
} from "../../statistics/inference/wording.ts";
import type { TableInput } from "../../statistics/input/tables.ts";
import { typedTable } from "../../statistics/input/typed.ts";
import type { Measure } from "../../statistics/ratio.ts";
import { print, textTable } from "../output.ts";
import { checkPlotPath, writePlot } from "../plot-file.ts";
import { loadTables, withUserErrors } from "./input.ts";
import type { TableFlags } from "./options.ts";

export type EstimateFlags = TableFlags & EstimateOptions & { plot?: string };

export async function runEstimate(words: string[], flags: EstimateFlags): Promise<void> {
  const input: TableInput & { file?: string } = isTyped(words)
    ? typedTable(words, flags.measure === "irr" ? "rates" : "counts")
    : await loadTables(words[0], flags);
  const { tables, lines, file } = input;
  if (flags.plot !== undefined) checkPlot(flags.plot, tables.length);
  const options = { ...flags, measure: flags.measure ?? (input.kind === "rates" ? "irr" : "or") };
  const estimate = withUserErrors(() => estimator(options));
  const estimates = tables.map((table, row) =>
    withUserErrors(() => estimate(table), file ? { file, line: lines[row] } : undefined),
  );
  if (flags.plot !== undefined) await writeForest(flags.plot, estimates, describeMethod(options));
  if (flags.json) print(toJson(estimates));
  else if (flags.csv) print((await import("../../formats/csv/csv.ts")).toCsv(estimates));
  else print(`${heading(options.measure, input)}\n${describeMethod(options)}\n\n${readable(estimates)}`);
}

function isTyped(words: string[]): boolean {
  return words.length > 1 || (words.length === 1 && /^[-\d\s.,/]{2,}$/.test(words[0]) && !existsSync(words[0]));
}

function heading(measure: Measure, { groups }: TableInput): string {
  return measure === "mr"
    ? `${MEASURE_NAMES.mr} of pairs, first margin (a + b) over second margin (a + c)`
    : `${MEASURE_NAMES[measure]}, group 1 (${groups[0]}) over group 2 (${groups[1]})`;
}

function readable(estimates: Estimate[]): string {
  const tested = estimates.some(({ p }) => p !== undefined);
  const header = ["study", "estimate", "lower", "upper", ...(tested ? ["p"] : []), "yi", "vi"];
  const rows = estimates.map((each) => [
    oneLine(each.study),
    ...formatInterval(each),
    ...(tested ? [formatP(each.p, each.log10P)] : []),
    formatNumber(each.yi, 4),
    formatNumber(each.vi, 4),
    each.note ?? "",
  ]);
  return textTable([header, ...rows], { right: [...header.keys()].slice(1) });
}

function checkPlot(path: string, rows: number): void {
  checkPlotPath(path);
  if (rows <= MOST_FOREST_ROWS) return;
  const cause = `A forest plot shows at most ${MOST_FOREST_ROWS} tables, not ${rows}.`;
  throw new UserError({ cause, remedy: "Split the file, or leave out --plot." });
}

function writeForest(path: string, estimates: Estimate[], title: string): Promise<void> {
  return writePlot(path, (Plot) => {
    const { plot, alt } = forestPlot(Plot, estimates);
    return { plot: { ...plot, title }, alt };
  });
}
