import type { Figure, FigureContext } from "recount";
import { resultAt } from "../../common/lists.ts";
import { sourced } from "../common/tips.ts";
import type { Needs } from "./experiments.ts";

const METHODS = { em: "EM", unit: "Scoring, unit step", best: "Scoring, best step" };

export function traces({ params, needs, Plot }: FigureContext<{ incomplete: number }, Needs>): Figure {
  const { traces } = resultAt(needs.scoring, params);
  const rows = Object.entries(traces).flatMap(([key, changes]) =>
    changes.map((change, index) => ({ method: METHODS[key as keyof typeof METHODS], iteration: index + 1, change })),
  );
  const channels = { x: "iteration", y: "change", stroke: "method" };
  return {
    rows,
    columns: [
      { key: "method", label: "Method" },
      { key: "iteration", label: "Iteration" },
      { key: "change", label: "Largest change", format: "sig(2)" },
    ],
    alt: "The change at each iteration on a logarithmic scale. Scoring with a unit step follows EM, and the best step converges in far fewer iterations.",
    plot: {
      x: { label: "Iteration", inset: 6 },
      y: {
        type: "log",
        label: "Largest change in a parameter",
        ticks: [1e-8, 1e-6, 1e-4, 1e-2, 1],
        tickFormat: ".0e",
        domain: [1e-9, 1],
        grid: true,
      },
      color: { domain: Object.values(METHODS) },
      marks: [
        Plot.line(
          rows.filter(({ method }) => method !== METHODS.unit),
          channels,
        ),
        Plot.dot(
          rows.filter(({ method }) => method === METHODS.unit),
          { ...channels, r: 2.5, strokeWidth: 1 },
        ),
      ],
    },
  };
}

export function steps({ needs, Plot }: FigureContext<unknown, Needs>): Figure {
  const share = (incomplete: number): string => `${Math.round(100 * incomplete)}%`;
  const rows = needs.scoring.flatMap(({ params, result }) =>
    result.scoring.map((row) => ({ incomplete: share(params.incomplete), ...row, em: result.em })),
  );
  const converged = rows.filter(({ iterations }) => iterations < Infinity);
  return {
    rows,
    columns: [
      { key: "incomplete", label: "Incomplete" },
      { key: "step", label: "Step" },
      { key: "iterations", label: "Iterations" },
      { key: "failures", label: "Failures" },
      { key: "em", label: "EM" },
    ],
    alt: "Median iterations against the step length. Each curve first falls below EM's count and then turns upward. The turn comes later when more cases are incomplete.",
    plot: {
      x: { label: "Step length", inset: 8, ticks: 6 },
      y: {
        type: "log",
        label: "Median iterations",
        ticks: [10, 20, 50, 100, 200],
        tickFormat: "d",
        grid: true,
        inset: 8,
      },
      color: { label: "Incomplete cases" },
      marks: [
        Plot.ruleY(
          rows.filter(({ step }) => step === 1),
          { y: "em", stroke: "incomplete", strokeDasharray: "4 3", ...sourced("EM") },
        ),
        Plot.line(converged, { x: "step", y: "iterations", stroke: "incomplete" }),
        Plot.dot(converged, {
          x: "step",
          y: "iterations",
          fill: "incomplete",
          symbol: "incomplete",
          r: 3.5,
          ...sourced("Scoring"),
        }),
      ],
    },
  };
}
