// The room that a drawing's labels need around its frame.
import type { PlotOptions } from "@observablehq/plot";
import { groups, max, min } from "d3";
import type { SvgPart } from "./compose.ts";
import { type Margins, marksOf } from "./marks.ts";
import type { Label } from "./measure.ts";
import type { Sketch } from "./sketch.ts";
import { TEXT_REACH } from "./visible-items.ts";

export type Size = { width: number; height: number };
type Side = keyof Margins;

/** The least margins, which line up the frames of panels that stand side by side. */
export const LEAST_MARGINS: Margins = { marginTop: 30, marginRight: 20, marginBottom: 42, marginLeft: 48 };
/** As a share of the drawing, so that some is left for the data. */
export const LARGEST_MARGIN = 0.45;
export const GAP = 4;
/** A margin that grows, as for tilted labels, does not squeeze the frame below this height. */
const KEPT_HEIGHT = 200;
/** From one line of the usual text to the next. Larger text needs less than its own size between baselines. */
const LINE_HEIGHT = 16;

const SIDES: Side[] = ["marginTop", "marginRight", "marginBottom", "marginLeft"];

export function ownMargins(options: PlotOptions): Partial<Margins> {
  const given = SIDES.map((side) => [side, options[side] ?? options.margin]);
  return Object.fromEntries(given.filter(([, margin]) => margin !== undefined));
}

/** As in Plot, a mark can ask for a wider margin. */
export function leastMargins(options: PlotOptions): Margins {
  const least = (side: Side): number =>
    Math.max(options.projection ? 1 : LEAST_MARGINS[side], ...marksOf(options).map((mark) => mark[side] || 0));
  return Object.fromEntries(SIDES.map((side) => [side, least(side)])) as Margins;
}

/** Those margins that must be wider, apart from the `fixed` ones. */
export function marginsForLabels(sketch: Sketch, fixed: Partial<Margins>, canGrow: boolean): Partial<Margins> {
  const margins: Partial<Margins> = {};
  const names = axisNames(sketch);
  const others = nearLabels(sketch).filter((label) => !names.includes(label));
  for (const side of SIDES.filter((side) => !(side in fixed))) {
    const isUpright = side === "marginLeft" || side === "marginRight";
    // The name of an axis keeps to the edge, whatever the margin, and the other labels must clear it.
    const atEdge = names.filter((name) => name.isRotated === isUpright && clearance(name, side, sketch) < 2 * GAP);
    const thickness = ({ left, right, top, bottom }: Label): number => (isUpright ? right - left : bottom - top);
    const taken = max(atEdge, (name) => clearance(name, side, sketch) + thickness(name) + GAP) ?? 1;
    const current = sketch.options[side] as number;
    const free = Math.min(current, min(others, (label) => clearance(label, side, sketch)) ?? current);
    const largest = isUpright ? LARGEST_MARGIN * sketch.width : canGrow ? Infinity : LARGEST_MARGIN * sketch.height;
    const margin = Math.ceil(Math.min(current + taken - free, largest));
    if (margin > current) margins[side] = margin;
  }
  return margins;
}

/** The height at which, within these margins, the labels at the side keep apart and the name of their axis fits. */
export function heightForLabels(sketch: Sketch, { marginTop, marginBottom }: Margins): number {
  const rowHeight = ({ top, bottom }: Label): number =>
    bottom - top + Math.min(GAP, LINE_HEIGHT - sketch.style.font.size);
  const ticks = sketch.labels().filter(({ kind }) => /^f?y-axis tick label/.test(kind));
  const columns = groups(ticks, ({ kind, left, right }) => `${kind} ${left + right < sketch.width}`);
  const forTicks = max(columns, ([, column]) => column.length * (max(column, rowHeight) ?? 0)) ?? 0;
  const forName =
    max(axisNames(sketch), ({ top, bottom }) => bottom - top - 2 * Math.min(marginTop, marginBottom)) ?? 0;
  const before = sketch.options as Margins;
  const kept = Math.min(sketch.height - before.marginTop - before.marginBottom, KEPT_HEIGHT);
  return Math.ceil(marginTop + marginBottom + Math.max(forTicks, forName, kept));
}

/** Text that still sticks out, as past a margin that the figure set, widens the canvas. Gives the drawing's offset too. */
export function withRoomForText(part: SvgPart, sketch: Sketch): { part: SvgPart; left: number; top: number } {
  const overhang = (side: Side): number => -(min(nearLabels(sketch), (label) => clearance(label, side, sketch)) ?? 0);
  // The measure is generous, so a little over does not count.
  const [top, right, bottom, left] = SIDES.map((side) => (overhang(side) > GAP / 2 ? Math.ceil(overhang(side)) : 0));
  const content = left || top ? `<g transform="translate(${left},${top})">${part.content}</g>` : part.content;
  return { part: { width: part.width + left + right, height: part.height + top + bottom, content }, left, top };
}

function axisNames(sketch: Sketch): Label[] {
  return sketch.labels().filter(({ kind }) => kind.endsWith("-axis label"));
}

/** The label of a point beyond a scale's domain can be any distance away, and gets no room. */
function nearLabels(sketch: Sketch): Label[] {
  const isNear = ({ left, right, top, bottom }: Label): boolean =>
    right > -TEXT_REACH && left < sketch.width + TEXT_REACH && bottom > -TEXT_REACH && top < sketch.height + TEXT_REACH;
  return sketch.labels().filter(isNear);
}

function clearance({ top, right, bottom, left }: Label, side: Side, { width, height }: Size): number {
  return { marginTop: top, marginRight: width - right, marginBottom: height - bottom, marginLeft: left }[side];
}
