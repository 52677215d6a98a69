import type { Context, Finding, Observation } from "recount";
import { passed, span, verdictOf, verdictWithCorrection } from "../../common/findings.ts";
import { holdsLevel } from "../common/rates.ts";
import { type Needs, type Rates, sizeRows } from "./experiments.ts";
import type { Test } from "./statistics.ts";

export function size({ needs }: Context<unknown, Needs>): Finding {
  const rows = needs["directional-large"].flatMap(({ result }) => result);
  return {
    verdict: verdictOf(rows.map(({ proposed }) => holdsLevel(proposed))),
    found: `With ${rows[0].n} angles in each sample its size is ${sizesOf(rows, "proposed")}.`,
  };
}

export function smallSamples({ needs }: Context<unknown, Needs>): Observation {
  const rows = sizeRows(needs);
  const sizes = span(
    rows.map(({ n }) => n),
    0,
  );
  return {
    found: `With ${sizes} angles in each sample its size is ${sizesOf(rows, "proposed")}. That of the usual score test is ${sizesOf(rows, "score")}.`,
  };
}

export function power({ needs }: Context<unknown, Needs>): Observation {
  const rows = needs["directional-power"];
  const peak = rows.reduce((best, row) => (row.proposed > best.proposed ? row : best));
  const last = rows[rows.length - 1];
  return {
    found: `Its power peaks at ${peak.proposed.toFixed(3)}, at ${peak.gap} radians. At ${last.gap} radians it is ${last.proposed.toFixed(3)}, against ${last.score.toFixed(3)} for the usual score test.`,
  };
}

export function printedRatio({ needs }: Context<unknown, Needs>): Finding {
  const [asPrinted, corrected] = (["printedRatio", "ratio"] as const).map((test) =>
    needs["directional-ratios"].map((gaps) => gaps[test] < 1e-6),
  );
  return {
    ...verdictWithCorrection("Multiply both logarithms by $n$.", { asPrinted, corrected }),
    found: `It agrees for ${passed(asPrinted)} pairs of samples as printed, and for ${passed(corrected)} after the correction. A test by it has a size of ${sizesOf(sizeRows(needs), "printedRatio")} as printed, and ${sizesOf(sizeRows(needs), "ratio")} after.`,
  };
}

function sizesOf(rows: Rates[], test: Test): string {
  return span(
    rows.map((row) => row[test]),
    3,
  );
}
