// Better ticks than Plot's for years and on log axes. Whatever the figure sets for itself is left alone.
import type { ScaleOptions } from "@observablehq/plot";
import { ticks as evenTicks, extent, format, nice, select } from "d3";
import { logTicks, ticksWithin } from "../../axes/log-ticks.ts";
import { areYears, type Formatter, givenFormatter } from "./formatter.ts";
import { type Axis, kindOf, type Mark, marksOf } from "./marks.ts";
import { textWidth } from "./measure.ts";
import type { Sketch } from "./sketch.ts";

/** The least distance between ticks that reads well, in pixels. */
const SPACING = { x: 48, y: 22 };
/** Over a smaller ratio than this, a log axis looks linear and takes evenly spaced ticks. */
const NEARLY_LINEAR = 3;
const POWER = /^(.*10)\^(.+)$/;

/** One channel of years is enough, since a rule or a label may well stand between two. */
export function isScaleOfYears(sketch: Sketch, name: Axis | "color"): boolean {
  const { layers } = sketch;
  const label = layers[0]?.scales[name]?.label;
  const ends = sketch.domain<number>(name).map(Math.round);
  const channels = new Set(layers.flatMap(({ values }) => Object.values(values.channels)));
  return areYears(ends, label) && [...channels].some(({ scale, value }) => scale === name && areYears(value, label));
}

/** Options for an axis of this length in pixels, from a first sketch. */
export function axisDefaults(sketch: Sketch, axis: Axis, length: number): ScaleOptions {
  const scale = sketch.svg.scale(axis);
  const given = sketch.options[axis] ?? {};
  const [least = 0, most = 0] = extent(sketch.domain<number>(axis));
  const longest = Math.max(
    ...[least, most].map((end) => textWidth(format(",.1~r")(end).slice(0, 9), sketch.style.font)),
  );
  const room = Math.max(2, length / (axis === "x" ? Math.max(SPACING.x, 1.5 * longest) : SPACING.y));
  if (scale?.type === "linear" && isScaleOfYears(sketch, axis)) {
    const ticks = evenTicks(least, most, Math.min(room * 0.7, most - least || 1)).filter(Number.isInteger);
    return given.interval || given.tickSpacing ? { tickFormat: "d" } : { tickFormat: "d", ticks };
  }
  if (scale?.type !== "log" || !(least > 0) || axisMarks(sketch, axis).some(({ data }) => data)) return {};
  if (given.ticks !== undefined && typeof given.ticks !== "number") return {};
  const count = given.ticks ? given.ticks + 1 : given.tickSpacing ? length / given.tickSpacing : room;
  const ticks = enclosingTicks(least, most, count, scale.base);
  if (!given.domain && given.nice !== false)
    return { ticks, domain: [Math.min(least, ticks[0]), Math.max(most, ...ticks)] };
  return { ticks: ticksWithin(ticks, least, most) };
}

/** The tick labels of the axes that the figure gives as marks. */
function axisMarks({ options }: Sketch, axis: Axis): Mark[] {
  return marksOf(options).filter((mark) => kindOf(mark) === `${axis}-axis tick label`);
}

/** For a log axis: at most about `count`, from at or below `least` to at or above `most`. */
export function enclosingTicks(least: number, most: number, count: number, base: number = 10): number[] {
  if (least === most) return logTicks(least / 2, most * 2, count, base);
  const fewer = Math.max(2, count / 2);
  const even = most / least < NEARLY_LINEAR && base === 10 ? evenTicks(...nice(least, most, fewer), fewer) : [];
  return even[0] > 0 ? even : logTicks(least, most, count, base);
}

/** On a log axis Plot leaves most ticks blank, even those that were asked for, and writes 0.1 as "100m". */
export function labelLogTicks(sketch: Sketch, axis: Axis): void {
  const { ticks, tickFormat } = sketch.options[axis] ?? {};
  if (sketch.svg.scale(axis)?.type !== "log" || !Array.isArray(ticks) || tickFormat === null) return;
  const spell = logFormatter(ticks, tickFormat);
  const isLabelled = axisMarks(sketch, axis).length > 0;
  for (const text of sketch.tickLabels(axis)) {
    const index: number = Reflect.get(text, "__data__");
    if (!isLabelled) text.textContent = `${spell(ticks[index], index) ?? ""}`;
    const [, digits, power] = (!tickFormat && POWER.exec(text.textContent ?? "")) || [];
    if (power) select(text).text(digits).append("tspan").attr("dy", "-0.5em").attr("font-size", "75%").text(power);
    // Plot sets the baseline only of a label that it has written.
    if (axis === "y" && !isLabelled && !text.hasAttribute("y")) text.setAttribute("y", "0.32em");
  }
}

export function logFormatter(ticks: number[], given: unknown): Formatter {
  const isExtreme = ticks.some((tick) => Math.abs(tick) < 1e-4 || Math.abs(tick) >= 1e7);
  return givenFormatter(given, ticks) ?? ((isExtreme ? asPower : format(",.6~r")) as Formatter);
}

function asPower(value: number): string {
  const [digits, power] = format(".3~e")(value).split("e");
  return `${digits === "1" ? "" : `${digits}×`}10^${power.replace("+", "").replace("-", "−")}`;
}
