// Plot's marks as they are inside, which its own types do not describe.
import type * as Plot from "@observablehq/plot";

export interface Channel {
  value: unknown[];
  label?: string;
  scale?: Plot.ScaleName | null;
  /** Set where the values could have been scaled, but are colours or symbols already. */
  defaultScale?: string;
  /** The channel that this one was derived from; null if it only holds a layout's positions. */
  source?: Channel | null;
  /** `length` marks the top of a stacked bar, whose value is its length. */
  hint?: { length?: boolean };
}

export type Scale = ((value: unknown) => number) & { bandwidth?(): number; label?: string | null };
export type Scales = Partial<Record<Plot.ScaleName, Scale>>;

/** Each channel's values in pixels or colours, and under `channels` as they were given. */
export type Values = Record<string, unknown[] | undefined> & { channels: Record<string, Channel> };

/** The items that a mark draws, with the facet that they are in. */
export type Index = number[] & { fx?: unknown; fy?: unknown };

export interface Mark extends Partial<Margins> {
  /** The kind of mark, such as "dot" or "x-axis tick". */
  ariaLabel?: string;
  data?: unknown;
  channels?: Record<string, { value: unknown }>;
  fx?: unknown;
  fy?: unknown;
  dx?: number;
  dy?: number;
  tip?: string | Plot.TipOptions | null;
  render(
    index: Index | null,
    scales: Scales,
    values: Values,
    frame: Plot.Dimensions,
    context: Plot.Context,
  ): Element | null;
}

/** One mark, as drawn in one facet. */
export interface Layer {
  mark: Mark;
  index: Index;
  values: Values;
  scales: Scales;
  frame: Plot.Dimensions;
  context: Plot.Context;
}

export type Margins = Record<"marginTop" | "marginRight" | "marginBottom" | "marginLeft", number>;

export function marksOf({ marks = [] }: Plot.PlotOptions): Mark[] {
  return (marks as unknown[]).flat(Infinity).filter((mark) => mark != null) as Mark[];
}

/** Axes and grids are marks too, but they draw no data. */
export function isGuide({ ariaLabel = "" }: Mark): boolean {
  return /^f?[xy]-(axis|grid)/.test(ariaLabel);
}

/** Plot's pointer transform gives a mark a render method of its own, which draws nothing until the mouse comes. */
export function isPointerTip(mark: Mark): boolean {
  return mark.ariaLabel === "tip" && mark.render !== Object.getPrototypeOf(mark).render;
}
