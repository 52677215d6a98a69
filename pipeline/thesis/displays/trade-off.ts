import type { Figure, FigureContext } from "recount";
import { type Curves, rowAt } from "../curves.ts";
import { BY_READING, HALO, SYMBOLS, seriesLines } from "./marks.ts";
import { CURVE_COLUMNS } from "./risk.ts";

interface Params {
  /** Each a title, then the amended estimator's curve and the posterior median's in the same design. */
  panels: [string, string, string][];
  /** The least constant drawn for each, since a posterior median's errors run off the scale below it. */
  from: [number, number];
}

const SERIES = ["amended estimator", "posterior median"];

export function tradeOff({ params, needs, Plot }: FigureContext<Params, Curves>): Figure {
  const panels = params.panels.map(([title, ...names]) => ({
    title,
    curves: names.map((name, i) =>
      needs[name].filter(({ c }) => c >= params.from[i]).map((row) => ({ design: title, series: SERIES[i], ...row })),
    ),
  }));
  const position = { x: "meanAbsBias", y: "meanRmse" };
  const halves = panels.map(({ title, curves }) => {
    const [amended, posterior] = curves
      .map((curve) => rowAt(curve, 0.5))
      .map((row) => `${row.meanAbsBias.toFixed(2)} and ${row.meanRmse.toFixed(2)}`);
    return `${title}: ${amended} amended, ${posterior} by the posterior median`;
  });
  return {
    rows: panels.flatMap(({ curves }) => curves.flat()),
    columns: [{ key: "design", label: "Design" }, { key: "series", label: "Estimator" }, ...CURVE_COLUMNS],
    plot: panels.map(({ title, curves }) => {
      const marked = curves.map((curve) => rowAt(curve, 0.5));
      return {
        title,
        height: 250,
        x: { label: "mean |bias|", labelArrow: "none", zero: true, ticks: 5, insetRight: 10 },
        y: { label: "mean RMSE", labelArrow: "none", grid: true, ticks: 5, inset: 12 },
        color: BY_READING,
        symbol: SYMBOLS,
        marks: [
          seriesLines(Plot, curves.flat(), position.x, position.y, { channels: { "constant c": "c" }, tip: true }),
          Plot.dot(marked, { ...position, stroke: "currentColor", r: 6 }),
          Plot.text(marked, { ...position, ...HALO, text: () => "0.5", textAnchor: "end", dx: -9, dy: 5 }),
          Plot.text([rowAt(curves[0], 2)], {
            ...position,
            ...HALO,
            text: () => "c = 2",
            textAnchor: "end",
            dx: 6,
            dy: -13,
          }),
        ],
      };
    }),
    alt: `Mean RMSE against mean absolute bias as c grows. At c = 0.5 the bias and RMSE are as follows. ${halves.join("; ")}.`,
  };
}
