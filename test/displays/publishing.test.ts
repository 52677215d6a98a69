import fc from "fast-check";
import { expect, test } from "vitest";
import { drawing } from "../../src/displays/figure/draw.ts";
import { draw, elements, tips } from "./support.ts";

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
const headings = (figure) => [...new Set(figure.rows.flatMap(Object.keys))].join(" | ");
const inArm = (arm) => rows.filter((d) => d.arm === arm);

// biome-ignore format: a table
test.each<[string, string, (Plot) => object]>([
  ["named channels", "arm | age | score", (P) => plot(P.dot(rows, { ...xy, fill: "arm" }))],
  ["functions", "age | Share", (P) => plot(P.dot(rows, { x: (d) => d.age, y: (d) => 100 * d.score }), { y: { label: "Share" } })],
  ["functions under transforms", "x, from | x, to | y", (P) => plot(P.rectY(rows, P.binX({ y: "sum" }, { x: (d) => d.age / 10, y: (d) => d.score })))],
  ["bare arrays", "score | x", (P) => plot(P.lineY(rows.map((d) => d.score)))],
  ["arrays as channels", "age | score", (P) => plot(P.dot({ length: 12 }, { x: rows.map((d) => d.age), y: rows.map((d) => d.score) }))],
  ["dates", "day | score", (P) => plot(P.line(rows, { x: (d) => new Date(d.day), y: "score" }))],
  ["facets", "arm | age | score", (P) => plot(P.dot(rows, xy), { facet: { data: rows, x: "arm" } })],
  ["panels with titles", "panel | age | score", (P) => ["drug", "placebo"].map((arm) => plot(P.dot(inArm(arm), xy), { title: arm }))],
  ["panels of the same rows", "age | score", (P) => [plot(P.tickX(rows, { x: "age" })), plot(P.tickX(rows, { x: "score" }))]],
  ["series", "age | score", (P) => plot([P.line(rows, { ...xy, z: "name" }), P.line(rows, { ...xy, z: "id", tip: true })])],
  ["sorting and filtering", "age | score", (P) => plot(P.dot(rows, { ...xy, sort: "name", filter: (d) => d.hiv === 1 }))],
  ["counting", "arm | id (bar)", (P) => plot(P.barY(rows, P.groupX({ y: "distinct" }, { x: "arm", y: "id" })))],
  ["classes", "age | score | r", (P) => plot(P.dot(rows, { ...xy, r: (d) => (d.id > 70_105 ? 5 : 2) }))],
  ["initials", "age | score | text", (P) => plot(P.text(rows, { ...xy, text: (d) => d.name.slice(-2) }))],
  ["a moving mean", "age | score | score (line)", (P) => plot([P.dot(rows, xy), P.line(rows, P.windowY(3, xy))])],
  ["shares of a stack", "arm | score (bar)", (P) => plot(P.barY(rows, { x: "arm", y: "score", offset: "normalize" }))],
  ["hexagons", "age | score | Frequency", (P) => plot(P.dot(rows, P.hexbin({ fill: "count" }, xy)))],
  ["a fitted line", "", (P) => plot(P.linearRegressionY(rows, { ...xy, tip: true }))],
  ["reference lines", "age | score", (P) => plot([P.ruleY([0]), P.text([40], { x: (x) => x }), P.dot(rows, xy)])],
  ["a hidden axis", "score", (P) => plot(P.dot(rows, { x: "score", y: "name" }), { y: { axis: null } })],
  ["a hidden axis of numbers", "score", (P) => plot(P.dot(rows, { x: "score", y: "id" }), { y: { ticks: [] } })],
  ["an axis that renames", "score | name (dot)", (P) => plot(P.dot(rows, { x: "score", y: "name" }), { y: { tickFormat: (_, i) => `No. ${i}` } })],
  ["an axis mark that renames", "score", (P) => plot([P.axisY({ tickFormat: () => "?" }), P.dot(rows, { x: "score", y: "name" })])],
  ["a hidden legend", "age | score", (P) => plot(P.dot(rows, { ...xy, fill: "name" }), { color: { legend: false } })],
  ["a hidden ramp", "age | score", (P) => plot(P.dot(rows, { ...xy, fill: "id" }), { color: { legend: false } })],
  ["a legend that another panel hides", "age | score", (P) => [true, false].map((legend) => plot(P.dot(rows, { ...xy, fill: "name" }), { color: { legend } }))],
  ["a legend that renames colours and symbols at once", "age | score | name (dot)", (P) => plot(P.dot(rows, { ...xy, fill: "name", symbol: "name" }), { color: { tickFormat: (_, i) => `No. ${i}` } })],
  ["a legend that another panel renames", "age | score | name (dot)", (P) => [{ tickFormat: (_, i) => `No. ${i}` }, {}].map((color) => plot(P.dot(rows, { ...xy, fill: "name" }), { color }))],
  ["colours past the end of the ramp", "age | score", (P) => plot(P.dot(rows, { ...xy, fill: "id" }), { color: { domain: [0, 9] } })],
  ["sizes that are held at the largest", "age | score", (P) => plot(P.dot(rows, { ...xy, r: "id" }), { r: { domain: [0, 9], clamp: true } })],
  ["unseen dots over a histogram", "age, from | age, to | Frequency", (P) => plot([P.rectY(rows, P.binX({ y: "count" }, { x: "age" })), P.dot(rows, { x: "age", title: "name", fill: "red", fillOpacity: 0 })])],
  ["colours that the legend lacks", "age | score", (P) => plot(P.dot(rows, { ...xy, fill: "name" }), { color: { domain: ["other"], unknown: "grey" } })],
  ["channels without a tip", "age | score", (P) => plot(P.dot(rows, { ...xy, channels: { text: "name", height: "id" } }))],
  ["a tip that hides and shortens", "age | score | who", (P) => plot(P.dot(rows, { ...xy, channels: { who: "name", id: "id" }, tip: { format: { id: false, who: (name) => name[0] } } }))],
  ["a pointer effect", "age | score", (P) => plot([P.dot(rows, xy), P.text(rows, P.pointer({ ...xy, text: "name" }))])],
  ["labels for screen readers", "age | score", (P) => plot(P.dot(rows, { ...xy, ariaLabel: "name" }))],
])("with %s a figure publishes %s, and no name or id anywhere", async (_, expected, describe) => {
  const figure = await draw(describe, rows);
  expect(headings(figure)).toBe(expected);
  expect(JSON.stringify(figure)).not.toMatch(/PRIVATE|70,?1\d\d/);
});

test("a histogram publishes its bins, even if it returns no rows", async () => {
  const histogram = (P) => plot(P.rectY(rows, P.binX({ y: "count" }, { x: "age", interval: 25 })));
  const bins = [
    { Frequency: 7, "age, from": 25, "age, to": 50 },
    { Frequency: 5, "age, from": 50, "age, to": 75 },
  ];
  expect((await draw(histogram, rows)).rows).toEqual(bins);
  expect((await draw(histogram, [])).rows).toEqual(bins);
  expect((await draw((P) => plot(P.dot(rows, xy)), [])).rows).toEqual([]);
});

test("a box plot publishes a row for each box, and its outliers", async () => {
  const data = [1, 2, 3, 4, 50].map((v) => ({ g: "a", v }));
  expect((await draw((P) => plot(P.boxX(data, { x: "v", y: "g" })), data)).rows).toEqual([
    { g: "a", v: 50 },
    { g: "a", "v (rule), from": 1, "v (rule), to": 4, "v (bar), from": 2, "v (bar), to": 4, "v (tick)": 3 },
  ]);
});

test("marks over the same rows give one table, in the rows' order, with their exact values", async () => {
  const data = [0.3, 0.1, 0.2].map((v, i) => ({ g: "a", v, w: i + 5, note: "n" }));
  const marks = (P) => [P.barY(data, { x: "g", y: "v", sort: "v" }), P.dot(data.slice(1), { x: "g", y: "w" })];
  expect((await draw((P) => plot(marks(P)), data)).rows).toEqual([
    { g: "a", v: 0.3 },
    { g: "a", v: 0.1, w: 6 },
    { g: "a", v: 0.2, w: 7 },
  ]);
});

test("a mark with other rows than those returned publishes its own", async () => {
  const target = [{ age: 40, goal: 9, name: "PRIVATE" }];
  const figure = await draw((P) => plot([P.dot(rows, xy), P.dot(target, { x: "age", y: "goal" })]), rows);
  expect(figure.rows.slice(11)).toEqual([
    { age: 64, score: 6.25 },
    { age: 40, goal: 9 },
  ]);
});

test("names that were thinned for room are all published, but not those that the author left out", async () => {
  const many = Array.from({ length: 200 }, (_, v) => ({ name: `n${v}`, v }));
  const named = async (x) => {
    const figure = await draw((P) => plot(P.barY(many, { x: "name", y: "v" }), { x }), many);
    return figure.rows.filter((row) => "name" in row).length;
  };
  expect([await named({}), await named({ ticks: ["n3"] })]).toEqual([200, 1]);
});

test("labelling one point publishes its name alone", async () => {
  const figure = await draw((P) => plot([P.dot(rows, xy), P.text(rows, P.selectMaxY({ ...xy, text: "name" }))]), rows);
  expect(new Set(JSON.stringify(figure).match(/PRIVATE-\d+/g))).toEqual(new Set(["PRIVATE-5"]));
});

test("a field is published when columns, a title or a tip asks for it", async () => {
  const named = await draw((P) => plot(P.dot(rows, xy)), rows, { columns: [{ key: "id" }] });
  expect(named.rows[0]).toEqual({ id: 70_100, age: 31, score: 1.25 });
  const binned = await draw((P) => plot(P.rectY(rows, P.binX({}, { x: "age" }))), rows, { columns: [{ key: "id" }] });
  expect(binned.rows).toEqual(rows.map(({ id }) => ({ id })));
  const titled = await draw((P) => plot(P.dot(rows, { ...xy, title: (d) => `Dr ${d.name}` })), rows);
  expect([titled.rows[0], tips(titled)[0]]).toEqual([
    { age: 31, score: 1.25, title: "Dr PRIVATE-0" },
    ["Dr PRIVATE-0"],
  ]);
  const tipped = await draw((P) => plot(P.dot(rows, { ...xy, channels: { Who: "name" }, tip: true })), rows);
  expect([Object.keys(tipped.rows[0]), tips(tipped)[0]]).toEqual([
    ["name", "age", "score"],
    ["Who PRIVATE-0", "age 31", "score 1.25"],
  ]);
});

test("what lies beyond the edge is not in the drawing, but for the points that a line needs to get there", async () => {
  const marks = (P) => [P.dot(rows, { ...xy, title: "name" }), P.line(rows, xy)];
  const figure = await draw((P) => plot(marks(P), { clip: true, x: { domain: [30, 38] } }), rows);
  expect(figure.rows.map((row) => Reflect.get(row, "age"))).toEqual([31, 34, 37]);
  expect(new Set(JSON.stringify(figure).match(/PRIVATE-\d+/g)).size).toBe(3);
  expect(elements(figure, ".wide [clip-path] path")[0].getAttribute("d").match(/[ML]/g)).toHaveLength(5);
});

test.each<[string, object]>([
  ["dot", { opacity: (d) => d.hiv }],
  ["dot", { strokeOpacity: (d) => 5 * d.hiv }],
  ["dot", { strokeWidth: (d) => d.hiv }],
  ["dot", { fill: (d) => (d.hiv ? "red" : "#f000") }],
  ["barY", { fill: (d) => (d.hiv ? "red" : "transparent") }],
  ["ruleX", { stroke: (d) => (d.hiv ? "red" : "none") }],
  ["text", { text: "name", fontSize: (d) => 9 * d.hiv }],
  ["image", { src: "./a.png", opacity: (d) => d.hiv }],
  ["line", { z: "hiv", strokeOpacity: (d) => d.hiv }],
])("a %s with no colour or size is nowhere (%o)", async (mark, options) => {
  const figure = await draw((P) => plot(P[mark](rows, { ...xy, title: "name", ...options })), rows);
  expect(figure.rows.map((row) => Reflect.get(row, "age"))).toEqual([34, 40, 46, 52, 58, 64]);
  expect(JSON.stringify(figure)).not.toMatch(/PRIVATE-\d?[02468]/);
});

test.each([{ opacity: 0 }, { fill: "none" }, { color: "transparent" }])(
  "an axis with %o names nobody",
  async (options) => {
    const figure = await draw((P) => plot([P.dot(rows, { x: "age", y: "name" }), P.axisY(options)]), rows);
    expect(headings(figure)).toBe("age");
    expect(JSON.stringify(figure)).not.toContain("PRIVATE");
  },
);

test("an unseen mark is published if it asks for a tip, or has markers", async () => {
  const count = async (mark) => (await draw((P) => plot(mark(P)), rows)).rows.length;
  expect(await count((P) => P.dot(rows, { ...xy, r: 0 }))).toBe(0);
  expect(await count((P) => P.dot(rows, { ...xy, opacity: 0, tip: true }))).toBe(12);
  expect(await count((P) => P.line(rows, { ...xy, strokeOpacity: 0, marker: "dot" }))).toBe(12);
});

test("a colour scale of steps publishes the step, and not the value", async () => {
  const data = [1234, 3000, 4567, 8765].map((income, x) => ({ x, income }));
  const color = { type: "threshold", domain: [3000, 6000] };
  const figure = await draw((P) => plot(P.dot(data, { x: "x", fill: "income" }), { color }), data);
  const steps = ["below 3,000", "3,000 to 6,000", "3,000 to 6,000", "6,000 or more"];
  expect(figure.rows).toEqual(steps.map((step, x) => ({ x, "income (dot)": step })));
  expect(tips(figure)[0]).toContain("income below 3,000");
});

test("a value that rounding has put past the end of a ramp is published", async () => {
  const data = [{ x: 1, r: 1 + Number.EPSILON }];
  const figure = await draw((P) => plot(P.cell(data, { x: "x", fill: "r" }), { color: { domain: [-1, 1] } }), data);
  expect(figure.rows).toEqual(data);
});

test("a line on a map publishes the places in view, and has its tips there", async () => {
  const track = [0, 30, 170].map((lon) => ({ lon, lat: 0 }));
  const map = { projection: "orthographic", width: 400, height: 400 };
  const figure = await draw((P) => plot(P.line(track, { x: "lon", y: "lat" }), map), track);
  expect(figure.rows).toEqual(track.slice(0, 2));
  expect(figure.panels[0].wide[0].targets).toBe("[[[0,200,200],[1,300,200]]]");
});

test("a raster publishes the samples of a grid", async () => {
  const grid = rows.map(({ score }, i) => ({ x: i % 4, y: i >> 2, score }));
  expect((await draw((P) => plot(P.raster(grid, { x: "x", y: "y", fill: "score" })), grid)).rows).toEqual(grid);
});

test("the returned rows are stored, as far as a result can hold them", async () => {
  const returned = [{ day: new Date("2024-03-10"), n: 1, name: null, tags: ["a"], big: 1n, none: undefined }];
  const figure = await drawing(() => ({ rows: returned, alt: "A.", plot: {} }))({} as never);
  expect(figure.returned).toEqual([{ day: "2024-03-10", n: 1, name: null }]);
});

test("whatever the data, fields that are drawn as they are give the rows back, and nothing else", async () => {
  const row = fc.record({ x: fc.integer({ min: 0, max: 99 }), g: fc.constantFrom("a", "b"), secret: fc.uuid() });
  const marks = fc.constantFrom("dot", "barX", "tickX", "line");
  const property = fc.asyncProperty(fc.array(row, { minLength: 1 }), marks, async (data, mark) => {
    const figure = await draw((P) => plot(P[mark](data, { x: "x", y: "g", tip: true })), data);
    expect(figure.rows).toEqual(data.map(({ x, g }) => ({ x, g })));
    expect(JSON.stringify(figure)).not.toContain(data[0].secret);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

const on = { x: "t", y: "income" };
const others = (d) => !d.isSecret;
/** None of these draws the name or the income of a middling person. */
const DISCREET = {
  bin: (P, data, more) => plot(P.rectY(data, P.binX({ y: "count" }, { x: "income", ...more }))),
  group: (P, data, more) => plot(P.barY(data, P.groupX({ y: "sum" }, { x: "g", y: "income", ...more }))),
  hexbin: (P, data, more) => plot(P.dot(data, P.hexbin({ r: "count" }, { ...on, ...more }))),
  density: (P, data, more) => plot(P.density(data, { ...on, thresholds: 3, ...more })),
  contour: (P, data, more) => plot(P.contour(data, { ...on, fill: "income", pixelSize: 20, ...more })),
  raster: (P, data, more) => plot(P.raster(data, { ...on, fill: "income", pixelSize: 20, ...more })),
  box: (P, data, more) => plot(P.boxX(data, { x: "income", y: "g", ...more })),
  regression: (P, data, more) => plot(P.linearRegressionY(data, { ...on, ...more })),
  hull: (P, data, more) => plot(P.hull(data, { ...on, ...more })),
  window: (P, data, more) => plot(P.line(data, P.windowY({ k: 3, reduce: "sum", strict: true }, { ...on, ...more }))),
  normalize: (P, data, more) => plot(P.line(data, P.normalizeY("sum", { ...on, ...more }))),
  stack: (P, data, more) => plot(P.barY(data, { x: "g", y: "income", z: "name", offset: "normalize", ...more })),
  filter: (P, data, more) => plot(P.dot(data, { ...on, title: "name", filter: others, ...more })),
  select: (P, data, more) => plot(P.text(data, P.selectMaxY({ ...on, text: "name", ...more }))),
  limit: (P, data, more) => plot(P.barX(data, { x: "income", y: "name", sort: { y: "-x", limit: 1 }, ...more })),
  domain: (P, data, more) => plot(P.dot(data, { ...on, title: "name", ...more }), { y: { domain: [0, 100] } }),
  facet: (P, data, more) => plot(P.dot(data, { ...on, ...more, fx: "isSecret" }), { fx: { domain: [false] } }),
  gap: (P, data, more) => plot(P.line(data, { x: (d) => (d.isSecret ? null : d.t), y: "income", ...more })),
  classes: (P, data, more) => plot(P.dot(data, { x: "t", y: (d) => Math.round(d.income / 1e5), ...more })),
  order: (P, data, more) => plot(P.line(data, { x: "t", y: "t", z: "name", sort: "income", ...more })),
  bare: (P, data) =>
    plot(
      P.rectY(
        data.map((d) => d.income),
        P.binX(),
      ),
    ),
  render: (P, data, more) => {
    const render = (index, ...rest) =>
      rest.at(-1)(
        index.filter((i) => others(data[i])),
        ...rest.slice(0, -1),
      );
    return plot(P.dot(data, { ...on, title: "name", render, ...more }));
  },
};

test.each(Object.keys(DISCREET))("a secret that %s does not draw is nowhere, in any company", async (kind) => {
  const incomes = (min) => fc.array(fc.integer({ min, max: min + 99_999 }), { minLength: 5, maxLength: 5 });
  const property = fc.asyncProperty(
    fc.tuple(incomes(200_000), incomes(700_000)),
    fc.integer({ min: 41_000, max: 58_000 }).map((tens) => 10 * tens + 7),
    fc.record({ tip: fc.boolean(), fx: fc.constantFrom(undefined, "g") }),
    fc.constantFrom(...Object.keys(DISCREET)),
    async ([low, high], secret, more, beside) => {
      // One more above than below, so that the secret is no median.
      const data = [...low, secret, ...high, 800_000, 900_000].map((income, t) => {
        const isSecret = income === secret;
        return { t, g: "a", income, isSecret, name: isSecret ? "PRIVATE" : `n${t}`, note: "PRIVATE" };
      });
      const figure = await draw((P) => [kind, beside].map((name) => DISCREET[name](P, data, more)), data);
      const text = JSON.stringify(figure).replace(/(?<=\d),(?=\d{3}\b)/g, "");
      expect(text + JSON.stringify(figure.rows)).not.toMatch(new RegExp(`PRIVATE|(?<![\\d.])${secret}(?!\\d)`));
    },
  );
  await fc.assert(property, { seed: kind.length, numRuns: 4 });
});
