import type { Context } from "recount";
import { drawNormal, normalQuantile, type Random } from "recount/numeric";
import { mean, quantile, summarise } from "../../common/lists.ts";
import { toDecimals } from "../common/digits.ts";
import { dot, factorise } from "../common/linear.ts";
import { drawSample } from "../common/shuffle.ts";
import { boxCox, inverseBoxCox, likeliestPower } from "./box-cox.ts";
import { type Fit, fitAll, fitFrom } from "./fit.ts";
import { krige } from "./krige.ts";
import { likelihood, pointOf } from "./likelihood.ts";
import { meshCentres } from "./meshes.ts";
import { anisotropyGain, chosenOf, fitBy, printedFits } from "./printed.ts";
import { covarianceMatrix, experimentalVariogram, type Lag, type Reading, type Variogram } from "./variogram.ts";

export interface Fields {
  sites: number;
  /** The field whose transformed readings have the mean that is nearest to zero. */
  typical: { readings: Reading[]; fit: Fit };
  /** Each field's isotropic and anisotropic fits, by REML. */
  fits: Fit[][];
}

export interface Germany {
  stations: { fitted: number; tested: number };
  lambda: number;
  /** Each with its root mean square error at the tested stations, in nSv/h. */
  fits: (Fit & { error: number })[];
  /** Of the anisotropic REML fit: along its long axis and across it. */
  variograms: Record<"along" | "across", Lag[]>;
  /** Its 95% prediction intervals' coverage, and the error of predicting the mean dose rate everywhere. */
  coverage: number;
  errorOfMean: number;
  /** The highest 5% of the tested stations, and how many of them it predicts too low. */
  peaks: { stations: number; tooLow: number; observed: number; predicted: number };
  /** The anisotropic ML fit's AIC less the REML fit's, when the transformed values are multiplied by each scale. */
  leads: { scale: number; lead: number }[];
}

/** How far anisotropy lowers REML's AIC in the made fields, and in the printed table. */
export interface Gain extends Record<"fields" | "mean" | "se" | "sd" | "printed", number> {
  /** The fields in which it is above zero, and those in which it is at least the printed one. */
  positive: number;
  asLarge: number;
}

export interface Needs {
  "kriging-fields": Fields;
  "kriging-gain": Gain;
  "kriging-germany": Germany;
}

/** Fields that are made from the model that the authors chose. */
export function fields({ params, inputs, random }: Context<{ sites: number; fields: number }>): Fields {
  const truth = chosenOf(printedFits(inputs));
  const made = Array.from({ length: params.fields }, () => toDecimals(drawField(random, params.sites, truth), 4));
  const fits = made.map((readings) => toDecimals(fitFrom(truth, readings), 3));
  const offsets = made.map((readings) => Math.abs(mean(readings.map(({ value }) => value))));
  const typical = offsets.indexOf(Math.min(...offsets));
  return { sites: params.sites, typical: { readings: made[typical], fit: chosenOf(fits[typical]) }, fits };
}

export function gain({ needs, inputs }: Context<unknown, Needs>): Gain {
  const gains = needs["kriging-fields"].fits.map((fits) => anisotropyGain(fits, "REML"));
  const printed = toDecimals(anisotropyGain(printedFits(inputs), "REML"), 1);
  return {
    fields: gains.length,
    ...toDecimals(summarise(gains), 1),
    printed,
    positive: gains.filter((each) => each > 0).length,
    asLarge: gains.filter((each) => each >= printed).length,
  };
}

/** A normal field of mean zero, read at the centres of some random meshes. */
function drawField(random: Random, size: number, model: Variogram): Reading[] {
  const sites = drawSample(random, meshCentres(), size);
  const lower = factorise(covarianceMatrix(sites, model));
  const noise = Float64Array.from(sites, () => drawNormal(random));
  return sites.map((site, i) => ({ ...site, value: dot(lower[i], noise, 0, i + 1) }));
}

/** The whole method on public dose rates, judged at stations that it did not see. */
export function germany({ params, inputs }: Context<{ lag: number; lags: number; scales: number[] }>): Germany {
  const stations = inputs["germany.csv"].rows<{ use: string; x: number; y: number; dose: number }>();
  const [fitted, tested] = ["fit", "test"].map((wanted) => stations.filter(({ use }) => use === wanted));
  const lambda = toDecimals(likeliestPower(fitted.map(({ dose }) => dose)), 2);
  const readings = fitted.map(({ x, y, dose }) => ({ x, y, value: boxCox(dose, lambda) }));
  const errorOf = (predict: (station: (typeof tested)[number]) => number): number =>
    Math.sqrt(mean(tested.map((station) => (predict(station) - station.dose) ** 2)));

  const fits = fitAll(readings).map((fit) => {
    const { value } = krige(readings, fit);
    return { ...fit, error: errorOf((station) => inverseBoxCox(value(station), lambda)) };
  });
  const chosen = chosenOf(fits);
  const { value, variance } = krige(readings, chosen);
  const reach = normalQuantile(0.975);
  const covered = tested.filter(
    (station) => Math.abs(boxCox(station.dose, lambda) - value(station)) <= reach * Math.sqrt(variance(station)),
  );
  const high = quantile(
    tested.map(({ dose }) => dose),
    0.95,
  );
  const peaks = tested
    .filter(({ dose }) => dose > high)
    .map((station) => ({ observed: station.dose, predicted: inverseBoxCox(value(station), lambda) }));
  const variogramAt = (turn: number): Lag[] =>
    experimentalVariogram(readings, chosen.angle + turn, params.lag, params.lags);
  const meanDose = mean(fitted.map(({ dose }) => dose));
  const result: Germany = {
    stations: { fitted: fitted.length, tested: tested.length },
    lambda,
    fits,
    variograms: { along: variogramAt(0), across: variogramAt(90) },
    coverage: covered.length / tested.length,
    errorOfMean: errorOf(() => meanDose),
    peaks: {
      stations: peaks.length,
      tooLow: peaks.filter(({ observed, predicted }) => predicted < observed).length,
      observed: mean(peaks.map(({ observed }) => observed)),
      predicted: mean(peaks.map(({ predicted }) => predicted)),
    },
    leads: params.scales.map((scale) => ({ scale, lead: leadAtScale(readings, fits, scale) })),
  };
  return toDecimals(result, 3);
}

/** A change of scale moves only the nugget and the sill, in proportion, so each fit stays at its maximum. */
function leadAtScale(readings: Reading[], fits: Fit[], scale: number): number {
  const scaled = readings.map((reading) => ({ ...reading, value: scale * reading.value }));
  const [ml, reml] = (["ML", "REML"] as const).map(
    (method) => likelihood(scaled, pointOf(fitBy(fits, method, false), scaled), method).deviance,
  );
  return ml - reml;
}
