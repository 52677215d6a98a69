import fc from "fast-check";
import { expect, test } from "vitest";
import { draw, tips } from "./support.ts";

const rows = Array.from({ length: 12 }, (_, i) => ({
  name: `PRIVATE-${i}`,
  id: 70_100 + i,
  hiv: i % 2,
  arm: i % 3 ? "drug" : "placebo",
  day: `2024-03-${10 + i}`,
  age: 31 + 3 * i,
  score: 1.25 + ((i * 7) % 12),
}));
const xy = { x: "age", y: "score" };
const plot = (marks, options = {}) => ({ marks: [marks], ...options });

test.each<[string, string, (Plot) => object]>([
  ["named channels", "arm,age,score", (P) => plot(P.dot(rows, { ...xy, fill: "arm" }))],
  ["functions", "age,score", (P) => plot(P.dot(rows, { x: (d) => d.age, y: (d) => 100 * d.score }))],
  [
    "functions under transforms",
    "age,score",
    (P) => plot(P.rectY(rows, P.binX({ y: "sum" }, { x: (d) => d.age / 10, y: (d) => d.score }))),
  ],
  ["bare arrays", "score", (P) => plot(P.lineY(rows.map((d) => d.score)))],
  ["dates", "day,score", (P) => plot(P.line(rows, { x: (d) => new Date(d.day), y: "score" }))],
  ["facets", "arm,age,score", (P) => plot(P.dot(rows, xy), { facet: { data: rows, x: "arm" } })],
  [
    "panels with titles",
    "arm,age,score",
    (P) =>
      ["drug", "placebo"].map((arm) =>
        plot(
          P.dot(
            rows.filter((d) => d.arm === arm),
            xy,
          ),
          { title: `Arm: ${arm}` },
        ),
      ),
  ],
  [
    "series",
    "age,score",
    (P) => plot([P.line(rows, { ...xy, z: "name" }), P.line(rows, { ...xy, z: "id", tip: true })]),
  ],
  ["sorting and filtering", "age,score", (P) => plot(P.dot(rows, { ...xy, sort: "name", filter: (d) => d.hiv === 1 }))],
  [
    "counting",
    "arm",
    (P) => plot(["name", "id"].map((y) => P.barY(rows, P.groupX({ y: "distinct" }, { x: "arm", y })))),
  ],
  ["classes", "age,score", (P) => plot(P.dot(rows, { ...xy, r: (d) => (d.id > 70_105 ? 5 : 2) }))],
  ["initials", "age,score", (P) => plot(P.text(rows, { ...xy, text: (d) => d.name.slice(-2) }))],
  ["a hidden axis", "score", (P) => plot(P.dot(rows, { x: "score", y: "name" }), { y: { axis: null } })],
  ["a hidden legend", "age,score", (P) => plot(P.dot(rows, { ...xy, fill: "name" }), { color: { legend: false } })],
  ["channels without a tip", "age,score", (P) => plot(P.dot(rows, { ...xy, channels: { who: "name", id: "id" } }))],
  ["labels for screen readers", "age,score", (P) => plot(P.dot(rows, { ...xy, ariaLabel: "name" }))],
])("with %s a figure publishes %s, and no name or id anywhere", async (_, fields, describe) => {
  const figure = await draw(describe, rows);
  expect(Object.keys(figure.rows[0]).join()).toBe(fields);
  expect(JSON.stringify(figure)).not.toMatch(/PRIVATE|70,?1\d\d/);
});

test("labelling one point publishes its name alone", async () => {
  const figure = await draw((P) => plot([P.dot(rows, xy), P.text(rows, P.selectMaxY({ ...xy, text: "name" }))]), rows);
  expect(new Set(JSON.stringify(figure).match(/PRIVATE-\d+/g))).toEqual(new Set(["PRIVATE-5"]));
});

test("a field is published when columns, a title or a tip asks for it", async () => {
  const named = await draw((P) => plot(P.dot(rows, xy)), rows, { columns: [{ key: "id" }] });
  expect(named.rows[0]).toEqual({ id: 70_100, age: 31, score: 1.25 });
  const titled = await draw((P) => plot(P.dot(rows, { ...xy, title: (d) => `Dr ${d.name}` })), rows);
  expect([titled.rows[0], tips(titled)[0]]).toEqual([{ name: "PRIVATE-0", age: 31, score: 1.25 }, ["Dr PRIVATE-0"]]);
  const tipped = await draw((P) => plot(P.dot(rows, { ...xy, channels: { Who: "name" }, tip: true })), rows);
  expect([Object.keys(tipped.rows[0]), tips(tipped)[0]]).toEqual([
    ["name", "age", "score"],
    ["Who PRIVATE-0", "age 31", "score 1.25"],
  ]);
});

test("whatever the data, a field that no mark is given stays out", async () => {
  const row = fc.record({ x: fc.integer({ min: 0, max: 99 }), g: fc.constantFrom("a", "b"), secret: fc.uuid() });
  const property = fc.asyncProperty(
    fc.array(row, { minLength: 1 }),
    fc.constantFrom("dot", "barX", "tickX", "boxX"),
    async (data, mark) => {
      const figure = await draw((P) => plot(P[mark](data, { x: "x", y: "g", tip: true })), data);
      expect(figure.rows).toEqual(data.map(({ x, g }) => ({ x, g })));
      expect(JSON.stringify(figure)).not.toContain(data[0].secret);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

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
  ["a map", (P) => plot(P.geo({ type: "FeatureCollection", features }, { fill: "scroe" }))],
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

test("a field that only some rows have, or that a function can do without, is no error", async () => {
  const sparse = [{ x: 1 }, { x: 2, note: "here" }];
  const figure = await draw((P) =>
    plot([
      P.text(sparse, { x: "x", text: "note" }),
      P.dot(sparse, { x: "x", r: (d) => d.size ?? 3, fill: (d) => (d === sparse[0] ? "red" : "blue") }),
    ]),
  );
  expect(figure.panels[0].wide[0].content).toMatch(/here.*fill="red".*fill="blue"/);
});
