import type { Figure, FigureContext } from "recount";
import { distinct } from "../../common/lists.ts";
import { sourced } from "../common/tips.ts";
import { type Needs, rowOf } from "./experiments.ts";
import { MISLABELLED, printedRows } from "./printed.ts";

const NAMES = { ML: "Likelihood", Y_dagger: "Ye–Chen, corrected", Y_star: "Proposed", MM: "Moments" };
// Smaller samples give means with no standard error.
const LEAST_N = 7;

export function means({ needs, inputs, Plot }: FigureContext<unknown, Needs>): Figure {
  const block = printedRows(inputs, "mean").filter(({ alpha, n }) => alpha === MISLABELLED.label && n >= LEAST_N);
  const shapes = [MISLABELLED.label, MISLABELLED.shape];
  const rows = shapes.flatMap((shape) =>
    block.flatMap(({ n, ...printed }) =>
      Object.entries(NAMES).map(([key, estimator]) => ({
        shape,
        n,
        estimator,
        printed: printed[`alpha_${key}`],
        recomputed: rowOf(needs, shape, n)[`alpha_${key}`].mean.value,
      })),
    ),
  );
  return {
    rows,
    columns: [
      { key: "shape", label: "Shape" },
      { key: "n", label: "$n$" },
      { key: "estimator", label: "Estimator" },
      { key: "printed", label: "Printed", format: "fixed(2)" },
      { key: "recomputed", label: "Ours", format: "fixed(2)" },
    ],
    alt: "Mean shape estimates against sample size. The printed means lie far below the curves for a shape of 5, and on the curves for a shape of 3.",
    plot: shapes.map((shape) => {
      const shown = rows.filter((row) => row.shape === shape);
      return {
        title: `Recomputed at shape ${shape}`,
        x: {
          type: "log",
          label: "Sample size",
          ticks: distinct(rows.map(({ n }) => n)).filter((n) => n !== 9),
          tickFormat: "d",
          inset: 8,
        },
        y: { label: "Mean estimate of the shape", grid: true, domain: [2.5, 9] },
        color: { domain: Object.values(NAMES) },
        marks: [
          Plot.line(shown, { x: "n", y: "recomputed", stroke: "estimator", ...sourced("Ours") }),
          Plot.dot(shown, {
            x: "n",
            y: "printed",
            fill: "estimator",
            symbol: "estimator",
            r: 3.5,
            ...sourced("Printed"),
          }),
        ],
      };
    }),
  };
}
