// The grids are too large to keep as results, and quick to compute, so the figure computes them itself.
import type { Figure, FigureContext } from "recount";
import { type Cells, gridPoints, type Measure, pointRisk } from "recount/stats";
import { leastBy } from "../curves.ts";
import { type SettingParams, settingOf } from "../experiments/risk.ts";

interface Params {
  c: number;
  /** The bias at either end of the colour scale. */
  limit: number;
  maps: (SettingParams & { title: string })[];
}

interface View {
  labels: [string, string];
  step: number;
  /** Where a grid point lies on the map, if it is in the slice shown. */
  place(point: Cells): [number, number] | undefined;
}

const hundredths = (share: number): number => Math.round(100 * share);

const VIEWS: Record<Measure, View> = {
  or: {
    labels: ["π₁₁", "π₂₁"],
    step: 0.01,
    place: ({ a, b, c }) => (hundredths(a + b) === 50 ? [a, c] : undefined),
  },
  rr: { labels: ["π₁", "π₂"], step: 0.01, place: ({ a, c }) => [a, c] },
  // The bias depends on the margins alone, so the least π₁₁ that they allow stands for all.
  mr: {
    labels: ["π₁₊", "π₊₁"],
    step: 0.01,
    place: ({ a, b, c, d }) =>
      hundredths(Math.min(a, d)) === 1 ? [hundredths(a + b) / 100, hundredths(a + c) / 100] : undefined,
  },
  irr: { labels: ["λ₁", "λ₂"], step: 0.2, place: ({ a, c }) => [a, c] },
};

export function biasMaps({ params, Plot }: FigureContext<Params>): Figure {
  const maps = params.maps.map(({ title, ...setting }) => {
    const view = VIEWS[setting.measure];
    const { bias } = pointRisk(settingOf(setting), params.c);
    const rows = gridPoints(setting.design).flatMap((point, i) => {
      const place = view.place(point);
      return place ? { measure: setting.measure, x: place[0], y: place[1], bias: Number(bias[i].toFixed(4)) + 0 } : [];
    });
    return { title, view, rows };
  });
  const worst = maps.map(({ title, view, rows }) => {
    const { x, y, bias } = leastBy(rows, (row) => -row.bias);
    return `${title}: ${bias.toFixed(2)} at ${view.labels[0]} = ${x} and ${view.labels[1]} = ${y}`;
  });
  return {
    rows: maps.flatMap(({ rows }) => rows),
    columns: [
      { key: "measure", label: "Measure" },
      { key: "x", label: "Across" },
      { key: "y", label: "Up" },
      { key: "bias", label: "Bias" },
    ],
    plot: maps.map(({ title, view: { labels, step }, rows }) => {
      const [low, high] = [rows[0].x - step / 2, leastBy(rows, ({ x }) => -x).x + step / 2];
      const pixels = Math.round((high - low) / step);
      const extent = { x1: low, x2: high, y1: low, y2: high, width: pixels, height: pixels };
      return {
        title,
        height: 320,
        marginRight: 44,
        x: { label: labels[0], labelArrow: "none", ticks: 5 },
        y: { label: labels[1], labelArrow: "none", ticks: 5 },
        color: {
          type: "linear",
          scheme: "BuRd",
          domain: [-params.limit, params.limit],
          clamp: true,
          label: "bias of the log ratio",
        },
        marks: [
          Plot.raster(rows, { x: "x", y: "y", fill: "bias", ...extent, imageRendering: "pixelated", tip: true }),
          Plot.frame({ strokeOpacity: 0.4 }),
        ],
      };
    }),
    alt: `Heat maps of the bias at c = ${params.c}. The greatest values are as follows. ${worst.join("; ")}.`,
  };
}
