import type { Context, Matrix } from "recount";
import { drawNormal, normalQuantile, type Random } from "recount/numeric";
import { mean, quantile } from "../../common/lists.ts";
import { toDecimals } from "../common/digits.ts";
import { dot, factorise } from "../common/linear.ts";
import { drawSample } from "../common/shuffle.ts";
import { boxCox, inverseBoxCox, likeliestPower } from "./box-cox.ts";
import { type Fit, fitAll } from "./fit.ts";
import { krige } from "./krige.ts";
import { meshCentres } from "./meshes.ts";
import { chosenOf, printedFits } from "./printed.ts";
import { covarianceMatrix, experimentalVariogram, type Lag, type Reading, type Variogram } from "./variogram.ts";

/** Transformed readings, and the four fits to them. */
export interface Field {
  readings: Reading[];
  fits: Fit[];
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
}

export interface Needs {
  "kriging-fields": Matrix<{ sites: number; fields: number }, Field[]>;
  "kriging-germany": Germany;
}

/** One chunk of fields, made from the model that the authors chose. */
export function fields({ params, inputs, random }: Context<{ sites: number; fields: number }>): Field[] {
  const truth = chosenOf(printedFits(inputs));
  return Array.from({ length: params.fields }, () => {
    const readings = toDecimals(drawField(random, params.sites, truth), 4);
    return { readings, fits: toDecimals(fitAll(readings), 3) };
  });
}

export function allFields(needs: Needs): Field[] {
  return needs["kriging-fields"].flatMap(({ result }) => result);
}

/** A normal field of mean zero, read at the centres of some random meshes. */
function drawField(random: Random, size: number, model: Variogram): Reading[] {
  const sites = drawSample(random, meshCentres(), size);
  const lower = factorise(covarianceMatrix(sites, model));
  const noise = Float64Array.from(sites, () => drawNormal(random));
  return sites.map((site, i) => ({ ...site, value: dot(lower[i], noise, 0, i + 1) }));
}

/** The whole method on public dose rates, judged at stations that it did not see. */
export function germany({ params, inputs }: Context<{ lag: number; lags: number }>): Germany {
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
  };
  return toDecimals(result, 3);
}
