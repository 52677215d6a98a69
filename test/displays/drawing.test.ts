import { Resvg } from "@resvg/resvg-js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { drawing } from "../../src/displays/figure/draw.ts";
import { figureHtml, figureSvg } from "../../src/displays/figure/markup.ts";
import { enclosingTicks } from "../../src/displays/figure/ticks.ts";
import * as gallery from "../fixtures/figures/gallery.ts";
import { draw, elements, tips, words } from "./support.ts";

const drawn = (name) => drawing(Reflect.get(gallery, name))({} as never);

// Open the files to see them. After a change that was meant, run vitest with --update.
test.each(["bars", "forest", "years", "powers", "histogram"])("%s looks as it did", async (name) => {
  await expect(figureSvg(await drawn(name))).toMatchFileSnapshot(`../fixtures/figures/${name}.svg`);
});

test.each(Object.keys(gallery))("%s makes a file that stands alone, the same each time", async (name) => {
  const svg = figureSvg(await drawn(name));
  expect(svg).not.toMatch(/var\(|light-dark|<style|NaN|undefined|visibility="hidden"|PRIVATE/);
  expect(new Resvg(svg, { font: { loadSystemFonts: false } }).width).toBeGreaterThan(300);
  expect(figureSvg(await drawn(name))).toBe(svg);
});

test.each([
  ["areaY", { x: "t", y1: "low", y2: "high" }],
  ["areaX", { y: "t", x1: "low", x2: "high" }],
])("%s does not join one group's band to the next", async (mark, channels) => {
  const rows = ["a", "b"].flatMap((arm) => [0, 1, 2].map((t) => ({ arm, t, low: t, high: t + 1 })));
  const figure = await draw((Plot) => ({ marks: [Plot[mark](rows, { ...channels, fill: "arm" })] }), rows);
  const outlines = elements(figure, ".wide path[fill]").map((path) => path.getAttribute("d"));
  expect(outlines.map((outline) => outline.match(/[ML]/g).length)).toEqual([6, 6]);
});

test("Plot's own options win", async () => {
  const figure = await drawn("options");
  const [plot] = elements(figure, ".wide [data-targets]");
  expect(plot.getAttribute("height")).toBe("1060");
  expect(plot.innerHTML).toMatch(/style="font-size:20px".*translate\(150,/);
  expect(words(figure)).toEqual(expect.arrayContaining(["SUB", "CAP", "Group i", expect.stringContaining("NOTE")]));
  expect(new Set([...plot.querySelectorAll("circle")].map((dot) => dot.getAttribute("fill"))).size).toBe(9);

  const own = await draw((P) => ({
    width: 500,
    height: 120,
    marginLeft: 90,
    x: { type: "log", ticks: [2, 7], tickFormat: ".1f" },
    color: { range: ["red"] },
    marks: [P.dotX([1, 9], { fill: () => "a" })],
  }));
  expect(own.panels[0].wide[0]).toMatchObject({
    width: 500,
    height: 120,
    content: expect.stringContaining('cx="90" cy="54" r="3" fill="red"'),
  });
  expect(words(own)).toEqual(["2.0", "7.0"]);
});

test("forty categories get forty colours", async () => {
  const figure = await draw((P) => ({ marks: [P.dotX(Array(40).fill(1), { fill: (_, i) => `g${i}` })] }));
  expect(new Set(elements(figure, ".wide circle").map((dot) => dot.getAttribute("fill"))).size).toBe(40);
});

test("a legend is drawn as its marks are", async () => {
  const row = (g) => [0, 1].map((x) => ({ x, y: x, g }));
  const xy = { x: "x", y: "y" };
  const figure = await draw((P) => ({
    marks: [
      P.areaY(row("band"), { ...xy, fill: "g", fillOpacity: 0.3 }),
      P.line(row("dashed"), { ...xy, stroke: "g", strokeDasharray: "4 2" }),
      P.dot(row("hollow"), { ...xy, stroke: "g" }),
    ],
  }));
  expect(figure.legend.map(({ content }) => content)).toEqual([
    expect.stringMatching(/<rect [^>]*fill-opacity="0.3".*band/),
    expect.stringMatching(/<line [^>]*stroke-dasharray="4 2".*dashed/),
    expect.stringMatching(/<path [^>]*fill="none" stroke="#.*hollow/),
  ]);
});

test("years have no commas or halves, on axes, in ramps or in tips, and other numbers keep them", async () => {
  const rows = [2019, 2020, 2021].map((year) => ({ year, n: 3 * year }));
  const figure = await draw((P) => ({
    marks: [P.dot(rows, { x: "year", y: "n", fill: "year" }), P.text(rows.slice(2), { x: "year", text: "year" })],
  }));
  expect(words(figure).filter((word) => word.startsWith("2"))).toEqual(["2019", "2020", "2021", "2021"]);
  expect(figureHtml(figure)).not.toContain("2,0");
  expect(tips(figure)[0]).toEqual(["year 2019", "n 6,057"]);
});

test("log ticks are round, rise, and enclose the data", () => {
  const exponent = fc.double({ min: -30, max: 30, noNaN: true });
  const property = fc.property(
    exponent,
    fc.double({ min: 0.01, max: 40, noNaN: true }),
    fc.constantFrom(2, 10),
    fc.integer({ min: 2, max: 12 }),
    (start, length, base, count) => {
      const [least, most] = [10 ** start, 10 ** (start + length)];
      const ticks = enclosingTicks(least, most, count, base);
      expect(ticks[0] / least).toBeLessThan(1 + 1e-8);
      expect(ticks.at(-1) / most).toBeGreaterThan(1 - 1e-8);
      expect(ticks).toEqual([...new Set(ticks)].sort((a, b) => a - b));
      expect(ticks.length).toBeLessThanOrEqual(count + 4);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(enclosingTicks(0.03, 4, 10)).toEqual([0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5]);
});

test("every tick that a log axis is given has a label", async () => {
  const ticks = [0.007, 0.08, 0.9, 60, 7000];
  const figure = await draw((P) => ({ x: { type: "log", ticks }, marks: [P.dotX([0.001, 1e4])] }));
  expect(words(figure)).toEqual(["0.007", "0.08", "0.9", "60", "7,000"]);
});

test("an axis that is given as a mark has its long names broken or tilted", async () => {
  const names = (count) => Array.from({ length: count }, (_, i) => `Northern Territories ${i}`);
  const labels = async (count) => {
    const figure = await draw((P) => ({ marks: [P.axisX({ label: "Place" }), P.tickX(names(count))] }));
    return elements(figure, ".wide text")[0].outerHTML;
  };
  expect(await labels(7)).toMatch(/<tspan.*Northern<\/tspan>/);
  expect(await labels(16)).toContain("rotate(-45)");
});

test("an axis that is given as a mark gets the same ticks", async () => {
  const drawnWith = (guides) => draw((P) => ({ x: { type: "log" }, marks: [guides(P), P.dotX([0.03, 4])] }));
  const round = await drawnWith((P) => [P.axisX({ anchor: "top" }), P.gridX()]);
  expect(words(round)).toEqual(["0.02", "0.05", "0.1", "0.2", "0.5", "1", "2", "5"]);
  expect(elements(round, ".wide line")).toHaveLength(8);
  expect(words(await drawnWith((P) => P.axisX({ ticks: [0.08, 0.9], tickFormat: ".0%" })))).toEqual(["8%", "90%"]);
  expect(words(await drawnWith((P) => P.axisX([1], { text: () => "one" })))).toEqual(["one"]);
});

describe("tips", () => {
  const rows = [
    { g: "a", s: "u", v: 0.000123456 },
    { g: "a", s: "w", v: 2 },
  ];

  test("give a stacked bar's own length, and small values their digits", async () => {
    const figure = await draw((P) => ({ marks: [P.barY(rows, { x: "g", y: "v", fill: "s" }), P.ruleY([0])] }));
    expect(tips(figure).map((lines) => lines.sort())).toEqual([
      ["g a", "s u", "v 0.0001235"],
      ["g a", "s w", "v 2"],
    ]);
  });

  test("use the words of an axis that is a mark, or else of a column", async () => {
    const marks = (P) => [P.axisX({ label: "Dose" }), P.dot(rows, { x: "v", y: "s", fill: "g" })];
    const columns = [
      { key: "v", label: "Amount" },
      { key: "g", label: "Group" },
      { key: "s", label: "$s_1$" },
    ];
    expect(tips(await draw((P) => ({ marks: marks(P) }), rows, { columns }))[1].sort()).toEqual([
      "Dose 2",
      "Group a",
      "s w",
    ]);
  });

  test("give each cell of a raster, but no value that its colour does not show", async () => {
    const cells = [
      [0, 0, 0.25],
      [1, 0, 7],
      [0, 1, 0.5],
    ].map(([x, y, v]) => ({ x, y, v }));
    const options = { x: "x", y: "y", fill: "v", x1: -0.5, y1: -0.5, x2: 1.5, y2: 1.5, width: 2, height: 2 };
    const figure = await draw((P) => ({ color: { domain: [0, 1], clamp: true }, marks: [P.raster(cells, options)] }));
    const [{ lines }] = JSON.parse(elements(figure, "[data-targets]")[0].getAttribute("data-targets"));
    expect(Object.fromEntries(lines.map(({ label, texts }) => [label, texts]))).toEqual({
      x: ["0", "1"],
      y: ["1", "0"],
      v: ["0.5", null, "0.25", ""],
    });
  });

  test("follow the mark's own options", async () => {
    const tipsOf = async (marks) => tips(await draw((P) => ({ marks: marks(P) })));
    const xy = { x: "v", y: "s" };
    expect(await tipsOf((P) => [P.dot(rows, { ...xy, pointerEvents: "none" })])).toEqual([]);
    expect(await tipsOf((P) => [P.boxX(rows, { ...xy, tip: false })])).toEqual([]);
    expect(
      await tipsOf((P) => [P.rectY(rows, P.binX({}, { x: "v", tip: false })), P.dot(rows, { x: "v" })]),
    ).toHaveLength(2);
    expect(
      await tipsOf((P) => [P.barX(rows, xy), P.dot(rows, { ...xy, tip: { format: { x: ".0%", y: false } } })]),
    ).toEqual([["v 0%"], ["v 200%"]]);
    expect(await tipsOf((P) => [P.dot(rows, xy), P.tip(rows, P.pointer({ ...xy, title: "s" }))])).toEqual([
      ["u"],
      ["w"],
    ]);
  });
});

test.each(["dot", "rect", "barY", "cell", "ruleX", "tickY", "vector", "link", "arrow", "image", "text"])(
  "a long %s mark is drawn as it would be in a full DOM",
  async (name) => {
    const rows = Array.from({ length: 620 }, (_, i) => ({
      a: i % 7,
      b: i / 3,
      note: i % 2 ? "<b>" : "",
      link: i % 5 ? null : "a?b&c",
    }));
    const ends = /^(rect|link|arrow)/.test(name)
      ? { x1: "a", x2: "b", y1: "a", y2: "b" }
      : { x: "a", y: name === "cell" ? "a" : "b" };
    const options = {
      ...ends,
      stroke: (d) => (d.a ? "red" : null),
      strokeOpacity: "b",
      title: "note",
      href: "link",
      markerEnd: "arrow",
      mixBlendMode: "multiply",
      src: "./a.png",
      clip: true,
    };
    const items = async (render) => {
      const figure = await draw((P) => ({ width: 400, marks: [P[name](rows, { ...options, render })] }));
      return elements(figure, "[style], a").map((item) =>
        item.outerHTML.replace(/<marker.*?<\/marker>|p\w{8}-\d+/g, ""),
      );
    };
    const inFullDom = await items((index, scales, values, frame, context, next) =>
      next(index, scales, values, frame, context),
    );
    expect(inFullDom.length).toBeGreaterThan(500);
    expect(await items(undefined)).toEqual(inFullDom);
  },
);

test("a link from the data does not become a script by losing a character that XML forbids", async () => {
  const rows = ["java\u0001script:alert(1)", "https://example.org/"].map((link, x) => ({ x, link }));
  const figure = await draw((P) => ({ marks: [P.dot(rows, { x: "x", href: "link" })] }));
  const links = elements(figure, "[href]").map((link) => link.getAttribute("href"));
  expect(new Set(links)).toEqual(new Set(["https://example.org/"]));
});

test("text from the data stays text", async () => {
  const rows = [{ name: `</text><b>'"&\u0001`, link: " JavaScript:alert(1)" }];
  const figure = await draw((P) => ({
    title: rows[0].name,
    marks: [P.dot(rows, { x: "name", fill: "name", href: "link" })],
  }));
  expect(elements(figure, "b, [href]")).toEqual([]);
  expect(JSON.parse(elements(figure, "[data-tips]")[0].getAttribute("data-tips")).values[0][1]).toBe(rows[0].name);
  expect(() => new Resvg(figureSvg(figure), { font: { loadSystemFonts: false } })).not.toThrow();
});
