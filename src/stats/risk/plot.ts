import type * as PlotLibrary from "@observablehq/plot";
import type { RiskRow } from "./curve.ts";

const PANELS = [
  { key: "meanAbsBias", name: "mean |bias|", words: "Mean absolute bias", colour: "#1f7fc0" },
  { key: "meanRmse", name: "mean RMSE", words: "Mean RMSE", colour: "#d55e00" },
] as const;

type Criterion = (typeof PANELS)[number]["key"];

/**
 * Options for `Plot.plot`: mean |bias| and mean RMSE against c in two panels, each marking c = 0.5 and its lowest
 * plotted point. Plot is passed in so that the statistics never load it.
 */
export function riskPlot(Plot: typeof PlotLibrary, curve: readonly RiskRow[]): PlotLibrary.PlotOptions[] {
  const rows = inOrder(curve);
  const [left, right] = [Math.min(rows[0].c, 0.4), Math.max(rows[rows.length - 1].c, 0.6)];
  const anchor = (c: number): "start" | "middle" | "end" => {
    const across = (c - left) / (right - left);
    return across < 0.2 ? "start" : across > 0.8 ? "end" : "middle";
  };
  return PANELS.map(({ key, name, colour }) => {
    const { row, atEdge } = lowest(rows, key);
    const label = `lowest ${atEdge ? "at the edge, " : "at "}c = ${row.c}`;
    // A curve that is all but flat must look so, and its ticks must fit.
    const least = row[key];
    const greatest = Math.max(...rows.map((each) => each[key]), least * 1.01, 1e-9);
    const decimals = Math.ceil(-Math.log10((greatest - least) / 7));
    return {
      marginLeft: Math.max(44, 26 + 7 * decimals),
      marginRight: 16,
      x: { label: "constant c", domain: [left, right], inset: 8, ticks: 5, labelArrow: "none" },
      y: {
        label: name,
        domain: [least, greatest],
        grid: true,
        ticks: 5,
        insetTop: 18,
        insetBottom: 28,
        labelArrow: "none",
      },
      marks: [
        Plot.ruleX([0.5], { strokeDasharray: "4 3", strokeOpacity: 0.55, insetTop: 14 }),
        Plot.text([0.5], { x: (c) => c, text: () => "c = 0.5", frameAnchor: "top", textAnchor: anchor(0.5) }),
        Plot.line(rows, { x: "c", y: key, stroke: colour, strokeWidth: 2 }),
        Plot.dot(rows.length <= 40 ? rows : [], { x: "c", y: key, fill: colour, r: 2 }),
        Plot.dot([row], { x: "c", y: key, stroke: "currentColor", r: 5.5 }),
        Plot.text([row], {
          x: "c",
          y: key,
          text: () => label,
          dy: 17,
          textAnchor: anchor(row.c),
          fill: "currentColor",
          stroke: "var(--paper, #fff)",
          strokeWidth: 5,
        }),
      ],
    };
  });
}

/** What `riskPlot` shows, in words, for a reader who cannot see it. */
export function riskAlt(curve: readonly RiskRow[]): string {
  const rows = inOrder(curve);
  const findings = PANELS.map(({ key, words }) => {
    const { row, atEdge } = lowest(rows, key);
    return `${words} is lowest at c = ${row.c}${atEdge ? ", the edge of the range" : ""}, where it is ${row[key].toPrecision(3)}.`;
  });
  return `Two curves against the constant c, from ${rows[0].c} to ${rows[rows.length - 1].c}. ${findings.join(" ")}`;
}

function inOrder(curve: readonly RiskRow[]): RiskRow[] {
  if (curve.length === 0) throw new RangeError("The curve is empty. Give at least one constant.");
  return curve.toSorted((one, two) => one.c - two.c);
}

function lowest(rows: RiskRow[], key: Criterion): { row: RiskRow; atEdge: boolean } {
  const row = rows.reduce((best, next) => (next[key] < best[key] ? next : best));
  return { row, atEdge: row === rows[0] || row === rows[rows.length - 1] };
}
