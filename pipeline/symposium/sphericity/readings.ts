import type { Context } from "recount";
import { chanceLimit, rateError, rateOf } from "../common/rates.ts";
import { ALTERNATIVES, type Needs, type Simulation } from "./experiments.ts";

const PAPER_REPLICATES = 10_000;

/** The procedures that each printed row might stand for. The first is the one that we infer. */
export const READINGS: Record<string, Record<string, string>> = {
  FP: { AD: "Anderson–Darling", KS: "Kolmogorov–Smirnov", CvM: "Cramér–von Mises", Kuiper: "Kuiper" },
  "RP1-S": { single: "Two-sample Kolmogorov–Smirnov" },
  "RP10-S": { Bonferroni: "Bonferroni", BH: "Benjamini–Hochberg", BY: "Benjamini–Yekutieli" },
};

export function inferred(test: string): string {
  return Object.keys(READINGS[test])[0];
}

export function recompute(
  { rejections }: Simulation,
  procedure: string,
  column: string,
): Record<"value" | "se" | "paperSe", number> {
  const count = rejections[column][procedure];
  return { value: rateOf(count), se: rateError(count), paperSe: rateError(count, PAPER_REPLICATES) };
}

export function printedRate(
  inputs: Context["inputs"],
  table: keyof Needs["sphericity"],
  test: string,
  column: string,
): number {
  const rows = inputs[table === "low" ? "table-1.csv" : "table-2.csv"].rows();
  return Number(rows.find((row) => row.test === test)?.[column]);
}

/** How far each reading of a printed row is from it, at worst over both tables, in standard errors. */
export function fitOfReadings(
  { needs, inputs }: Context<unknown, Needs>,
  test: string,
): { procedure: string; name: string; gap: number; fits: boolean }[] {
  return Object.entries(READINGS[test]).map(([procedure, name]) => {
    const gaps = (["low", "high"] as const).flatMap((table) =>
      Object.keys(ALTERNATIVES).map((column) => {
        const { value, se, paperSe } = recompute(needs.sphericity[table], procedure, column);
        return Math.abs(value - printedRate(inputs, table, test, column)) / Math.sqrt(se ** 2 + paperSe ** 2);
      }),
    );
    return { procedure, name, gap: Math.max(...gaps), fits: Math.max(...gaps) <= chanceLimit(gaps.length) };
  });
}
