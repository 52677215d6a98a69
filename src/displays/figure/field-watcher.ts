// Notes which fields a figure hands to Plot. Once a transform has wrapped a field, the mark itself no longer tells.
import * as Plot from "@observablehq/plot";
import { UserError } from "../../core/errors.ts";
import { isRecord } from "../../core/result.ts";
import type { PlotLibrary } from "../../core/types.ts";
import type { Accessor } from "./accessor.ts";
import { withFieldCheck } from "./check-fields.ts";
import { noteGuide } from "./own-guides.ts";

/** The options that put a field before the reader, unlike `z`, `sort` and `filter`. */
const VISIBLE =
  /^(f?[xy][12]?|fill|stroke|color|size|r|length|rotate|symbol|text|title|value|weight|path|width|height|(fill|stroke)?[oO]pacity|strokeWidth|fontSize)$/;
const COUNTS: unknown[] = ["count", "distinct"];

export class FieldWatcher {
  /** Every string among the options, any of which may name a field. */
  readonly names = new Set<string>();
  /** The fields and functions given for visible channels. */
  readonly drawn = new Set<string | Accessor>();
  /** Marks with `tip: false`, which Plot does not tell from those that say nothing. */
  readonly withoutTips = new Set<unknown>();

  /** Plot, as a figure's function gets it. */
  library(): PlotLibrary {
    const members = Object.entries(Plot).map(([name, member]) => {
      const isPlainFunction = typeof member === "function" && /^[a-z]/.test(name);
      return [name, isPlainFunction ? (...args: unknown[]) => this.#call(name, member as never, args) : member];
    });
    return { ...Object.fromEntries(members), plot: refusePlot };
  }

  /** `outputs` are those of a transform, which may reduce a field to a mere count. */
  note(options: unknown, outputs: Record<string, unknown> = {}): void {
    if (!isRecord(options)) return;
    this.#noteNames(options, 3);
    for (const [key, option] of Object.entries(options)) {
      if (VISIBLE.test(key) && !COUNTS.includes(outputs[key])) this.#noteDrawn(option);
    }
  }

  #call(name: string, member: (...args: unknown[]) => unknown, args: unknown[]): unknown {
    const options = args.at(-1);
    // Plot.select({ y: "max" }, …) and the like take their outputs first; a mark takes its data there.
    const outputs = args.length > 1 && isRecord(args[0]) && !("type" in args[0]) ? args[0] : undefined;
    this.note(options, outputs);
    if (/^(sort|filter|valueof)$/.test(name) || outputs) for (const other of args) this.#noteNames(other, 2);
    // These read their fields at once, and not when the plot is drawn.
    const result = /^(auto|valueof)/.test(name)
      ? withFieldCheck([{ data: args[0] }], this, () => member(...args))
      : member(...withSeriesApart(name, args));
    if (isRecord(options) && options.tip === false)
      for (const mark of [result].flat(Infinity)) this.withoutTips.add(mark);
    noteGuide(name, member, args, result);
    return result;
  }

  #noteDrawn(option: unknown): void {
    const value = isRecord(option) ? option.value : option;
    if (typeof value === "string" || typeof value === "function") this.drawn.add(value as string | Accessor);
  }

  #noteNames(option: unknown, depth: number): void {
    if (typeof option === "string") this.names.add(option);
    else if (isRecord(option) && depth > 0)
      for (const inner of Object.values(option)) this.#noteNames(inner, depth - 1);
  }
}

/**
 * Plot 0.6.19 takes a band with neither `y` nor `stroke` to be coloured by its value, and joins each series to the next.
 * A `y` of 0 is what it assumes anyway.
 */
function withSeriesApart(name: string, args: unknown[]): unknown[] {
  const [data, options] = args;
  const axis = /^area([XY])$/.exec(name)?.[1].toLowerCase();
  if (!axis || !isRecord(options) || options[axis] !== undefined) return args;
  const isBand = options[`${axis}1`] !== undefined || options[`${axis}2`] !== undefined;
  return isBand ? [data, { ...options, [axis]: 0 }] : args;
}

function refusePlot(): never {
  const remedy = "Return its options under plot, as in plot: { marks: […] }, and recount draws them.";
  throw new UserError({ cause: "A figure does not call Plot.plot itself.", remedy });
}
