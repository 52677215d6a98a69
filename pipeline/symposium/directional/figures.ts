import type { Figure, FigureContext } from "recount";
import { distinct } from "../../common/lists.ts";
import { ratePanel } from "../common/rate-panel.ts";
import { type Needs, type Rates, sizeRows } from "./experiments.ts";
import { TESTS } from "./statistics.ts";

// The misprinted likelihood ratio would dwarf these, so the audit alone reports it.
const SHOWN = ["proposed", "score", "ratio"] as const;
const color = { domain: SHOWN.map((key) => TESTS[key]) };

export function size({ needs, Plot }: FigureContext<unknown, Needs>): Figure {
  const rows = byTest(sizeRows(needs));
  return {
    rows,
    columns: [
      { key: "kappa", label: "$\\kappa$" },
      { key: "n", label: "$n_j$" },
      { key: "test", label: "Test" },
      { key: "rate", label: "Rejection rate", format: "fixed(3)" },
    ],
    alt: "Size against sample size. The proposed test rejects too often in small samples, and the score test stays near 0.05.",
    plot: distinct(rows.map(({ kappa }) => kappa)).map((kappa) =>
      ratePanel(
        Plot,
        rows.filter((row) => row.kappa === kappa),
        "n",
        {
          title: `Concentration ${kappa}`,
          x: {
            type: "log",
            label: "Size of each sample",
            ticks: distinct(rows.map(({ n }) => n)),
            tickFormat: "d",
            inset: 10,
          },
          y: { label: "Size", domain: [0, 0.14] },
          color,
        },
      ),
    ),
  };
}

export function power({ needs, Plot }: FigureContext<unknown, Needs>): Figure {
  const rows = byTest(needs["directional-power"]);
  return {
    rows,
    columns: [
      { key: "gap", label: "Angle" },
      { key: "test", label: "Test" },
      { key: "rate", label: "Rejection rate", format: "fixed(3)" },
    ],
    alt: "Power against the angle between the mean directions. All three tests rise together, but the proposed test then falls to almost nothing as the angle grows.",
    plot: ratePanel(Plot, rows, "gap", {
      x: { label: "Angle between the mean directions (radians)", inset: 8, ticks: 6 },
      color,
    }),
  };
}

function byTest(rows: Rates[]): (Pick<Rates, "kappa" | "n" | "gap"> & { test: string; rate: number })[] {
  return rows.flatMap(({ kappa, n, gap, ...rates }) =>
    SHOWN.map((key) => ({ kappa, n, gap, test: TESTS[key], rate: rates[key] })),
  );
}
