import type { Figure, FigureContext } from "recount";
import { CRITERIA } from "../curves.ts";
import type { BySize } from "../experiments/sizes.ts";
import { OPTIMUM_COLUMNS, optimumCells } from "../optima.ts";
import { MEASURE_NAMES } from "../wording.ts";
import { BY_CRITERION, DASHED, LEAST, SYMBOLS, seriesLines } from "./marks.ts";

const SIZE_NAMES = { or: "sample size", rr: "size of each arm", mr: "sample size", irr: "greatest mean count" };

export function bestBySize({ needs, Plot }: FigureContext<unknown, Record<string, BySize>>): Figure {
  const studies = Object.keys(MEASURE_NAMES).map((measure) => needs[`sizes-${measure}`]);
  const top = Math.max(...studies.flat().map(({ result }) => result.rmse.c));
  const trends = studies.map((study) => {
    const [first, last] = [study[0], study[study.length - 1]];
    const ends = [first, last].map(({ params, result }) => `${result.bias.c.toFixed(2)} at size ${params.n}`);
    return `${MEASURE_NAMES[first.params.measure]}: ${ends.join(" and ")}`;
  });
  return {
    rows: studies.flat().map(({ params, result }) => ({
      measure: MEASURE_NAMES[params.measure],
      size: params.n,
      ...optimumCells(result),
    })),
    columns: [{ key: "measure", label: "Measure" }, { key: "size", label: "Size" }, ...OPTIMUM_COLUMNS],
    plot: studies.map((study) => {
      const { measure } = study[0].params;
      const points = CRITERIA.flatMap((criterion) =>
        study.map(({ params, result }) => ({ n: params.n, c: result[criterion].c, series: LEAST[criterion] })),
      );
      return {
        title: MEASURE_NAMES[measure],
        height: 240,
        x: { type: "log", inset: 8 },
        y: { label: "best constant c", labelArrow: "none", domain: [0, top], nice: 5, ticks: 5, grid: true },
        color: BY_CRITERION,
        symbol: SYMBOLS,
        marks: [
          Plot.axisX(
            study.map(({ params }) => params.n),
            { label: SIZE_NAMES[measure], labelArrow: "none", text: String },
          ),
          Plot.ruleY([0.5], DASHED),
          seriesLines(Plot, points, "n", "c"),
        ],
      };
    }),
    alt: `The best constants against size, a panel for each measure. The constant of least bias is as follows. ${trends.join("; ")}.`,
  };
}
