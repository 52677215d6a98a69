import type * as Plot from "@observablehq/plot";
import { formatTick, logTicks, ticksWithin } from "../../axes/log-ticks.ts";
import type { Estimate } from "./estimate.ts";
import { formatInterval, MEASURE_NAMES } from "./wording.ts";

export const MOST_FOREST_ROWS = 500;
const ROW_HEIGHT = 22;
const CHARACTER_WIDTH = 7;
const LONGEST_LABEL = 32;
const LEAST_AXIS_WIDTH = 300;
const MOST_TICKS = 7;
// Limits further from every estimate than this factor run off the axis, so that one cannot flatten the rest.
const FURTHEST_LIMIT = 1e4;

/**
 * A forest plot of estimates of one measure, as options for `Plot.plot`. An arrow marks a limit beyond the axis.
 * Without `figures`, the numbers beside each line are left out, which suits a narrow page.
 */
export function forestPlot(
  plot: typeof Plot,
  estimates: Estimate[],
  { figures = true }: { figures?: boolean } = {},
): { plot: Plot.PlotOptions; alt: string } {
  if (estimates.length === 0 || estimates.length > MOST_FOREST_ROWS) {
    throw new RangeError(`A forest plot shows 1 to ${MOST_FOREST_ROWS} tables, not ${estimates.length}.`);
  }
  const [least, most] = axisRange(estimates);
  const clamp = (value: number | null): number => Math.min(Math.max(value ?? NaN, least), most);
  const rows = estimates.map((each, row) => {
    const [estimate, lower, upper] = formatInterval(each);
    return {
      row,
      label: shorten(each.study ?? String(row + 1)),
      figures: each.estimate === null ? "uninformative" : `${estimate} [${lower}, ${upper}]`,
      x: isDrawable(each.estimate) ? each.estimate : NaN,
      x1: clamp(each.lower),
      x2: clamp(each.upper),
    };
  });
  const room = (key: "label" | "figures"): number => 20 + CHARACTER_WIDTH * Math.max(...rows.map((r) => r[key].length));
  const [marginLeft, marginRight] = [room("label"), figures ? room("figures") : 20];
  const axis = `${MEASURE_NAMES[estimates[0].measure]}, ${estimates[0].ratio}`;
  const arrows = (end: "x1" | "x2", edge: number, rotate: number): Plot.Markish =>
    plot.dot(
      rows.filter((row) => row[end] === edge),
      { x: end, y: "row", symbol: "triangle", rotate, r: 3, fill: "currentColor" },
    );
  return {
    alt: `Forest plot with ${rows.length} rows, each an estimate and its limits on a log scale. ${axis}.`,
    plot: {
      width: Math.max(640, marginLeft + LEAST_AXIS_WIDTH + marginRight),
      height: 56 + ROW_HEIGHT * rows.length,
      marginTop: 8,
      marginBottom: 48,
      marginLeft,
      marginRight,
      x: {
        type: "log",
        domain: [least, most],
        label: axis,
        labelAnchor: "center",
        labelArrow: false,
        ...ticks(least, most),
      },
      y: { type: "band", domain: rows.map(({ row }) => row), axis: null },
      marks: [
        plot.frame({ anchor: "bottom" }),
        plot.ruleX([1], { strokeDasharray: "3 3", strokeOpacity: 0.6 }),
        plot.ruleY(
          rows.filter(({ x1 }) => x1 > 0),
          { x1: "x1", x2: "x2", y: "row", strokeWidth: 1.5 },
        ),
        arrows("x1", least, -90),
        arrows("x2", most, 90),
        plot.dot(
          rows.filter(({ x }) => x > 0),
          { x: "x", y: "row", symbol: "square", r: 4, fill: "currentColor" },
        ),
        plot.text(rows, { text: "label", y: "row", frameAnchor: "left", dx: 4 - marginLeft }),
        plot.text(figures ? rows : [], { text: "figures", y: "row", frameAnchor: "right", dx: marginRight - 4 }),
      ],
    },
  };
}

function isDrawable(value: number | null): value is number {
  return value !== null && value > 1e-200 && value < 1e200;
}

/** Covers 1, the estimates and the limits within reach, with a little room at each end. */
function axisRange(estimates: Estimate[]): [number, number] {
  const centres = [1, ...estimates.map(({ estimate }) => estimate).filter(isDrawable)];
  const all = [...centres, ...estimates.flatMap(({ lower, upper }) => [lower, upper]).filter(isDrawable)];
  const least = Math.max(Math.min(...all), Math.min(...centres) / FURTHEST_LIMIT);
  const most = Math.min(Math.max(...all), Math.max(...centres) * FURTHEST_LIMIT);
  const room = most > least ? Math.exp(0.08 * (Math.log(most) - Math.log(least))) : 10;
  return [least / room, most * room];
}

/** An axis that spans little is nearly linear, and Plot's own ticks suit it. */
function ticks(least: number, most: number): Pick<Plot.ScaleOptions, "ticks" | "tickFormat"> {
  return {
    ticks: most < 6 * least ? 4 : ticksWithin(logTicks(least, most, MOST_TICKS), least, most),
    tickFormat: formatTick,
  };
}

/** One line of bounded length. Control characters go, since XML cannot hold them. */
function shorten(label: string): string {
  const characters = [...label.replace(/\p{Cc}+/gu, " ")];
  return characters.length > LONGEST_LABEL
    ? `${characters.slice(0, LONGEST_LABEL - 1).join("")}…`
    : characters.join("");
}
