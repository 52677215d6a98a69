import type { Column, Figure, FigureContext, PlotLibrary } from "recount";
import { riskAlt, riskPlot } from "recount/stats";
import { distinct } from "../../common/lists.ts";
import { CRITERIA, CRITERION_NAMES, type Curve, type Curves, FIELDS, lowestRows } from "../curves.ts";
import type { Best } from "../experiments/risk.ts";
import { curveAndOptima } from "../optima.ts";
import { BY_READING, halfRule, type Panel, SYMBOLS, seriesLines } from "./marks.ts";

/** Curves drawn in one pair of panels: each a label and an experiment. A band shades a range of c. */
interface Group {
  title?: string;
  curves: [string, string][];
  band?: [number, number];
  log?: boolean;
}

export const C_COLUMN: Column = { key: "c", label: "$c$", format: "fixed(1)" };
export const CURVE_COLUMNS: Column[] = [
  C_COLUMN,
  { key: "meanAbsBias", label: "Mean |bias|", format: "fixed(4)" },
  { key: "meanRmse", label: "Mean RMSE", format: "fixed(4)" },
];

/** One of the thesis's eight figures, from its curve and its optima. */
export function thesisFigure({ needs, Plot }: FigureContext<unknown, Record<string, Curve | Best>>): Figure {
  const [curve, best] = curveAndOptima(needs);
  return {
    rows: [...curve, best.bias, best.rmse].sort((one, two) => one.c - two.c),
    columns: CURVE_COLUMNS.with(0, { ...C_COLUMN, format: "fixed(2)" }),
    plot: riskPlot(Plot, curve, best),
    alt: riskAlt(curve, best),
  };
}

/** Several readings of one experiment on the same axes. */
export function comparison({ params, needs, Plot }: FigureContext<{ groups: Group[] }, Curves>): Figure {
  const named = params.groups.flatMap(({ title, curves }) =>
    curves.map(([label, name]): [string, Curve] => [title ? `${title}, ${label}` : label, needs[name]]),
  );
  const constants = distinct(named.flatMap(([, curve]) => curve.map(({ c }) => c))).sort((x, y) => x - y);
  const series = CRITERIA.flatMap((criterion) =>
    named.map(([name, curve]) => ({ key: `${name}: ${CRITERION_NAMES[criterion]}`, curve, field: FIELDS[criterion] })),
  );
  const valuesAt = (c: number) =>
    series.map(({ key, curve, field }) => [key, curve.find((row) => row.c === c)?.[field] ?? null]);
  const findings = named.map(([name, curve]) => {
    const { bias, rmse } = lowestRows(curve);
    return `${name}: bias is lowest at c = ${bias.c} and RMSE at ${rmse.c}.`;
  });
  return {
    rows: constants.map((c) => ({ c, ...Object.fromEntries(valuesAt(c)) })),
    columns: [C_COLUMN, ...series.map(({ key }) => ({ key, format: "fixed(4)" }))],
    plot: params.groups.flatMap((group) => panels(Plot, group, needs)),
    alt: `Mean absolute bias and mean RMSE against c. ${findings.join(" ")}`,
  };
}

function panels(Plot: PlotLibrary, { title, curves, band, log }: Group, needs: Curves): Panel[] {
  const rows = curves.flatMap(([series, name]) => needs[name].map((row) => ({ ...row, series })));
  return CRITERIA.map((criterion) => {
    const y = FIELDS[criterion];
    const lowest = curves.map(([, name]) => lowestRows(needs[name])[criterion]);
    return {
      title,
      height: 250,
      x: { label: "constant c", labelArrow: "none", inset: 8, ticks: 5 },
      y: {
        label: CRITERION_NAMES[criterion],
        labelArrow: "none",
        grid: true,
        ticks: log ? undefined : 5,
        insetTop: 18,
        insetBottom: 12,
        type: log ? "log" : "linear",
      },
      color: BY_READING,
      symbol: SYMBOLS,
      marks: [
        Plot.rect(band ? [band] : [], {
          x1: ([from]) => from,
          x2: ([, to]) => to,
          fill: "currentColor",
          fillOpacity: 0.1,
          tip: false,
        }),
        halfRule(Plot),
        seriesLines(Plot, rows, "c", y),
        Plot.dot(lowest, { x: "c", y, stroke: "currentColor", r: 6, tip: false }),
      ],
    };
  });
}
