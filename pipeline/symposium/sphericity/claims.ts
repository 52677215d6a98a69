import type { Context, Finding, Observation, RecomputedCell } from "recount";
import { passed, verdictOf } from "../../common/findings.ts";
import { ratesOf } from "../common/rates.ts";
import { ALTERNATIVES, type Needs } from "./experiments.ts";
import { fitOfReadings, inferred, READINGS, recompute } from "./readings.ts";

export function table({ params, needs }: Context<{ dimension: "low" | "high" }, Needs>): RecomputedCell[] {
  return Object.keys(READINGS).flatMap((test) =>
    Object.keys(ALTERNATIVES).map((column) => ({
      row: { test },
      column,
      ...recompute(needs.sphericity[params.dimension], inferred(test), column),
    })),
  );
}

export function goodnessOfFit(context: Context<unknown, Needs>): Observation {
  const readings = fitOfReadings(context, "FP");
  const describe = (fits: boolean): string =>
    readings
      .flatMap((reading) => (reading.fits === fits ? `${reading.name} (${reading.gap.toFixed(1)})` : []))
      .join(", ") || "none";
  return {
    found: `With the largest gap in standard errors, the tests that fit: ${describe(true)}. Those that do not: ${describe(false)}.`,
  };
}

export function morePower({ needs }: Context<unknown, Needs>): Finding {
  const powers = Object.values(needs.sphericity).flatMap(({ rejections: { H0: _, ...alternatives } }) =>
    Object.values(alternatives).map(ratesOf),
  );
  const leads = powers.flatMap((rates) =>
    ["RP1-S", "RP10-S"].map((test) => rates[inferred("FP")] - rates[inferred(test)]),
  );
  const checks = leads.map((lead) => lead >= 0);
  return {
    verdict: verdictOf(checks),
    found: `The fixed projection rejects at least as often in ${passed(checks)} comparisons, with a lead of up to ${Math.max(...leads).toFixed(2)}.`,
  };
}
