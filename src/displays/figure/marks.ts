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

export type Scale = ((value: unknown) => number) & {
  type: Plot.ScaleType;
  label?: string | null;
  domain(): number[];
  range(): number[];
  bandwidth?(): number;
  ticks?(count: number): unknown[];
  tickFormat?(count: number | null, format: unknown): unknown;
};
type Scales = Partial<Record<Plot.ScaleName, Scale>>;

/** Each channel's values in pixels or colours, and under `channels` as they were given. */
export type Values = Record<string, unknown[] | undefined> & { channels: Record<string, Channel> };

/** A mark's items, as positions in its channels, with the facet that they are in. */
export type Index = number[] & { fx?: unknown; fy?: unknown; fi?: number };

/** A mark after its transforms. */
export interface MarkState {
  data?: unknown[];
  channels: Record<string, Channel>;
}

export type PlotContext = Plot.Context & { getMarkState(mark: Mark): MarkState };

export interface Mark extends Partial<Margins>, Pick<Plot.RenderableMark, "plot"> {
  /** The kind of mark, such as "dot" or "x-axis tick". */
  ariaLabel?: string;
  data?: unknown;
  channels?: Record<string, { value: unknown }>;
  facet?: string | null;
  clip?: unknown;
  dx?: number;
  dy?: number;
  transform?: unknown;
  pointerEvents?: string;
  tip?: string | Plot.TipOptions | false | null;
  initialize(...given: unknown[]): MarkState;
  initializer?(data: unknown, facets: unknown, channels: unknown, scales: Scales, ...rest: unknown[]): unknown;
  render(
    index: Index | null,
    scales: Scales,
    values: Values,
    frame: Plot.Dimensions,
    context: PlotContext,
  ): Element | null;
}

/** One mark, as drawn in one facet. */
export interface Layer {
  mark: Mark;
  /** Once the mark is drawn, only the items that a reader can see. */
  index: Index;
  values: Values;
  scales: Scales;
  frame: Plot.Dimensions;
  context: PlotContext;
  state: MarkState;
}

export const LEGEND_SCALES = ["color", "symbol", "opacity"] as const;
/** Plot's own distance between ticks, in pixels. */
export const TICK_SPACING = { across: 80, down: 35 };

export type Axis = "x" | "y";
export type Margins = Record<"marginTop" | "marginRight" | "marginBottom" | "marginLeft", number>;

export function marksOf({ marks = [] }: Plot.PlotOptions): Mark[] {
  return (marks as unknown[]).flat(Infinity).filter((mark) => mark != null) as Mark[];
}

/** A mark like this one, which is the author's and is left as it is. */
export function variantOf(mark: Mark, changes: Partial<Mark>): Mark {
  return Object.assign(Object.create(mark), changes);
}

export function kindOf({ ariaLabel = "" }: Mark): string {
  return ariaLabel;
}

/** Axes and grids are marks too, but they draw no data. */
export function isAxisOrGrid(mark: Mark): boolean {
  return /^f?[xy]-(axis|grid)/.test(kindOf(mark));
}

/** These marks draw an element for each item, whatever the others are. */
export function drawsItemsApart(mark: Mark): boolean {
  return /^(dot|rect|bar|cell|rule|tick|vector|link|arrow|image|text)$/.test(kindOf(mark));
}

/** These marks draw a path through the items of each series. */
export function joinsItems(mark: Mark): boolean {
  return /^(line|area|area-line|\w+ difference)$/.test(kindOf(mark));
}

/** Such a mark may draw other items than it is given, and do anything with its elements. */
export function hasRenderTransform(mark: Mark): boolean {
  return mark.render !== mark.constructor.prototype.render;
}

/** Plot's pointer transform draws nothing until the mouse comes. */
export function isPointerTip(mark: Mark): boolean {
  return kindOf(mark) === "tip" && hasRenderTransform(mark);
}

export function asksForTip(mark: Mark): boolean {
  return Boolean(mark.tip) || isPointerTip(mark);
}

/** An option's value for each item, in pixels or colours, whether it is a channel or a constant. */
export function settingOf({ mark, values }: Layer, name: string): (item: number) => unknown {
  const [channel, constant] = [values[name], Reflect.get(mark, name)];
  return channel ? (item) => channel[item] : () => constant;
}

/** The channel for an end of the same interval: x2 for x1, or plain x. Any other channel is its own. */
export function withEnd(channel: string, end: "1" | "2" | ""): string {
  return channel.replace(/[12]$/, end);
}

export function isMissing(value: unknown): boolean {
  return value == null || Number.isNaN(value);
}
