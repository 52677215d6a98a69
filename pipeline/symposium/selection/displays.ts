import type { Context, Figure, FigureContext, Table } from "recount";
import { CRITERIA, type Needs } from "./experiments.ts";
import { printedSteps } from "./printed.ts";

export function proportion({ params, needs, inputs, Plot }: FigureContext<{ proportionOfAll: number }, Needs>): Figure {
  const [ours] = needs["selection-personality-pca"].searches;
  const [all, ...fewer] = printedSteps(inputs, "proportion");
  const printed = [{ ...all, value: params.proportionOfAll }, ...fewer];
  const rows = [
    ...printed.map(({ q, value }) => ({ data: "Global attitudes, as printed", q, value })),
    ...ours.backward.map(({ kept, value }) => ({ data: "Personality, ours", q: kept.length, value })),
  ];
  return {
    rows,
    columns: [
      { key: "data", label: "Data" },
      { key: "q", label: "Items kept" },
      { key: "value", label: "Proportion", format: "fixed(4)" },
    ],
    alt: "The proportion explained against the number of items kept. In both surveys it falls slowly at first, and faster once fewer than about ten items remain.",
    plot: {
      x: { label: "Items kept", reverse: true, inset: 8, ticks: 6 },
      y: { label: "Proportion explained", grid: true, nice: true },
      marks: [
        Plot.line(rows, { x: "q", y: "value", stroke: "data" }),
        Plot.dot(rows, { x: "q", y: "value", fill: "data", symbol: "data", r: 3 }),
      ],
    },
  };
}

type Truth = { a: number[] };

export function order({ params, needs, Plot }: FigureContext<Truth, Needs>): Figure {
  const { items = [], searches } = needs["selection-made-irt"];
  const [{ backward }] = searches;
  const rows = items.map(({ name, a }, j) => ({
    item: name,
    truth: params.a[j],
    estimate: a,
    // An item that is never dropped has the place after the last step.
    place: backward.filter(({ kept }) => kept.includes(name)).length,
  }));
  const marks = rows.flatMap(({ item, place, truth, estimate }) => [
    { item, place, value: truth, kind: "True" },
    { item, place, value: estimate, kind: "Estimated" },
  ]);
  return {
    rows,
    columns: [
      { key: "item", label: "Item" },
      { key: "place", label: "Dropped at step" },
      { key: "truth", label: "True $a$" },
      { key: "estimate", label: "Estimated $a$", format: "fixed(2)" },
    ],
    alt: "Each item's discrimination against the step at which it is dropped. The weakest items go first, and the four sharp ones stay longest.",
    plot: {
      x: {
        type: "point",
        label: "Step at which the item is dropped",
        tickFormat: (place) => (place === backward.length ? "kept" : String(place)),
      },
      y: { label: "Discrimination, a", zero: true, grid: true, nice: true },
      color: { domain: ["True", "Estimated"] },
      marks: [
        Plot.dot(marks, {
          x: "place",
          y: "value",
          stroke: ({ kind }) => kind,
          symbol: ({ kind }) => kind,
          r: 4.5,
          channels: { Item: "item" },
          tip: true,
        }),
      ],
    },
  };
}

export function personality({ params, needs }: Context<{ size: number }, Needs>): Table {
  const studies = [needs["selection-personality-pca"], needs["selection-personality-irt"]];
  return {
    rows: studies.flatMap(({ searches }) =>
      searches.flatMap(({ criterion, backward }) =>
        backward
          .filter(({ kept }) => kept.length === params.size)
          .map(({ kept, value }) => ({
            criterion: CRITERIA[criterion],
            from: backward[0].kept.length,
            kept: kept.join(", "),
            value,
            full: backward[0].value,
          })),
      ),
    ),
    columns: [
      { key: "criterion", label: "Criterion" },
      { key: "from", label: "From" },
      { key: "kept", label: "Items kept" },
      { key: "value", label: "Value", format: "fixed(2)" },
      { key: "full", label: "With all", format: "fixed(2)" },
    ],
  };
}
