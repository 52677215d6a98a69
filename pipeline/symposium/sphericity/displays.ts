import type { Context, Figure, FigureContext, Table } from "recount";
import { ratePanel } from "../common/rate-panel.ts";
import { ALTERNATIVES, type Needs } from "./experiments.ts";
import { fitOfReadings, inferred, printedRate, READINGS, recompute } from "./readings.ts";

const TITLES = { low: "p = 3, n = 20", high: "p = 50, n = 100" };

export function power({ needs, inputs, Plot }: FigureContext<unknown, Needs>): Figure {
  const panels = (["low", "high"] as const).map((table) =>
    Object.keys(READINGS).flatMap((test) =>
      Object.entries(ALTERNATIVES).map(([column, b]) => ({
        design: TITLES[table],
        test,
        b,
        printed: printedRate(inputs, table, test, column),
        rate: recompute(needs.sphericity[table], inferred(test), column).value,
      })),
    ),
  );
  return {
    rows: panels.flat(),
    columns: [
      { key: "design", label: "Design" },
      { key: "test", label: "Test" },
      { key: "b", label: "$b$" },
      { key: "printed", label: "Printed", format: "fixed(4)" },
      { key: "rate", label: "Ours", format: "fixed(4)" },
    ],
    alt: "Rejection rates against b. The fixed projection gains power fastest in both designs, and every recomputed rate falls inside the ring that marks the printed one.",
    plot: panels.map((rows) =>
      ratePanel(Plot, rows, "b", {
        title: rows[0].design,
        insetBottom: 8,
        x: { label: "Departure from sphericity, b", ticks: Object.values(ALTERNATIVES), inset: 12 },
        marks: [
          Plot.dot(rows, { x: "b", y: "printed", r: 7.5, strokeWidth: 0.8 }),
          Plot.tip(rows, Plot.pointer({ x: "b", y: "rate", stroke: "test", channels: { Printed: "printed" } })),
        ],
      }),
    ),
  };
}

export function readings(context: Context<unknown, Needs>): Table {
  const { needs, inputs } = context;
  const byColumn = (rate: (column: string) => number): Record<string, number> =>
    Object.fromEntries(Object.keys(ALTERNATIVES).map((column) => [column, rate(column)]));
  return {
    rows: ["FP", "RP10-S"].flatMap((test) => [
      {
        reading: `**${test}, as printed**`,
        ...byColumn((column) => printedRate(inputs, "low", test, column)),
        gap: null,
      },
      ...fitOfReadings(context, test).map(({ procedure, name, gap }) => ({
        reading: name,
        ...byColumn((column) => recompute(needs.sphericity.low, procedure, column).value),
        gap,
      })),
    ]),
    columns: [
      { key: "reading", label: "Reading", markdown: true },
      ...Object.entries(ALTERNATIVES).map(([key, b]) => ({ key, label: `$b=${b}$`, format: "fixed(3)" })),
      { key: "gap", label: "Gap", format: "fixed(1)" },
    ],
  };
}
