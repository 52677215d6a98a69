// Whether two readings of one experiment come to the same thing.

import type { Context, Finding, Observation, Verdict } from "recount";
import { passed, verdictOf, verdictWithCorrection } from "../../common/findings.ts";
import { type Curve, type Curves, largestGap, lowestRows, plottedExcess } from "../curves.ts";
import { judgeExcess } from "../rule.ts";
import { inWords, percent } from "../wording.ts";

/** A label and an experiment for the main reading, then for the other. */
export interface Readings {
  curves: [string, string][];
  /** False if the two measure their errors on different scales, so that only their lowest points can be compared. */
  sameScale?: boolean;
}

/** Curves this close are the same to the eye. */
const SAME = 0.01;

/** Medians of 1,000 draws leave up to about this much noise in a curve. */
const NOISE = 0.1;

function verdictOnHalf(curve: Curve): Verdict {
  return judgeExcess(plottedExcess(curve));
}

function gapOf(main: Curve, other: Curve): number {
  return Math.max(...Object.values(largestGap(main, other)));
}

export function describeReadings({ curves, sameScale = true }: Readings, needs: Curves): Observation {
  const gap = largestGap(needs[curves[0][1]], needs[curves[1][1]]);
  const rows = curves.map(([reading, name]) => {
    const { bias, rmse } = lowestRows(needs[name]);
    return { reading, bias: bias.c, rmse: rmse.c, half: inWords(verdictOnHalf(needs[name])) };
  });
  const digits = Math.max(gap.bias, gap.rmse) < 0.1 ? 1 : 0;
  const heights = `The curves differ by up to ${percent(gap.bias, digits)} in bias and ${percent(gap.rmse, digits)} in RMSE. `;
  return {
    found:
      (sameScale ? heights : "") +
      `The plotted bias is lowest at ${rows.map(({ reading, bias }) => `c = ${bias} (${reading})`).join(" and ")}. ` +
      `That 0.5 is good: ${rows.map(({ reading, half }) => `${half} (${reading})`).join("; ")}.`,
    table: {
      rows,
      columns: [
        { key: "reading", label: "Reading" },
        { key: "bias", label: "Lowest bias at", format: "fixed(1)" },
        { key: "rmse", label: "Lowest RMSE at", format: "fixed(1)" },
        { key: "half", label: "“0.5 is good”" },
      ],
    },
  };
}

export function readingsAgree({ params, needs }: Context<Readings, Curves>): Finding {
  const [main, other] = params.curves.map(([, name]) => needs[name]);
  const lowest = (curve: Curve): string =>
    Object.values(lowestRows(curve))
      .map(({ c }) => c)
      .join();
  const alike = params.sameScale === false ? lowest(main) === lowest(other) : gapOf(main, other) <= SAME;
  return {
    verdict: alike ? "reproduced" : verdictOnHalf(main) === verdictOnHalf(other) ? "partly" : "not-reproduced",
    ...describeReadings(params, needs),
  };
}

/** Equation 24, as printed and as corrected, against the draws that the text below it describes. */
export function equationMatchesDraws({ needs }: Context<unknown, Curves>): Finding {
  const [asPrinted, corrected] = ["bayes-relative-risk-lowered", "figure-6"].map((name) =>
    gapOf(needs["simulated-6"], needs[name]),
  );
  return {
    ...verdictWithCorrection("Drop the −1 from both shapes: it belongs to the exponents of the density.", {
      asPrinted: [asPrinted <= NOISE],
      corrected: [corrected <= NOISE],
    }),
    found:
      `As printed, its curves differ from those of the draws by up to ${percent(asPrinted)}, and exist only for c > 1. ` +
      `Without the −1 they differ by at most ${percent(corrected)}.`,
  };
}

export function drawsSuffice({ needs }: Context<unknown, Curves>): Finding {
  const pairs = [5, 6, 7, 8].map((figure) => [needs[`figure-${figure}`], needs[`simulated-${figure}`]]);
  const same = pairs.map(([exact, simulated]) => verdictOnHalf(exact) === verdictOnHalf(simulated));
  const gaps = pairs.map(([exact, simulated]) => largestGap(exact, simulated));
  const [bias, rmse] = [gaps.map((gap) => gap.bias), gaps.map((gap) => gap.rmse)].map((all) =>
    percent(Math.max(...all)),
  );
  return {
    verdict: verdictOf(same),
    found:
      `The verdict on 0.5 is the same in ${passed(same)} figures. ` +
      `The simulated curves stray by up to ${bias} in bias and ${rmse} in RMSE.`,
  };
}
