import type * as PlotLibrary from "@observablehq/plot";
import { formatTick, logTicks } from "../../axes/log-ticks.ts";
import type { Advice } from "./advise.ts";
import type { RiskRow } from "./curve.ts";
import { formatConstant } from "./wording.ts";

/** The colour of each criterion, for any figure that shows them. */
export const RISK_COLOURS = { bias: "#1f7fc0", rmse: "#d55e00" };

const PANELS = [
  { criterion: "bias", key: "meanAbsBias", name: "mean |bias|", words: "Mean absolute bias" },
  { criterion: "rmse", key: "meanRmse", name: "mean RMSE", words: "Mean RMSE" },
] as const;

type Panel = (typeof PANELS)[number];
type Best = Advice["best"];

/** A curve that rises to this many times its least value would flatten its trough on a linear axis. */
const STEEP = 3;
const MOST_TICKS = 7;
/** An optimum this many times beyond an end of the curve still joins it. */
const JUST_BEYOND = 1.05;

/**
 * Options for `Plot.plot`: mean |bias| and mean RMSE against c in two panels. Each marks c = 0.5 and the optimum in
 * `best`, or failing that its lowest point. Plot is passed in so that the statistics never load it.
 */
export function riskPlot(Plot: typeof PlotLibrary, curve: readonly RiskRow[], best?: Best): PlotLibrary.PlotOptions[] {
  return PANELS.map((panel) => {
    const { key, name } = panel;
    const colour = RISK_COLOURS[panel.criterion];
    const { rows, row, atEdge } = trough(curve, panel, best);
    const [left, right] = [Math.min(rows[0].c, 0.4), Math.max(rows[rows.length - 1].c, 0.6)];
    const anchor = (c: number): "start" | "middle" | "end" => {
      const across = (c - left) / (right - left);
      return across < 0.2 ? "start" : across > 0.8 ? "end" : "middle";
    };
    const label = `lowest ${atEdge ? "at the edge, " : "at "}c = ${formatConstant(row.c)}`;
    // A curve that is all but flat must look so, and its ticks must fit.
    const least = row[key];
    const greatest = Math.max(...rows.map((each) => each[key]), least * 1.01, 1e-9);
    const isLog = least > 0 && greatest > STEEP * least;
    // The axis starts at a tick below the trough, so that its depth can be read.
    const round = isLog ? logTicks(least, greatest, MOST_TICKS).filter((tick) => tick <= greatest) : undefined;
    const [floor, ticks] = [round?.[0] ?? least, round ?? 5];
    const decimals = isLog ? 3 : Math.ceil(-Math.log10((greatest - least) / 7));
    return {
      marginLeft: Math.max(44, 26 + 7 * decimals),
      marginRight: 16,
      x: { label: "constant c", domain: [left, right], inset: 8, ticks: 5, labelArrow: "none" },
      y: {
        label: name,
        type: isLog ? "log" : "linear",
        domain: [floor, greatest],
        nice: isLog ? false : 5,
        insetTop: 18,
        insetBottom: 28,
      },
      marks: [
        Plot.gridY({ ticks }),
        Plot.axisY({
          ticks,
          label: isLog ? `${name}, log scale` : name,
          labelArrow: "none",
          text: isLog ? formatTick : undefined,
        }),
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
export function riskAlt(curve: readonly RiskRow[], best?: Best): string {
  const findings = PANELS.map((panel) => {
    const { row, atEdge } = trough(curve, panel, best);
    const edge = atEdge ? ", the edge of the range" : "";
    return `${panel.words} is lowest at c = ${formatConstant(row.c)}${edge}, where it is ${row[panel.key].toPrecision(3)}.`;
  });
  const constants = curve.map(({ c }) => c);
  return `Two curves against the constant c, from ${Math.min(...constants)} to ${Math.max(...constants)}. ${findings.join(" ")}`;
}

/** A panel's rows in order, with its optimum if that is within reach, and the lowest of them. */
function trough(
  curve: readonly RiskRow[],
  { criterion, key }: Panel,
  best?: Best,
): { rows: RiskRow[]; row: RiskRow; atEdge: boolean } {
  if (curve.length === 0) throw new RangeError("The curve is empty. Give at least one constant.");
  const inOrder = (rows: readonly RiskRow[]): RiskRow[] => rows.toSorted((one, two) => one.c - two.c);
  const rows = inOrder(curve);
  const [first, last] = [rows[0], rows[rows.length - 1]];
  const optimum = best?.[criterion];
  if (optimum?.kind === "minimum" && optimum.c * JUST_BEYOND > first.c && optimum.c < last.c * JUST_BEYOND) {
    return { rows: inOrder([...rows, optimum]), row: optimum, atEdge: false };
  }
  const row = rows.reduce((lowest, next) => (next[key] < lowest[key] ? next : lowest));
  return { rows, row, atEdge: row === first || row === last };
}
