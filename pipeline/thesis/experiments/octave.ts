import type { Context } from "recount";
import type { RiskRow } from "recount/stats";
import { type Curves, largestGap, rowAt } from "../curves.ts";

/** A row of octave.csv: what one of the thesis's listings printed in GNU Octave 7.3, and our experiment to match. */
interface Run extends RiskRow {
  listing: number;
  experiment: string;
  pointsDropped: number;
}

export interface OctaveRow extends Run {
  ourBias: number;
  ourRmse: number;
  /** The larger of the two relative differences, to 8 decimal places. */
  gap: number;
}

export function againstOctave({ inputs, needs }: Context<unknown, Curves>): OctaveRow[] {
  return inputs["./octave.csv"].rows<Run>().map((run) => {
    const ours = rowAt(needs[run.experiment], run.c);
    const { bias, rmse } = largestGap([ours], [run]);
    return { ...run, ourBias: ours.meanAbsBias, ourRmse: ours.meanRmse, gap: Number(Math.max(bias, rmse).toFixed(8)) };
  });
}
