import type { Figure, PlotLibrary } from "recount";
import { LEVEL } from "./rates.ts";

type Panel = Exclude<Figure["plot"], unknown[]>;

/** Rejection rates against the field `x`, one line for each `test`, with the level dashed. */
export function ratePanel(Plot: PlotLibrary, rows: { test: string; rate: number }[], x: string, options: Panel): Panel {
  return {
    ...options,
    y: { label: "Rejection rate", grid: true, domain: [0, 1], ...options.y },
    marks: [
      options.marks,
      Plot.ruleY([LEVEL], { strokeDasharray: "4 3" }),
      Plot.line(rows, { x, y: "rate", stroke: "test" }),
      Plot.dot(rows, { x, y: "rate", fill: "test", symbol: "test", r: 3.5 }),
    ],
  };
}
