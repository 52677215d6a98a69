// Chooses the height, margins and tick labels that a figure leaves open, so that every label shows whole.
import type { PlotOptions } from "@observablehq/plot";
import { LABELLED_SCALES, type LabelledScale, readableLabels, type TickOptions } from "./crowding.ts";
import { heightForLabels, LEAST_MARGINS, leastMargins, marginsForLabels, ownMargins, type Size } from "./margins.ts";
import type { Margins } from "./marks.ts";
import { Sketch } from "./sketch.ts";
import { axisDefaults, labelLogTicks } from "./ticks.ts";

/** Each pass can change the ticks, and so the labels; they settle in two or three. */
const MOST_PASSES = 6;
/** Plot's own 20 pixels a row look cramped when there are few. */
const ROOMY_ROW = 36;

/** Our choices. The figure's own options go over them. */
type Layout = Margins & Size & Record<LabelledScale, TickOptions>;

/** `first` is a sketch of the same marks, which shows what kind of scales they have. */
export function fit(options: PlotOptions, first: Sketch, usual: Size): Sketch {
  let layout = firstLayout(options, first, usual);
  for (let pass = 1; ; pass++) {
    const sketch = new Sketch(combine(layout, options));
    for (const axis of ["x", "y"] as const) labelLogTicks(sketch, axis);
    const changes = improve(sketch, layout, options);
    if (Object.keys(changes).length === 0 || pass === MOST_PASSES) return sketch;
    layout = { ...layout, ...changes };
  }
}

function firstLayout(options: PlotOptions, first: Sketch, usual: Size): Layout {
  const margins = { ...leastMargins(options), ...ownMargins(options) };
  const size = { width: usual.width, height: options.height ?? usualHeight(first, usual.height) };
  const across = (size.width - margins.marginLeft - margins.marginRight) / count(first, "fx");
  const down = (size.height - margins.marginTop - margins.marginBottom) / count(first, "fy");
  return {
    ...margins,
    ...size,
    x: axisDefaults(first, "x", across),
    y: axisDefaults(first, "y", down),
    fx: {},
    fy: {},
  };
}

/** The labels are settled first, since the room that they need follows from them. */
function improve(sketch: Sketch, layout: Layout, options: PlotOptions): Partial<Layout> {
  const canGrow = options.height === undefined && !followsWidth(options);
  const scales = LABELLED_SCALES.flatMap((name) => {
    const wanted = Object.entries(readableLabels(sketch, name, canGrow));
    const open = wanted.filter(([key]) => key === "label" || !(key in (options[name] ?? {})));
    return open.length > 0 ? [[name, { ...layout[name], ...Object.fromEntries(open) }]] : [];
  });
  if (scales.length > 0) return Object.fromEntries(scales);
  const margins = marginsForLabels(sketch, ownMargins(options), canGrow);
  const height = canGrow ? heightForLabels(sketch, { ...layout, ...margins }) : 0;
  return height > layout.height ? { ...margins, height } : margins;
}

function combine(layout: Layout, options: PlotOptions): PlotOptions {
  const scales = LABELLED_SCALES.map((name) => {
    const { label, ticks } = layout[name];
    // These two are made from the figure's own: its label in several lines, and as many ticks as it asks for.
    const derived = { label, ticks: typeof options[name]?.ticks === "number" ? ticks : undefined };
    const entries = [layout[name], options[name] ?? {}, derived].flatMap(Object.entries);
    return [name, Object.fromEntries(entries.filter(([, value]) => value !== undefined))];
  });
  const height = followsWidth(options) ? options.height : layout.height;
  return { ...options, ...layout, ...Object.fromEntries(scales), height };
}

function followsWidth({ aspectRatio, projection }: PlotOptions): boolean {
  return Boolean(aspectRatio || projection);
}

function count(sketch: Sketch, name: LabelledScale): number {
  return sketch.svg.scale(name)?.step === undefined ? 1 : sketch.domain(name).length;
}

/** Plot's own height where that follows from the data, as with rows of categories; else the `usual` one. */
function usualHeight(first: Sketch, usual: number): number {
  const { svg, layers, height } = first;
  const withRows = (rows: number): number => LEAST_MARGINS.marginTop + LEAST_MARGINS.marginBottom + ROOMY_ROW * rows;
  if (svg.scale("y")?.step !== undefined || (svg.scale("fy") && !svg.scale("y"))) {
    return Math.max(height, Math.min(usual, withRows(count(first, "y") * count(first, "fy"))));
  }
  if (svg.scale("fy")) return Math.max(height, usual);
  const isStrip = svg.scale("x") && !svg.scale("y") && !layers.some(({ values }) => values.y);
  return isStrip ? withRows(1) : usual;
}
