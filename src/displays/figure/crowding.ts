// What to do with the labels of an axis that run into each other, or are too long.
import type { ScaleOptions } from "@observablehq/plot";
import { groups, max, pairs } from "d3";
import { GAP, LARGEST_MARGIN } from "./margins.ts";
import { TICK_SPACING } from "./marks.ts";
import { type Label, textWidth, wrapText } from "./measure.ts";
import type { Sketch } from "./sketch.ts";

export const LABELLED_SCALES = ["x", "y", "fx", "fy"] as const;
export type LabelledScale = (typeof LABELLED_SCALES)[number];
export type TickOptions = ScaleOptions & { tickRotate?: number };

const MOST_LINES = 8;

/** Options that make the labels readable; none if they are. `canGrow` says whether the drawing may get taller. */
export function readableLabels(sketch: Sketch, name: LabelledScale, canGrow: boolean): TickOptions {
  const ticks = sketch.labels().filter(({ kind }) => kind === `${name}-axis tick label`);
  const options = name.endsWith("x") ? across(sketch, name, ticks) : down(sketch, name, ticks, canGrow);
  const label = sketch.options[name]?.label;
  const room = sketch.width - 2 * sketch.style.font.size;
  const isTooLong = ({ kind, left, right }: Label): boolean =>
    kind === `${name}-axis label` && right - left > sketch.width - GAP;
  return label && sketch.labels().some(isTooLong) ? { ...options, label: inLines(label, room, sketch) } : options;
}

/** Along the bottom or top, names are broken into lines or else tilted, and numbers are made fewer. */
function across(sketch: Sketch, name: LabelledScale, ticks: Label[]): TickOptions {
  const rows = groups(ticks, ({ top, bottom }) => top + bottom < sketch.height).map(([, row]) =>
    row.sort((a, b) => a.left - b.left),
  );
  if (!rows.some((row) => pairs(row).some(([a, b]) => !a.isRotated && b.left < a.right + GAP / 2))) return {};
  const [values, step] = [sketch.domain(name), sketch.svg.scale(name)?.step];
  const { ticks: chosen, tickSpacing = TICK_SPACING.across, tickFormat } = sketch.options[name] ?? {};
  const widest = max(ticks, ({ left, right }) => right - left) ?? 0;
  if (step === undefined)
    return Array.isArray(chosen) ? everyFew(chosen, 2) : { tickSpacing: 1.5 * Math.max(widest, tickSpacing) };

  if (!values.every((value) => typeof value === "string")) return everyFew(values, (widest + 2 * GAP) / step);
  const { font } = sketch.style;
  const room = step - GAP;
  const fits = (value: string): boolean => {
    const lines = wrapText(value, room, font);
    return lines.length <= MOST_LINES && lines.every((line) => textWidth(line, font) <= room);
  };
  if (tickFormat === undefined && values.every(fits)) return { tickFormat: (value) => inLines(value, room, sketch) };
  // A tilted label needs more room across, and a long one would reach far past the frame's side.
  const isTilted = step > 2 * font.size && widest < sketch.width / 3;
  return { tickRotate: isTilted ? -45 : -90, ...everyFew(values, (0.8 * font.size) / step) };
}

/** At the side, names that would take most of the width are broken into lines. */
function down(sketch: Sketch, name: LabelledScale, ticks: Label[], canGrow: boolean): TickOptions {
  const [values, step] = [sketch.domain(name), sketch.svg.scale(name)?.step];
  const { ticks: chosen, tickFormat } = sketch.options[name] ?? {};
  if (step === undefined || chosen !== undefined || ticks.length === 0) return {};
  const { size } = sketch.style.font;
  if (!canGrow || !values.every((value) => typeof value === "string")) return everyFew(values, (0.8 * size) / step);
  // The margin also holds the ticks and the axis's name.
  const room = LARGEST_MARGIN * sketch.width - 3 * size;
  const isWide = tickFormat === undefined && ticks.some(({ left, right }) => right - left > room);
  return isWide ? { tickFormat: (value) => inLines(value, room, sketch) } : {};
}

function inLines(text: string, width: number, { style }: Sketch): string {
  return wrapText(text, width, style.font).join("\n");
}

function everyFew(values: unknown[], stride: number): TickOptions {
  return stride > 1 ? { ticks: values.filter((_, index) => index % Math.ceil(stride) === 0) } : {};
}
