import type { Figure, FigureContext } from "recount";
import type { AveragesRow } from "../experiments/averages.ts";
import { BY_READING, halfRule, SYMBOLS, seriesLines } from "./marks.ts";
import { C_COLUMN } from "./risk.ts";

const [LISTINGS, TEXT] = ["as the listings average", "as the text says"];

/** One setting's curves under the text's criteria and the listings'. */
export function averagesFigure({ needs, Plot }: FigureContext<unknown, Record<string, AveragesRow[]>>): Figure {
  const [rows] = Object.values(needs);
  const panel = (label: string, listed: keyof AveragesRow, worded: keyof AveragesRow) => {
    const points = [
      ...rows.map((row) => ({ c: row.c, value: row[listed], series: LISTINGS })),
      ...rows.map((row) => ({ c: row.c, value: row[worded], series: TEXT })),
    ];
    return {
      height: 250,
      x: { label: "constant c", labelArrow: "none" as const, inset: 8, ticks: 5 },
      y: { label, labelArrow: "none" as const, zero: true, grid: true, ticks: 5, insetTop: 18, insetBottom: 8 },
      color: BY_READING,
      symbol: SYMBOLS,
      marks: [halfRule(Plot), seriesLines(Plot, points, "c", "value")],
    };
  };
  const largest = (key: keyof AveragesRow): string => Math.max(...rows.map((row) => Math.abs(row[key]))).toFixed(2);
  return {
    rows,
    columns: [
      C_COLUMN,
      { key: "meanAbsBias", label: "Mean |bias|", format: "fixed(4)" },
      { key: "meanBias", label: "Mean bias", format: "fixed(4)" },
      { key: "meanRmse", label: "Mean RMSE", format: "fixed(4)" },
      { key: "meanMse", label: "Mean MSE", format: "fixed(4)" },
    ],
    plot: [
      panel("mean |bias|, and mean bias", "meanAbsBias", "meanBias"),
      panel("mean RMSE, and mean MSE", "meanRmse", "meanMse"),
    ],
    alt: `Four averages against c. The mean absolute bias reaches ${largest("meanAbsBias")}, and the mean signed bias ${largest("meanBias")}.`,
  };
}
