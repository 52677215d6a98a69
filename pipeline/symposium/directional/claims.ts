import type { Context, Finding, Observation } from "recount";
import { sum } from "recount/numeric";
import { passed, span, verdictOf, verdictWithCorrection } from "../../common/findings.ts";
import { holdsLevel } from "../common/rates.ts";
import { type Needs, type Rates, sizeRows } from "./experiments.ts";
import { statistics, type Test } from "./statistics.ts";
import { besselI, concentration, drawResultant, joined, type Resultant, turned } from "./von-mises.ts";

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

type Samples = Record<"pairs" | "n" | "kappa" | "gap", number>;

export function printedRatio({ params: { pairs, n, kappa, gap }, needs, random }: Context<Samples, Needs>): Finding {
  const compared = Array.from({ length: pairs }, () => {
    const [first, second] = [0, gap].map((direction) =>
      Array.from({ length: n }, () => turned(drawResultant(random, 1, kappa), direction)),
    );
    const direct = 2 * (greatestLogLikelihood([first, second]) - greatestLogLikelihood([[...first, ...second]]));
    return { direct, ...statistics(first.reduce(joined), second.reduce(joined)) };
  });
  const [asPrinted, corrected] = (["printedRatio", "ratio"] as const).map((test) =>
    compared.map((row) => Math.abs(row[test] - row.direct) < 1e-6),
  );
  return {
    ...verdictWithCorrection("Multiply both logarithms by $n$.", { asPrinted, corrected }),
    found: `It agrees for ${passed(asPrinted)} pairs of samples as printed, and for ${passed(corrected)} after the correction. A test by it has a size of ${sizesOf(sizeRows(needs), "printedRatio")} as printed, and ${sizesOf(sizeRows(needs), "ratio")} after.`,
  };
}

/** Sums the log density of each angle, with a direction fitted to each group and one concentration to all. */
function greatestLogLikelihood(groups: Resultant[][]): number {
  const cosines = groups.flatMap((angles) => {
    const { cos, sin } = angles.reduce(joined);
    return angles.map((angle) => turned(angle, -Math.atan2(sin, cos)).cos);
  });
  const kappa = concentration(sum(cosines) / cosines.length);
  return sum(cosines.map((cosine) => kappa * cosine - Math.log(2 * Math.PI * besselI(0, kappa))));
}

function sizesOf(rows: Rates[], test: Test): string {
  return span(
    rows.map((row) => row[test]),
    3,
  );
}
