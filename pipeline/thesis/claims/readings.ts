// Whether two readings of one experiment come to the same thing.

import type { Context, Finding, Verdict } from "recount";
import { passed, verdictOf } from "../../common/findings.ts";
import { type Curve, type Curves, largestGap, lowestRows, plottedExcess } from "../curves.ts";
import type { AveragesRow } from "../experiments/averages.ts";
import type { OctaveRow } from "../experiments/octave.ts";
import { combined, judgeExcess } from "../rule.ts";
import { inWords, percent } from "../wording.ts";

type Worded = Record<string, AveragesRow[]>;

/** Curves this close are the same to the eye. */
const SAME = 0.01;

function verdictOnHalf(curve: Curve): Verdict | undefined {
  return curve.some(({ c }) => c === 0.5) ? judgeExcess(plottedExcess(curve)) : undefined;
}

function describeHalf(curve: Curve): string {
  const verdict = verdictOnHalf(curve);
  return verdict ? inWords(verdict) : "not testable";
}

function agreement(main: Curve, other: Curve): Verdict {
  const { bias, rmse } = largestGap(main, other);
  if (Math.max(bias, rmse) <= SAME) return "reproduced";
  return verdictOnHalf(main) === verdictOnHalf(other) ? "partly" : "not-reproduced";
}

/** `curves` holds a label and an experiment for the main reading, then for the other. */
export function readingsAgree({ params, needs }: Context<{ curves: [string, string][] }, Curves>): Finding {
  const [main, other] = params.curves.map(([, name]) => needs[name]);
  const gap = largestGap(main, other);
  const rows = params.curves.map(([reading, name]) => {
    const { bias, rmse } = lowestRows(needs[name]);
    return { reading, bias: bias.c, rmse: rmse.c, half: describeHalf(needs[name]) };
  });
  const digits = Math.max(gap.bias, gap.rmse) < 0.1 ? 1 : 0;
  return {
    verdict: agreement(main, other),
    found:
      `The curves differ by up to ${percent(gap.bias, digits)} in bias and ${percent(gap.rmse, digits)} in RMSE. ` +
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

function figureName(experiment: string): string {
  return `Figure ${experiment.split("-")[1]}`;
}

export function signedBiasDecides({ needs }: Context<unknown, Worded>): Finding {
  const largest = Object.entries(needs).map(([name, rows]) => ({
    name,
    size: Math.max(...rows.map(({ meanBias }) => Math.abs(meanBias))),
  }));
  return {
    verdict: verdictOf(largest.map(({ size }) => size > 1e-9)),
    found: `To nine decimal places, the largest mean signed bias at the constants tried is ${largest.map(({ name, size }) => `${Number(size.toFixed(9))} in ${figureName(name)}`).join(", ")}.`,
  };
}

export function mseAgrees({ needs }: Context<unknown, Worded>): Finding {
  const pairs = Object.entries(needs).map(([name, rows]) => ({
    name,
    listed: rows,
    worded: rows.map((row) => ({ ...row, meanRmse: row.meanMse })),
  }));
  const costs = pairs.map(({ name, listed, worded }) => {
    const [rmse, mse] = [listed, worded].map((curve) => percent(plottedExcess(curve).rmse));
    return `${mse} against ${rmse} in ${figureName(name)}`;
  });
  return {
    verdict: combined(pairs.map(({ listed, worded }) => agreement(listed, worded))),
    found: `At 0.5 the excess of MSE, against that of RMSE, is ${costs.join(", ")}.`,
  };
}

export function rangeIsWide({ params, needs }: Context<{ band: [number, number] }, Curves>): Finding {
  const [from, to] = params.band;
  const { c } = lowestRows(Object.values(needs)[0]).bias;
  const holds = [0.5, c].map((constant) => from <= constant && constant <= to);
  const [half, least] = holds.map((held) => (held ? "holds" : "misses"));
  return {
    verdict: verdictOf(holds),
    found: `The range from ${from} to ${to} ${half} 0.5, and ${least} the constant of lowest bias, ${c}.`,
  };
}

export function loopsCoverGrid({ needs }: Context<unknown, { octave: OctaveRow[] }>): Finding {
  const gap = Math.max(...needs.octave.map((row) => row.gap));
  const dropped = Math.max(...needs.octave.map((row) => row.pointsDropped));
  return {
    verdict: verdictOf([dropped === 0, gap <= SAME]),
    found: `In GNU Octave the loops skip up to ${dropped} points, and the means differ from ours by up to ${percent(gap, 1)}.`,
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
