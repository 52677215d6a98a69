import type { Context, Figure, FigureContext, Table } from "recount";
import type { Needs } from "./experiments.ts";

export function agreement({ needs, Plot }: FigureContext<unknown, Needs>): Figure {
  const rows = needs["latent-made"].flatMap(({ params, result }) =>
    result.map(({ agreement: { plain, penalised } }) => ({
      design: `${params.variables} variables`,
      plain,
      penalised,
    })),
  );
  const domain = [0.2, 0.9];
  return {
    rows,
    columns: [
      { key: "design", label: "Design" },
      { key: "plain", label: "Plain latent classes", format: "fixed(2)" },
      { key: "penalised", label: "Low rank, penalised", format: "fixed(2)" },
    ],
    alt: "The penalised model's agreement with the true classes against that of plain latent classes. The marks lie above the diagonal, and furthest above it with 30 variables.",
    plot: {
      x: { label: "Agreement of plain latent classes", domain, ticks: 7 },
      y: { label: "Agreement of the penalised model", domain, ticks: 7 },
      grid: true,
      marks: [
        Plot.line(domain, { x: (value) => value, y: (value) => value, strokeDasharray: "4 3" }),
        Plot.dot(rows, { x: "plain", y: "penalised", fill: "design", symbol: "design", r: 4 }),
      ],
    },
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
  const axis = { domain: [-1, 1], ticks: 4 };
  return {
    rows,
    columns: [
      { key: "name", label: "Class" },
      ...["first", "second", "third"].map((key, l) => ({ key, label: `Dimension ${l + 1}`, format: "fixed(2)" })),
    ],
    alt: "Seven classes of animals in three dimensions. Mammals, birds, fish, insects and other invertebrates lie apart, around a mixed class near the centre.",
    plot: ["second", "third"].map((y, panel) => ({
      aspectRatio: 1,
      x: { ...axis, label: "Dimension 1" },
      y: { ...axis, label: `Dimension ${panel + 2}` },
      grid: true,
      marks: [
        Plot.dot(rows, { x: "first", y, fill: "currentColor", r: 3.5 }),
        // Neighbours' names go above and below in turn, so that they do not collide.
        ...[-11, 12].map((dy, side) =>
          Plot.text(
            rows.toSorted((a, b) => a.first - b.first).filter((_, place) => place % 2 === side),
            { x: "first", y, text: "name", dy },
          ),
        ),
      ],
    })),
  };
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
