import type { Context, Figure, FigureContext, Table } from "recount";
import type { Bootstrap, Gains } from "./experiments.ts";

export function histogram({ needs, Plot }: FigureContext<unknown, { bootstrap: Bootstrap }>): Figure {
  const { bins, lower, upper } = needs.bootstrap;
  return {
    rows: bins,
    alt: `A histogram of resampled mean gains, with 95% of them from ${lower.toFixed(2)} to ${upper.toFixed(2)} hours.`,
    plot: {
      x: { label: "Mean gain (hours)" },
      y: { label: "Share of resamples", grid: true },
      marks: [
        Plot.rectY(bins, { x1: "from", x2: "to", y: "share", fill: "#1f7fc0", insetLeft: 1 }),
        Plot.ruleX([0]),
        Plot.ruleX([lower, upper], { strokeDasharray: "4 3" }),
      ],
    },
  };
}

export function patients({ needs }: Context<unknown, { gains: Gains }>): Table {
  return {
    rows: needs.gains.patients,
    columns: [
      { key: "patient", label: "Patient $i$" },
      { key: "first", label: "First drug, $x_i$", format: "fixed(1)" },
      { key: "second", label: "Second drug, $y_i$", format: "fixed(1)" },
      { key: "gain", label: "Gain", format: "fixed(1)" },
    ],
  };
}
