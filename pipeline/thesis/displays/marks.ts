import type { Figure, PlotLibrary } from "recount";
import { RISK_COLOURS } from "recount/stats";

export type Panel = Exclude<Figure["plot"], unknown[]>;
export type Marks = NonNullable<Panel["marks"]>;

/** Keeps a label readable where it crosses a line. */
export const HALO = { fill: "currentColor", stroke: "var(--paper, #fff)", strokeWidth: 4 };
export const DASHED = { strokeDasharray: "4 3", strokeOpacity: 0.55 };
export const SYMBOLS = { range: ["circle", "square", "triangle", "diamond"] };

export const LEAST = { bias: "least mean |bias|", rmse: "least mean RMSE" };
/** For series that are the two criteria. */
export const BY_CRITERION = { domain: Object.values(LEAST), range: [RISK_COLOURS.bias, RISK_COLOURS.rmse] };
/** For any other series, so that those two colours always mean bias and RMSE. */
export const BY_READING = { range: ["#009e73", "#9467bd", "#8a8a8a", "#b8860b"] };

export function halfRule(Plot: PlotLibrary): Marks {
  return [
    Plot.ruleX([0.5], { ...DASHED, insetTop: 14 }),
    Plot.text([0.5], { x: (c) => c, text: () => "c = 0.5", frameAnchor: "top" }),
  ];
}

/** A line for each `series`, told apart by its symbol as well as its colour. */
export function seriesLines(Plot: PlotLibrary, rows: object[], x: string, y: string, ofDots: object = {}): Marks {
  return [
    Plot.line(rows, { x, y, stroke: "series", strokeWidth: 1.6 }),
    Plot.dot(rows, { x, y, fill: "series", symbol: "series", r: 2.5, ...ofDots }),
  ];
}
