// Plot's tick options for a scale do not reach an axis or grid that a figure gives as a mark. Such a mark is made again
// with them, so that it gets the same defaults as the axis that Plot would have drawn.
import type { PlotOptions } from "@observablehq/plot";
import { type Mark, marksOf } from "./marks.ts";

const GUIDE = /^(axis|grid)(F?[xXyY])$/;
const TICK_OPTIONS = ["ticks", "tickFormat", "tickRotate", "tickSpacing"];

type Options = Record<string, unknown>;

interface Guide {
  isAxis: boolean;
  scale: "x" | "y" | "fx" | "fy";
  options: Options;
  make(options: Options): unknown;
}

/** An axis is several marks, which share one entry. */
const guides = new WeakMap<Mark, Guide>();

/** Notes a call of one of Plot's functions. A guide that has its own data, text or interval is left as it is. */
export function noteGuide(name: string, make: Guide["make"], args: unknown[], marks: unknown): void {
  const [, kind, scale] = GUIDE.exec(name) ?? [];
  const options = (args[0] ?? {}) as Options;
  if (!kind || args.length > 1 || Symbol.iterator in options || options.text || options.interval) return;
  const guide = { isAxis: kind === "axis", scale: scale.toLowerCase() as Guide["scale"], options, make };
  for (const mark of [marks].flat()) if (mark) guides.set(mark as Mark, guide);
}

/** The options with the ticks of each such axis given on its scale, where the layout looks for them. */
export function withTicksOnScales(options: PlotOptions): PlotOptions {
  const axes = adjustable(options).filter(({ isAxis }) => isAxis);
  const scales = axes.map(({ scale, options: own }) => [scale, { ...options[scale], ...tickOptions(own) }]);
  return { ...options, ...Object.fromEntries(scales) };
}

/** The marks, with such axes and grids made again from their scales' tick options. */
export function marksWithTicks(options: PlotOptions): Mark[] {
  const pending = new Set(adjustable(options));
  const adjusted = new Set(pending);
  return marksOf(options).flatMap((mark) => {
    const guide = guides.get(mark);
    if (!guide || !adjusted.has(guide)) return mark;
    if (!pending.delete(guide)) return [];
    const ticks = tickOptions(options[guide.scale] ?? {});
    const remade = guide.make(guide.isAxis ? { ...guide.options, ...ticks } : { ticks: ticks.ticks, ...guide.options });
    return marksOf({ marks: [remade] } as PlotOptions);
  });
}

/** Whether the figure draws an axis for this scale that its options cannot reach. */
export function hasFixedAxis(options: PlotOptions, scale: string): boolean {
  const isOwn = marksOf(options).some(({ ariaLabel }) => ariaLabel?.startsWith(`${scale}-axis `));
  return isOwn && !adjustable(options).some((guide) => guide.isAxis && guide.scale === scale);
}

/** Two axes of one scale may well be meant to differ. */
function adjustable(options: PlotOptions): Guide[] {
  const all = [...new Set(marksOf(options).flatMap((mark) => guides.get(mark) ?? []))];
  return all.filter(({ scale }) => all.filter((other) => other.isAxis && other.scale === scale).length <= 1);
}

function tickOptions(options: object): Options {
  return Object.fromEntries(
    Object.entries(options).filter(([key, value]) => TICK_OPTIONS.includes(key) && value !== undefined),
  );
}
