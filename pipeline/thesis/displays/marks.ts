import type { Figure, PlotLibrary } from "recount";

export type Panel = Exclude<Figure["plot"], unknown[]>;
export type Marks = NonNullable<Panel["marks"]>;

/** Keeps a label readable where it crosses a line. */
export const HALO = { fill: "currentColor", stroke: "var(--paper, #fff)", strokeWidth: 4 };
export const DASHED = { strokeDasharray: "4 3", strokeOpacity: 0.55 };
export const SYMBOLS = { range: ["circle", "square", "triangle", "diamond"] };

export function halfRule(Plot: PlotLibrary): Marks {
  return [
    Plot.ruleX([0.5], { ...DASHED, insetTop: 14 }),
    Plot.text([0.5], { x: (c) => c, text: () => "c = 0.5", frameAnchor: "top" }),
  ];
}

/** A line for each `series`, told apart by its symbol as well as its colour. */
export function seriesLines(Plot: PlotLibrary, rows: object[], x: string, y: string): Marks {
  return [
    Plot.line(rows, { x, y, stroke: "series", strokeWidth: 1.6 }),
    Plot.dot(rows, { x, y, fill: "series", symbol: "series", r: 2.5 }),
  ];
}
