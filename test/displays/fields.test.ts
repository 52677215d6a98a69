import * as Plot from "@observablehq/plot";
import { expect, test } from "vitest";
import { draw } from "./support.ts";

const rows = Array.from({ length: 12 }, (_, i) => ({
  arm: i % 3 ? "drug" : "placebo",
  age: 31 + 3 * i,
  score: 1.25 + ((i * 7) % 12),
}));
const many = Array.from({ length: 1000 }, (_, at) => ({ at }));
const xy = { x: "age", y: "score" };
const plot = (marks, options = {}) => ({ marks: [marks], ...options });

const features = [{ type: "Feature", properties: { rate: 1 }, geometry: { type: "Point", coordinates: [0, 0] } }];

test.each<[string, (Plot) => object]>([
  ["a dot", (P) => plot(P.dot(rows, { x: "age", y: "scroe" }))],
  ["a stacked bar", (P) => plot(P.barY(rows, { x: "arm", y: "scroe" }))],
  ["an area", (P) => plot(P.areaY(rows, { x: "age", y: "scroe" }))],
  ["a stack's order", (P) => plot(P.barY(rows, { x: "arm", y: "score", order: "scroe" }))],
  ["bins", (P) => plot(P.rectY(rows, P.binX({ y: "count" }, { x: "scroe" })))],
  ["groups", (P) => plot(P.barY(rows, P.groupX({ y: "mean" }, { x: "arm", y: "scroe" })))],
  ["a window", (P) => plot(P.line(rows, P.windowY(3, { x: "age", y: "scroe" })))],
  ["a normalisation", (P) => plot(P.line(rows, P.normalizeY({ x: "age", y: "scroe" })))],
  ["a selection", (P) => plot(P.dot(rows, P.selectLast({ ...xy, z: "scroe" })))],
  ["a box", (P) => plot(P.boxY(rows, { x: "arm", y: "scroe" }))],
  ["a difference", (P) => plot(P.differenceY(rows, { x: "age", y1: "score", y2: "scroe" }))],
  ["a sort", (P) => plot(P.line(rows, { ...xy, sort: "scroe" }))],
  ["a filter", (P) => plot(P.dot(rows, P.filter("scroe", xy)))],
  ["a facet", (P) => plot(P.dot(rows, xy), { facet: { data: rows, y: "scroe" } })],
  ["an automatic mark", (P) => plot(P.auto(rows, { x: "age", y: "scroe" }))],
  ["a tree", (P) => plot(P.tree(rows, { path: "scroe" }))],
  ["a function", (P) => plot(P.dot(rows, { x: "age", y: (d) => 2 * d.scroe }))],
  ["a stacked function", (P) => plot(P.barY(rows, { x: "arm", y: (d) => d.scroe }))],
  ["a summed function", (P) => plot(P.rectY(rows, P.binX({ y: "sum" }, { x: "age", y: (d) => d.scroe })))],
  ["an automatic histogram", (P) => plot(P.auto(rows, { y: "scroe" }))],
  ["hexagons", (P) => plot(P.dot(rows, P.hexbin({ fill: "sum" }, { ...xy, fill: "scroe" })))],
  ["a mark's facet", (P) => plot(P.dot(rows, { ...xy, fx: "scroe" }))],
  ["a map", (P) => plot(P.geo({ type: "FeatureCollection", features }, { fill: "scroe" }))],
  ["a map's function", (P) => plot(P.geo(features, { fill: (d) => d.properties.scroe }))],
  ["a map of one feature", (P) => plot(P.geo(features[0], { fill: "scroe" }))],
  ["a test", (P) => plot(P.dot(rows, { ...xy, filter: (d) => d.scroe !== "withdrawn" }))],
  ["a choice of colour", (P) => plot(P.dot(rows, { ...xy, fill: (d) => (d.scroe > 1 ? "red" : "blue") }))],
  ["a stacked choice", (P) => plot(P.barY(rows, { x: "arm", y: (d) => (d.scroe > 1 ? 1 : 2) }))],
  ["a fallback", (P) => plot(P.dot(rows, { ...xy, r: (d) => d.scroe ?? 3 }))],
  ["a comparator", (P) => plot(P.line(rows, { ...xy, sort: (a, b) => a.scroe - b.scroe }))],
  ["a reducer", (P) => plot(P.barY(rows, P.groupX({ y: (some) => some.filter((d) => d.scroe).length }, { x: "arm" })))],
  ["a rare branch", (P) => plot(P.dot(many, { x: (d) => (d.at === 900 ? d.scroe : d.at) }))],
  ["a label's text", (P) => plot(P.text(rows, { ...xy, text: (d) => `${d.scroe} kg` }))],
  ["a date", (P) => plot(P.dot(rows, { x: (d) => new Date(d.scroe) }))],
  ["a channel with no reducer", (P) => plot(P.dot(rows, P.groupX({ y: "count" }, { x: "arm", r: "scroe" })))],
  ["a typed array", (P) => plot(P.dot(Float64Array.of(1, 2), { x: "scroe" }))],
  [
    "frozen rows",
    (P) =>
      plot(
        P.barY(
          rows.map((row) => Object.freeze({ ...row })),
          { x: "arm", y: "scroe" },
        ),
      ),
  ],
  [
    "rows with a type",
    (P) =>
      plot(
        P.barY(
          rows.map((row) => ({ ...row, type: "a" })),
          { x: "type", y: "scroe" },
        ),
      ),
  ],
])("a misspelt field in %s is an error", async (_, describe) => {
  await expect(draw(describe)).rejects.toThrow('uses the field "scroe"');
});

test("a field that only some rows have, or that a function asks for with `in`, is no error", async () => {
  const sparse = [{ x: 1 }, { x: 2, note: "here" }];
  const figure = await draw((P) =>
    plot([
      P.text(sparse, { x: "x", text: "note" }),
      P.dot(sparse, {
        x: "x",
        r: (d) => ("size" in d ? d.size : 3),
        title: (d) => d.note ?? JSON.stringify(d),
        fill: (d) => (d === sparse[0] ? "red" : "blue"),
      }),
    ]),
  );
  expect(figure.panels[0].wide[0].content).toMatch(/here.*fill="red".*fill="blue"/);
});

test("a field of empty cells is no error", async () => {
  const empty = rows.map((row) => ({ ...row, score: null }));
  const figure = await draw((P) => plot([P.barY(empty, xy), P.dot(empty, { ...xy, y: (d) => d.score })]), empty);
  expect(figure.rows).toEqual([]);
});

test("a test that every row passes is no error", async () => {
  const figure = await draw((P) => plot(P.dot(rows, { ...xy, filter: (d) => d.arm.length > 0 })), rows);
  expect(figure.rows).toHaveLength(12);
});

test("a tip that hides a channel by a wrong name is an error", async () => {
  const hiding = (format) => draw((P) => plot(P.dot(rows, { ...xy, channels: { Group: "arm" }, tip: { format } })));
  await expect(hiding({ arm: false })).rejects.toThrow('hides "arm", which is no channel');
  expect((await hiding({ Group: false, fill: false })).panels[0].tips).not.toContain("drug");
});

test("an iterator, which would be drawn empty, is an error", async () => {
  await expect(draw((P) => plot(P.dot(rows.values(), xy)))).rejects.toThrow("can be read only once");
});

test("a figure gets all of Plot, and is told not to draw with it", async () => {
  await draw((P) => {
    expect(Object.keys(P)).toEqual(Object.keys(Plot));
    expect(P.dot(rows, xy)).toBeInstanceOf(Plot.Dot);
    return plot(P.dot(rows, xy));
  });
  await expect(draw((P) => P.plot(plot(P.dot(rows, xy))))).rejects.toThrow("does not call Plot.plot itself");
});
