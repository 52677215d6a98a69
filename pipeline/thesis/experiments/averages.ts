// Other ways to average over the grid than the listings' mean |bias| and mean RMSE.
import type { Context } from "recount";
import { pointRisk, type RiskRow } from "recount/stats";
import { mean } from "../../common/lists.ts";
import { type SettingParams, settingOf } from "./risk.ts";

type Params = SettingParams & { constants: number[] };

export interface AveragesRow extends RiskRow {
  meanBias: number;
  meanMse: number;
}

/** The signed bias and the MSE, as the text words them, beside the listings' averages. */
export function asWorded({ params }: Context<Params>): AveragesRow[] {
  return params.constants.map((c) => {
    const { bias, rmse } = pointRisk(settingOf(params), c);
    let [absolute, squared] = [0, 0];
    for (let i = 0; i < bias.length; i++) {
      absolute += Math.abs(bias[i]);
      squared += rmse[i] ** 2;
    }
    return {
      c,
      meanAbsBias: absolute / bias.length,
      meanRmse: mean(rmse),
      // Where the biases cancel, only rounding noise would be left. Adding 0 turns −0 into 0.
      meanBias: Number(mean(bias).toFixed(10)) + 0,
      meanMse: squared / bias.length,
    };
  });
}
