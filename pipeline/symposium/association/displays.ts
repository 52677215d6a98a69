import type { Context, Figure, FigureContext, Table } from "recount";
import type { Needs } from "./experiments.ts";

export function shares({ needs, Plot }: FigureContext<unknown, Needs>): Figure {
  const panels = (["group", "item"] as const).map((side) => ({
    title: `Share of the ${side}`,
    rows: needs.association[side].flatMap(({ name, implied, low, high }) =>
      implied.map((interval) => ({ of: name, ...interval, common: (low + high) / 2 })),
    ),
  }));
  return {
    rows: panels.flatMap(({ rows }) => rows),
    columns: [
      { key: "rule", label: "Rule" },
      { key: "of", label: "Share of" },
      { key: "low", label: "At least", format: "fixed(4)" },
      { key: "high", label: "At most", format: "fixed(4)" },
      { key: "common", label: "Common share", format: "fixed(4)" },
    ],
    alt: "For each rule, the interval of shares that its rounded figures allow, relative to the share common to its group or item. Every interval crosses zero.",
    plot: panels.map(({ title, rows }) => {
      const relative = (end: "low" | "high"): number[] => rows.map((row) => 100 * (row[end] / row.common - 1));
      return {
        title,
        marginTop: 8,
        height: 320,
        x: { label: "Off the common share (%)", ticks: 4, nice: true },
        y: { domain: rows.map(({ rule }) => rule), label: null, tickSize: 0 },
        marks: [
          Plot.ruleY(rows, { y: "rule", x1: relative("low"), x2: relative("high"), stroke: "#1f7fc0", strokeWidth: 7 }),
          Plot.ruleX([0]),
        ],
      };
    }),
  };
}

export function rules({ needs }: Context<unknown, Needs>): Table {
  return {
    rows: needs.association.rules,
    columns: [
      { key: "group", label: "Group" },
      { key: "item", label: "Item" },
      { key: "support", label: "Support", format: "fixed(3)" },
      { key: "confidence", label: "Confidence", format: "fixed(3)" },
      { key: "lift", label: "Lift", format: "fixed(3)" },
    ],
  };
}
