import type { Context, Figure, FigureContext, Table } from "recount";
import type { Needs } from "./experiments.ts";

export function shares({ needs, Plot }: FigureContext<unknown, Needs>): Figure {
  const panels = (["group", "item"] as const).map((side) => ({
    title: `Share of the ${side}`,
    rows: needs.association[side].flatMap(({ name, implied, low, high }) =>
      implied.map((interval) => {
        const common = (low + high) / 2;
        const [from, to] = [interval.low, interval.high].map((end) => 100 * (end / common - 1));
        return { of: name, ...interval, common, from, to };
      }),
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
      { key: "from", label: "Off it by (%)", format: "fixed(1)" },
      { key: "to", label: "to", format: "fixed(1)" },
    ],
    alt: "For each rule, the interval of shares that its rounded figures allow, relative to the share common to its group or item. Every interval crosses zero.",
    plot: panels.map(({ title, rows }) => ({
      title,
      marginTop: 8,
      height: 320,
      x: { label: "Off the common share (%)", ticks: 4, nice: true },
      y: { domain: rows.map(({ rule }) => rule), label: null, tickSize: 0 },
      marks: [
        Plot.ruleY(rows, { y: "rule", x1: "from", x2: "to", stroke: "#1f7fc0", strokeWidth: 7 }),
        Plot.ruleX([0]),
      ],
    })),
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
