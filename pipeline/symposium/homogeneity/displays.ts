import type { Context, Figure, FigureContext, Matrix, Table } from "recount";
import { distinct } from "../../common/lists.ts";
import { ratePanel } from "../common/rate-panel.ts";
import { LEVEL } from "../common/rates.ts";
import type { Design, Needs, Rates } from "./experiments.ts";
import { TESTS, type Test } from "./tests.ts";

export function size({ needs, Plot }: FigureContext<unknown, Needs>): Figure {
  const rows = byTest(needs["homogeneity-size"]);
  return {
    rows,
    columns: [
      { key: "risk", label: "Risk" },
      { key: "strata", label: "Strata" },
      { key: "n", label: "Arm" },
      { key: "oddsRatio", label: "Odds ratio" },
      { key: "test", label: "Test" },
      { key: "rate", label: "Size", format: "fixed(3)" },
    ],
    alt: "The size of five tests by the size of an arm. Breslow–Day is mostly the nearest to 0.05, and above it at the higher risk. In small strata the repaired mid-p test falls below it, Cochran's Q and the doubled tail fall further, and the printed formula falls to zero.",
    plot: distinct(rows.map(({ risk }) => risk)).map((risk) => ({
      title: `Risk of ${risk} in group 2`,
      fx: { label: "People in each arm", axis: "bottom", padding: 0.25 },
      x: { type: "point", axis: null, domain: Object.values(TESTS) },
      y: { label: "Size", domain: [0, 0.1], grid: true },
      color: { domain: Object.values(TESTS) },
      marks: [
        Plot.ruleY([LEVEL], { strokeDasharray: "4 3" }),
        Plot.dot(
          rows.filter((row) => row.risk === risk),
          {
            fx: "n",
            x: "test",
            y: "rate",
            stroke: "test",
            symbol: "test",
            r: 3.5,
            channels: { Strata: "strata", "Odds ratio": "oddsRatio" },
            tip: true,
          },
        ),
      ],
    })),
  };
}

export function power({ needs, Plot }: FigureContext<unknown, Needs>): Figure {
  const rows = byTest(needs["homogeneity-power"]);
  return {
    rows,
    columns: [
      { key: "n", label: "Arm" },
      { key: "spread", label: "Spread" },
      { key: "test", label: "Test" },
      { key: "rate", label: "Rejection rate", format: "fixed(3)" },
    ],
    alt: "Power against the spread of the log odds ratios. Breslow–Day leads, then the repaired mid-p test, then the same with a doubled tail, then Cochran's Q. The printed formula has no power in the smallest strata.",
    plot: distinct(rows.map(({ n }) => n)).map((n) =>
      ratePanel(
        Plot,
        rows.filter((row) => row.n === n),
        "spread",
        {
          title: `${n} people in each arm`,
          x: { label: "Spread of the log odds ratio", inset: 8, ticks: 4 },
          color: { domain: Object.values(TESTS) },
        },
      ),
    ),
  };
}

export function reviews({ needs }: Context<unknown, Needs>): Table {
  return {
    rows: needs["homogeneity-reviews"],
    columns: [
      { key: "review", label: "Review" },
      { key: "trials", label: "Trials" },
      { key: "small", label: "Small" },
      ...Object.entries(TESTS).map(([key, label]) => ({ key, label, format: "sig(2)" })),
    ],
  };
}

function byTest(tasks: Matrix<Design, Rates>): (Design & { test: string; rate: number })[] {
  return tasks.flatMap(({ params, result }) =>
    Object.entries(TESTS).map(([key, test]) => ({ ...params, test, rate: result[key as Test] })),
  );
}
