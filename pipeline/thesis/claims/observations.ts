// What we noticed in the listings. The thesis asserts none of it, so it gets no verdict.
import type { Context, Observation } from "recount";
import { type Curves, lowestRows, plottedExcess } from "../curves.ts";
import type { AveragesRow } from "../experiments/averages.ts";
import type { OctaveRow } from "../experiments/octave.ts";
import { percent } from "../wording.ts";
import { describeReadings, type Readings } from "./readings.ts";

type Worded = Record<string, AveragesRow[]>;

function figureName(experiment: string): string {
  return `Figure ${experiment.split("-")[1]}`;
}

export function signedBias({ needs }: Context<unknown, Worded>): Observation {
  const largest = Object.entries(needs).map(([name, rows]) => {
    const size = Math.max(...rows.map(({ meanBias }) => Math.abs(meanBias)));
    return `${Number(size.toFixed(9))} in ${figureName(name)}`;
  });
  return {
    found: `To nine decimal places, the largest mean signed bias at the constants tried is ${largest.join(", ")}.`,
  };
}

export function mseAgainstRmse({ needs }: Context<unknown, Worded>): Observation {
  const costs = Object.entries(needs).map(([name, rows]) => {
    const worded = rows.map((row) => ({ ...row, meanRmse: row.meanMse }));
    const [rmse, mse] = [rows, worded].map((curve) => percent(plottedExcess(curve).rmse));
    return `${mse} against ${rmse} in ${figureName(name)}`;
  });
  return { found: `At 0.5 the excess of MSE, against that of RMSE, is ${costs.join(", ")}.` };
}

export function otherSize({ params, needs }: Context<Readings, Curves>): Observation {
  return describeReadings(params, needs);
}

export function listedRange({ params, needs }: Context<{ band: [number, number] }, Curves>): Observation {
  const [from, to] = params.band;
  const { c } = lowestRows(Object.values(needs)[0]).bias;
  const [half, least] = [0.5, c].map((constant) => (from <= constant && constant <= to ? "holds" : "misses"));
  return { found: `The range ${half} 0.5, and ${least} the plotted constant of lowest bias, ${c}.` };
}

export function octaveRun({ needs }: Context<unknown, { octave: OctaveRow[] }>): Observation {
  const gap = Math.max(...needs.octave.map((row) => row.gap));
  const dropped = Math.max(...needs.octave.map((row) => row.pointsDropped));
  return {
    found: `In GNU Octave the loops skip up to ${dropped} points, and the means differ from ours by up to ${percent(gap, 1)}.`,
  };
}
