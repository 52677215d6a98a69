import type { Context, Table } from "recount";
import type { OctaveRow } from "../experiments/octave.ts";
import type { Gaps } from "../experiments/summaries.ts";
import type { TotalsBySize } from "../experiments/variants.ts";
import { MEASURE_NAMES } from "../wording.ts";

export function totalsTable({ needs }: Context<unknown, { totals: TotalsBySize }>): Table {
  return {
    rows: needs.totals.map(({ params, result: { once, twice } }) => ({
      sizes: params.sizes.join(" and "),
      biasOnce: once.meanAbsBias,
      biasTwice: twice.meanAbsBias,
      rmseOnce: once.meanRmse,
      rmseTwice: twice.meanRmse,
    })),
    columns: [
      { key: "sizes", label: "Arms" },
      { key: "biasOnce", label: "Bias, $n+c$", format: "fixed(4)" },
      { key: "biasTwice", label: "Bias, $n+2c$", format: "fixed(4)" },
      { key: "rmseOnce", label: "RMSE, $n+c$", format: "fixed(5)" },
      { key: "rmseTwice", label: "RMSE, $n+2c$", format: "fixed(5)" },
    ],
  };
}

export function simulationTable({ needs }: Context<unknown, { gaps: Gaps }>): Table {
  return {
    rows: Object.values(MEASURE_NAMES).map((measure, i) => {
      const { atHalf, largest } = needs.gaps[`simulated-${i + 5}`];
      return {
        measure,
        biasAtHalf: atHalf.bias,
        rmseAtHalf: atHalf.rmse,
        largestBias: largest.bias,
        largestRmse: largest.rmse,
      };
    }),
    columns: [
      { key: "measure", label: "Measure" },
      { key: "biasAtHalf", label: "Bias at 0.5", format: "percent(1)" },
      { key: "rmseAtHalf", label: "RMSE at 0.5", format: "percent(1)" },
      { key: "largestBias", label: "Bias, largest gap", format: "percent(1)" },
      { key: "largestRmse", label: "RMSE, largest gap", format: "percent(1)" },
    ],
  };
}

export function octaveTable({ needs }: Context<unknown, { octave: OctaveRow[] }>): Table {
  return {
    rows: needs.octave.map((row) => ({ ...row, listing: `.${row.listing}` })),
    columns: [
      { key: "listing", label: "Listing" },
      { key: "pointsDropped", label: "Points dropped" },
      { key: "meanAbsBias", label: "Bias, Octave", format: "fixed(5)" },
      { key: "ourBias", label: "Bias, ours", format: "fixed(5)" },
      { key: "meanRmse", label: "RMSE, Octave", format: "fixed(5)" },
      { key: "ourRmse", label: "RMSE, ours", format: "fixed(5)" },
    ],
  };
}
