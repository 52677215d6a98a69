import type { Context } from "recount";
import type { Fit } from "./fit.ts";
import type { Method } from "./likelihood.ts";

/** The power of the authors' Box–Cox transformation. */
export const LAMBDA = -0.18;

export function printedFits(inputs: Context["inputs"]): Fit[] {
  return inputs["table-1.csv"]
    .rows<Omit<Fit, "isotropic"> & { model: string }>()
    .map(({ model, ...fit }) => ({ ...fit, isotropic: model === "Isotropic" }));
}

export function fitBy<T extends Fit>(fits: T[], method: Method, isotropic: boolean): T {
  const found = fits.find((fit) => fit.method === method && fit.isotropic === isotropic);
  if (!found) throw new RangeError(`There is no ${isotropic ? "" : "an"}isotropic ${method} fit.`);
  return found;
}

/** The fit that the authors map. */
export function chosenOf<T extends Fit>(fits: T[]): T {
  return fitBy(fits, "REML", false);
}

/** By how much anisotropy lowers the AIC. */
export function anisotropyGain(fits: Fit[], method: Method): number {
  return fitBy(fits, method, true).aic - fitBy(fits, method, false).aic;
}

/** By how much the anisotropic model's AIC is lower under REML than under ML. */
export function remlLead(fits: Fit[]): number {
  return fitBy(fits, "ML", false).aic - fitBy(fits, "REML", false).aic;
}
