import type { Context, Figure, FigureContext, Table } from "recount";
import { toDecimals } from "../common/digits.ts";
import { sourced } from "../common/tips.ts";
import { inverseBoxCox } from "./box-cox.ts";
import type { Needs } from "./experiments.ts";
import { krige } from "./krige.ts";
import { GRID, meshCentres } from "./meshes.ts";
import { chosenOf, LAMBDA, printedFits } from "./printed.ts";
import { covarianceOf, PARAMETERS, type Parameter, type Site } from "./variogram.ts";

export function map({ needs, Plot }: FigureContext<unknown, Needs>): Figure {
  const { readings, fit } = needs["kriging-fields"].typical;
  const { value } = krige(readings, fit);
  const inDoses = ({ x, y }: Site, z: number): Site & { dose: number } => ({ x, y, dose: inverseBoxCox(z, LAMBDA) });
  const posts = readings.map((reading) => ({ of: "Reading", ...inDoses(reading, reading.value) }));
  const meshes = meshCentres().map((site) => ({ of: "Kriged map", ...inDoses(site, value(site)) }));
  const rows = toDecimals([...posts, ...meshes], 3);
  const [read, kriged] = [rows.slice(0, posts.length), rows.slice(posts.length)];
  const doses = kriged.map(({ dose }) => dose);
  const thresholds = roundValuesBetween(Math.min(...doses), Math.max(...doses));
  const { columns, width, height } = GRID;
  const frame = {
    aspectRatio: 1,
    x: { domain: [0, width], label: "East (km)", ticks: 4 },
    y: { domain: [0, height], label: "North (km)", ticks: 4 },
    color: { type: "threshold", domain: thresholds, scheme: "YlOrRd", label: "Dose rate (µSv/h)" },
  } as const;
  const grid = { width: columns, height: GRID.rows, x1: 0, y1: 0, x2: width, y2: height };
  return {
    rows,
    columns: [
      { key: "of", label: "Panel" },
      { key: "x", label: "East (km)" },
      { key: "y", label: "North (km)" },
      { key: "dose", label: "Dose rate (µSv/h)" },
    ],
    alt: "Made dose rates at scattered posts, and the map that kriging gives from them. Its bands run from north-west to south-east.",
    plot: [
      {
        ...frame,
        title: "Readings",
        marks: [
          Plot.dot(read, {
            x: "x",
            y: "y",
            fill: "dose",
            r: 3.5,
            stroke: "currentColor",
            strokeWidth: 0.4,
            tip: true,
          }),
        ],
      },
      {
        ...frame,
        title: "Kriged map",
        marks: [Plot.raster(kriged, { x: "x", y: "y", fill: "dose", ...grid, imageRendering: "pixelated", tip: true })],
      },
    ],
  };
}

/** The values of the series 1, 2, 5, 10, … that lie between two numbers. */
function roundValuesBetween(low: number, high: number): number[] {
  return [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100].filter((value) => low < value && value < high);
}

export function recovery({ needs, inputs, Plot }: FigureContext<unknown, Needs>): Figure {
  const truth = chosenOf(printedFits(inputs));
  const shown: Parameter[] = ["nugget", "smoothness", "ratio", "sill", "range"];
  const rows = needs["kriging-fields"].fits.flatMap((fits, index) =>
    shown.map((key) => ({ field: index + 1, name: PARAMETERS[key], share: chosenOf(fits)[key] / truth[key] })),
  );
  return {
    rows,
    columns: [
      { key: "field", label: "Field" },
      { key: "name", label: "Parameter" },
      { key: "share", label: "Estimate over true value", format: "fixed(2)" },
    ],
    alt: "Estimates over their true values, on a logarithmic scale. Those of the nugget lie close to 1. Those of the sill and the range spread over about two powers of ten.",
    plot: {
      height: 250,
      x: { type: "log", label: "Estimate over true value", tickFormat: "~g", inset: 12 },
      y: { domain: shown.map((key) => PARAMETERS[key]), label: null, tickSize: 0 },
      marks: [
        Plot.ruleX([1]),
        Plot.dot(rows, { x: "share", y: "name", stroke: "#1f7fc0", r: 4, channels: { Field: "field" }, tip: true }),
      ],
    },
  };
}

export function variogram({ needs, Plot }: FigureContext<unknown, Needs>): Figure {
  const { variograms, fits } = needs["kriging-germany"];
  const model = chosenOf(fits);
  const covariance = covarianceOf({ ...model, angle: 0 });
  const rows = (["along", "across"] as const).flatMap((key) =>
    variograms[key].map((lag) => ({
      direction: key === "along" ? "Along the long axis" : "Across it",
      ...lag,
      fitted: model.nugget + model.sill - (key === "along" ? covariance(0, lag.distance) : covariance(lag.distance, 0)),
    })),
  );
  return {
    rows,
    columns: [
      { key: "direction", label: "Direction" },
      { key: "distance", label: "Distance (km)", format: "fixed(0)" },
      { key: "pairs", label: "Pairs" },
      { key: "semivariance", label: "Experimental", format: "sig(3)" },
      { key: "fitted", label: "Fitted", format: "sig(3)" },
    ],
    alt: "Semivariance rises with distance in both directions, and faster across the long axis than along it.",
    plot: {
      x: { label: "Distance (km)", zero: true, ticks: 6 },
      y: { label: "Semivariance", zero: true, grid: true },
      marks: [
        Plot.line(rows, { x: "distance", y: "fitted", stroke: "direction", ...sourced("Fitted") }),
        Plot.dot(rows, {
          x: "distance",
          y: "semivariance",
          fill: "direction",
          symbol: "direction",
          r: 3.5,
          ...sourced("Experimental"),
        }),
      ],
    },
  };
}

export function germany({ needs }: Context<unknown, Needs>): Table {
  return {
    rows: needs["kriging-germany"].fits.map((fit) => ({
      ...fit,
      name: `${fit.method}, ${fit.isotropic ? "isotropic" : "anisotropic"}`,
      ...(fit.isotropic && { angle: null, ratio: null }),
    })),
    columns: [
      { key: "name", label: "Fit" },
      { key: "nugget", label: "$\\theta_0$", format: "sig(2)" },
      { key: "sill", label: "$\\theta_1$", format: "sig(2)" },
      { key: "range", label: "$\\theta_2$", format: "sig(2)" },
      { key: "smoothness", label: "$k$", format: "fixed(2)" },
      { key: "angle", label: "Angle", format: "fixed(0)" },
      { key: "ratio", label: "Ratio", format: "fixed(1)" },
      { key: "aic", label: "AIC", format: "fixed(1)" },
      { key: "error", label: "Error", format: "fixed(1)" },
    ],
  };
}
