import type { Column, Context, Figure, FigureContext, Table } from "recount";
import { CRITERIA } from "../curves.ts";
import type { Balance } from "../experiments/balance.ts";
import type { Best } from "../experiments/risk.ts";
import { excessAtHalf, OPTIMUM_COLUMNS, optimumCells, VERDICT_COLUMNS, verdictCells } from "../optima.ts";
import { MEASURE_NAMES } from "../wording.ts";
import { BY_CRITERION, halfRule, LEAST, SYMBOLS } from "./marks.ts";

type Optima = Record<string, Best>;

/** Each of the eight figures' designs, in words. */
type Params = { designs: string[] };

const FIGURE_COLUMNS: Column[] = [
  { key: "figure", label: "Thesis figure" },
  { key: "name", label: "Estimator" },
];

/** The thesis takes the measures in one order, first amended and then by the posterior median. */
function eightFigures(needs: Optima): { figure: number; measure: string; method: string; name: string; best: Best }[] {
  return ["amended", "posterior"]
    .flatMap((method) =>
      Object.values(MEASURE_NAMES).map((measure) => ({ measure, method, name: `${measure}, ${method}` })),
    )
    .map((each, i) => ({ figure: i + 1, ...each, best: needs[`best-${i + 1}`] }));
}

export function optimaTable({ needs, params }: Pick<Context<Params, Optima>, "needs" | "params">): Table {
  return {
    rows: eightFigures(needs).map(({ figure, name, best }) => ({
      figure,
      name,
      design: params.designs[figure - 1],
      ...optimumCells(best),
    })),
    columns: [...FIGURE_COLUMNS, { key: "design", label: "Design" }, ...OPTIMUM_COLUMNS],
  };
}

export function optimaFigure({ needs, params, Plot }: FigureContext<Params, Optima>): Figure {
  const figures = eightFigures(needs).map((each, i) => ({ ...each, measure: `${each.measure}\n${params.designs[i]}` }));
  const panel = (method: string, title: string) => {
    const own = figures.filter((each) => each.method === method);
    const points = (criterion: "bias" | "rmse") =>
      own.map(({ measure, best }) => ({ measure, c: best[criterion].c, series: LEAST[criterion] }));
    const label = { x: "c", y: "measure", text: ({ c }: { c: number }) => c.toFixed(2) };
    return {
      title,
      height: 220,
      marginTop: 4,
      marginRight: 8,
      x: { label: "constant c", labelArrow: "none" as const, domain: [-0.3, 2.5], ticks: [0, 0.5, 1, 1.5, 2] },
      y: { label: null, domain: own.map(({ measure }) => measure), tickSize: 0, insetTop: 14 },
      color: BY_CRITERION,
      symbol: SYMBOLS,
      marks: [
        halfRule(Plot),
        Plot.ruleY(own, {
          y: "measure",
          x1: ({ best }) => best.bias.c,
          x2: ({ best }) => best.rmse.c,
          strokeOpacity: 0.35,
          strokeWidth: 2,
          tip: false,
        }),
        Plot.dot(CRITERIA.flatMap(points), {
          x: "c",
          y: "measure",
          fill: "series",
          symbol: "series",
          r: 4.5,
          tip: { format: { y: false } },
          channels: { Design: "measure" },
        }),
        Plot.text(points("bias"), { ...label, dx: -9, textAnchor: "end" }),
        Plot.text(points("rmse"), { ...label, dx: 9, textAnchor: "start" }),
      ],
    };
  };
  const pairs = figures.map(({ name, best }) => `${name}: ${best.bias.c.toFixed(2)} and ${best.rmse.c.toFixed(2)}`);
  return {
    ...optimaTable({ needs, params }),
    plot: [panel("amended", "Amended estimators"), panel("posterior", "Posterior medians")],
    alt: `The constants of least bias and of least RMSE. ${pairs.join("; ")}.`,
  };
}

export function toleranceTable({ needs }: Context<unknown, Optima>): Table {
  return {
    rows: eightFigures(needs).map(({ figure, name, best }) => ({ figure, name, ...verdictCells(excessAtHalf(best)) })),
    columns: [...FIGURE_COLUMNS, ...VERDICT_COLUMNS],
  };
}

export function adviceTable({
  params,
  needs,
}: Context<{ rows: [string, string][] }, { balances: Record<string, Balance> }>): Table {
  return {
    rows: params.rows.map(([situation, name]) => {
      const { best, c, excess } = needs.balances[name];
      return { situation, ...optimumCells(best), use: c, useBias: excess.bias, useRmse: excess.rmse };
    }),
    columns: [
      { key: "situation", label: "Estimator and design" },
      { key: "leastBiasC", label: "$c$ for bias", format: "fixed(2)" },
      { key: "leastRmseC", label: "$c$ for RMSE", format: "fixed(2)" },
      { key: "use", label: "$c$ for both", format: "fixed(1)" },
      { key: "useBias", label: "Its excess bias", format: "percent(0)" },
      { key: "useRmse", label: "Its excess RMSE", format: "percent(0)" },
    ],
  };
}
