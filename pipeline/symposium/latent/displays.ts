import type { Context, Figure, FigureContext, Table } from "recount";
import { type Needs, RIVALS } from "./experiments.ts";

export function agreement({ needs, Plot }: FigureContext<unknown, Needs>): Figure {
  const rows = needs["latent-made"].flatMap(({ params, result }) =>
    result.map(({ agreement }) => ({ design: `${params.variables} variables`, ...agreement })),
  );
  const domain = [0.2, 0.9];
  return {
    rows,
    columns: [
      { key: "design", label: "Design" },
      { key: "penalised", label: "Low rank, penalised", format: "fixed(2)" },
      ...Object.entries(RIVALS).map(([key, label]) => ({ key, label, format: "fixed(2)" })),
    ],
    alt: "The penalised model's agreement with the true classes against that of each rival. Against plain latent classes the marks lie above the diagonal. Against cluster correspondence analysis they do so with 30 variables, and lie along it with 10.",
    plot: Object.entries(RIVALS).map(([x, title]) => ({
      title,
      height: 300,
      x: { label: "Agreement of the rival", domain, ticks: 4 },
      y: { label: "Agreement of the penalised model", domain, ticks: 4 },
      color: { label: "Design" },
      grid: true,
      marks: [
        Plot.line(domain, { x: (value) => value, y: (value) => value, strokeDasharray: "4 3", tip: false }),
        Plot.dot(rows, { x, y: "penalised", stroke: "design", symbol: "design", r: 3.5 }),
      ],
    })),
  };
}

export function map({ needs, Plot }: FigureContext<unknown, Needs>): Figure {
  const rows = needs["latent-zoo"].classes.map(({ animals, type, ofType, scores: [first, second, third] }) => ({
    // The data abbreviate molluscs and the other invertebrates that are not insects.
    name: `${type.replace(".et.al", " etc.")} ${ofType}/${animals}`,
    first,
    second,
    third,
  }));
  const axis = { domain: [-0.9, 0.9], ticks: 4 };
  return {
    rows,
    columns: [
      { key: "name", label: "Class" },
      ...["first", "second", "third"].map((key, l) => ({ key, label: `Dimension ${l + 1}`, format: "fixed(2)" })),
    ],
    alt: "Seven classes of animals in three dimensions. Mammals, birds, fish, insects and other invertebrates lie apart, around a mixed class near the centre.",
    plot: (["second", "third"] as const).map((y, panel) => ({
      aspectRatio: 1,
      x: { ...axis, label: "Dimension 1" },
      y: { ...axis, label: `Dimension ${panel + 2}` },
      grid: true,
      marks: [
        Plot.dot(rows, { x: "first", y, fill: "currentColor", r: 3.5, channels: { Class: "name" }, tip: true }),
        ...[-11, 12].map((dy) =>
          Plot.text(
            rows.filter((row) => isNamedAbove(row, rows, y) === dy < 0),
            { x: "first", y, text: "name", dy },
          ),
        ),
      ],
    })),
  };
}

type Scores = Record<"first" | "second" | "third", number>;

/** A name goes on the side away from its nearest neighbour. It is about four times as wide as the room above it. */
function isNamedAbove(own: Scores, all: Scores[], y: "second" | "third"): boolean {
  const distance = (other: Scores): number => Math.hypot((other.first - own.first) / 4, other[y] - own[y]);
  const [, nearest] = all.toSorted((a, b) => distance(a) - distance(b));
  return nearest[y] < own[y];
}

export function loadings({ needs }: Context<unknown, Needs>): Table {
  const { contrasts } = needs["latent-zoo"];
  return {
    rows: contrasts.map(({ variable, loadings }) => ({
      variable,
      ...Object.fromEntries(loadings.map((loading, l) => [`dimension${l + 1}`, loading || null])),
    })),
    columns: [
      { key: "variable", label: "Trait" },
      ...contrasts[0].loadings.map((_, l) => ({
        key: `dimension${l + 1}`,
        label: `Dimension ${l + 1}`,
        format: "fixed(1)",
      })),
    ],
  };
}
