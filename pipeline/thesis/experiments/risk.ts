import type { Context } from "recount";
import { type Advice, advise, type RiskRow, riskCurve, type Setting } from "recount/stats";

/** A setting as YAML can state it. */
export interface SettingParams extends Pick<Setting, "measure" | "design" | "method" | "to"> {
  /** Ends each Poisson sum at this multiple of its rate, as the thesis does. */
  cutAt?: number;
  /** With `cutAt`, ends each one at this count at the latest. */
  mostCount?: number;
}

export type Best = Advice["best"];

export function settingOf({ measure, design, method, to, cutAt, mostCount = Infinity }: SettingParams): Setting {
  if (!cutAt) return { measure, method, to, design };
  return { measure, method, to, design: { ...design, maxCount: (rate) => Math.min(cutAt * rate, mostCount) } };
}

export function curve({ params }: Context<SettingParams>): RiskRow[] {
  return riskCurve(settingOf(params));
}

export function best({ params }: Context<SettingParams>): Best {
  return advise(settingOf(params), []).best;
}
