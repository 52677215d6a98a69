import type { Context } from "recount";
import { type Advice, advise, type RiskRow, riskCurve, type Setting } from "recount/stats";

/** A setting as YAML can state it. `cutAt` ends each Poisson sum at that multiple of its rate, as the thesis does. */
export interface SettingParams extends Pick<Setting, "measure" | "design" | "method" | "to"> {
  cutAt?: number;
}

export type Best = Advice["best"];

export function settingOf({ measure, design, method, to, cutAt }: SettingParams): Setting {
  return { measure, method, to, design: cutAt ? { ...design, maxCount: (rate) => cutAt * rate } : design };
}

export function curve({ params }: Context<SettingParams>): RiskRow[] {
  return riskCurve(settingOf(params));
}

export function best({ params }: Context<SettingParams>): Best {
  return advise(settingOf(params), []).best;
}
