import type { Figure, FigureContext } from "recount";
import { distinct } from "../../common/lists.ts";
import type { Needs } from "./experiments.ts";
import { DISTANCE, pairs } from "./printed.ts";

export function residuals(context: FigureContext<unknown, Needs>): Figure {
  const { Plot } = context;
  const disputed = pairs(context, DISTANCE.table).filter(({ row }) => row.delta === DISTANCE.table);
  const rows = [
    ...pairs(context, DISTANCE.text).map((pair) => ({
      ...pair,
      distance: pair.row.delta === DISTANCE.table ? DISTANCE.text : pair.row.delta,
    })),
    ...disputed.map((pair) => ({ ...pair, distance: DISTANCE.table })),
  ].map(({ row: { N1, N2, p }, distance, column, printed, value }) => ({
    N1,
    N2,
    p,
    distance,
    column,
    printed,
    exact: value,
    gap: printed - value,
  }));
  const reading = ({ distance }: { distance: number }): string =>
    distance === DISTANCE.table ? "In the table's label" : "In the text";
  return {
    rows,
    columns: [
      { key: "N1", label: "$N_1$" },
      { key: "N2", label: "$N_2$" },
      { key: "p", label: "$p$" },
      { key: "distance", label: "Distance" },
      { key: "column", label: "Column" },
      { key: "printed", label: "Printed", format: "fixed(3)" },
      { key: "exact", label: "Exact", format: "fixed(5)" },
    ],
    alt: "Printed less exact error rates, by distance. They scatter around zero at the four distances of the text, and all lie above zero at 1.69.",
    plot: {
      marginLeft: 60,
      x: { type: "point", label: "Distance at which the rate is recomputed", tickFormat: ".2f" },
      y: { label: "Printed less exact error rate", grid: true, nice: true },
      color: { label: "Distance", domain: ["In the text", "In the table's label"] },
      marks: [
        Plot.rect([0], { y1: -0.0005, y2: 0.0005, fill: "currentColor", fillOpacity: 0.1, tip: false }),
        Plot.ruleY([0]),
        Plot.dot(rows, { x: "distance", y: "gap", stroke: reading, symbol: reading, r: 4 }),
      ],
    },
  };
}

export function theorems({ needs, Plot }: FigureContext<unknown, Needs>): Figure {
  const rows = needs["discriminant-growth"].flatMap(({ params, result: { n, errors, advantage } }) =>
    [errors.W, errors.Z, Math.abs(advantage.theorem - advantage.exact)].map((error, index) => ({
      dimensionShare: (params.p * params.scale) / (n + 2),
      n,
      theorem: `Theorem ${index + 1}`,
      error,
    })),
  );
  const sizes = distinct(rows.map(({ n }) => n));
  return {
    rows,
    columns: [
      { key: "dimensionShare", label: "$p/N$" },
      { key: "n", label: "$n$" },
      { key: "theorem", label: "Formula" },
      { key: "error", label: "Error", format: "sig(2)" },
    ],
    alt: "On logarithmic axes, the errors of all three theorems fall parallel to a line of slope minus two.",
    plot: distinct(rows.map(({ dimensionShare }) => dimensionShare)).map((share) => {
      const shown = rows.filter(({ dimensionShare }) => dimensionShare === share);
      return {
        title: `p / N = ${share}`,
        x: { type: "log", label: "Degrees of freedom, n", ticks: sizes, tickFormat: "d", inset: 10 },
        y: {
          type: "log",
          label: "Error of the formula",
          domain: [1e-9, 1e-2],
          ticks: [1e-8, 1e-6, 1e-4, 1e-2],
          tickFormat: ".0e",
          grid: true,
        },
        marks: [
          Plot.line(sizes, { x: (n) => n, y: (n) => 5 / n ** 2, strokeDasharray: "4 3", tip: false }),
          Plot.line(shown, { x: "n", y: "error", stroke: "theorem" }),
          Plot.dot(shown, { x: "n", y: "error", fill: "theorem", symbol: "theorem", r: 3.5 }),
        ],
      };
    }),
  };
}
