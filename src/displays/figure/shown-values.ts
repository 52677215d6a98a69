// The values that a reader can get from a finished panel. Its tips and its published rows hold these and no others.
import { formatNumber, type PlotOptions, type ScaleName, type ScaleOptions, type TipOptions } from "@observablehq/plot";
import { ascending, bisectRight, extent, InternMap, pairs } from "d3";
import { UserError } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import { type Formatter, formatter, givenFormatter } from "./formatter.ts";
import { hasLegend } from "./legend.ts";
import { asksForTip, type Channel, isMissing, kindOf, type Layer, type Mark, withEnd } from "./marks.ts";
import type { Sketch } from "./sketch.ts";
import { drawsEachItem } from "./visible-items.ts";

/** The channels that a mark draws through a scale. An author's own `channels` are not among them. */
const SCALED = /^(f?[xy][12]?|fill|stroke|(fillO|strokeO|o)pacity|r|length|symbol)$/;
/** Those that it draws as they are, after its kind. */
const UNSCALED = /:(title|strokeWidth)$|^text:(text|fontSize)$|^(text|dot|vector|image):rotate$|^image:(width|height)$/;
const NEVER_SHOWN = /^(z|geometry|href|src|ariaLabel|px|py|polygon)$/;

export interface ShownChannel {
  /** Plot's name, such as "x1" or "fill". */
  name: string;
  /** The name that the reader knows it by. */
  label: string;
  /** The field that it was read or derived from, if that is known. */
  field?: string;
  /** All of its values, shown or not. */
  given: unknown[];
  isDrawn: boolean;
  isInTip: boolean;
  /** What is shown of an item, if anything. */
  at(item: number): unknown;
}

/** Gives what an axis or legend lets the reader know of a value. */
type Reading = (value: unknown) => unknown;

export class ShownValues {
  readonly sketch: Sketch;
  readonly #authors: PlotOptions;
  readonly #readings = new Map<ScaleName, Reading | undefined>();

  /** `authors` are the options before our layout added its own ticks and formats. */
  constructor(sketch: Sketch, authors: PlotOptions) {
    this.sketch = sketch;
    this.#authors = authors;
  }

  /** In the order of a tip's lines. */
  channels(layer: Layer): ShownChannel[] {
    const { mark, values } = layer;
    if (!drawsEachItem(layer)) return [];
    const asks = asksForTip(mark) || kindOf(mark) === "tip";
    const isOff = (name: string): boolean => [false, null].includes(tipFormat(mark, name) as never);
    // A title takes the place of a tip's other lines.
    const hasTitle = "title" in values.channels && !isOff("title");
    const names = new Set([...Object.keys(tipFormats(mark)), ...Object.keys(values.channels), "fx", "fy"]);
    return [...names].flatMap((name) => {
      const channel = channelOf(layer, name);
      if (!channel && isOff(name)) checkHidden(layer, name);
      if (!channel) return [];
      const { scale, defaultScale } = channel;
      const isPlain = UNSCALED.test(`${kindOf(mark)}:${name}`) && !(asks && name === "title");
      const drawn = scale ? SCALED.test(name) && this.#reading(scale) : isPlain && asItIs;
      // Colours and symbols that are given as such say nothing of the data.
      const isOffered = asks ? Boolean(scale || !defaultScale) : Boolean(drawn && (scale || name === "title"));
      const isInTip = isOffered && !isOff(name) && (name === "title" || !hasTitle);
      const read = asks && isInTip ? this.#inTip(mark, name, scale) : drawn;
      if (!read) return [];
      const unnamed = scale && !/^f?[xy]$/.test(scale) ? "" : withEnd(name, "");
      const label = String((scale && layer.scales[scale]?.label) ?? channel.label ?? unnamed);
      return {
        name,
        label: asWords(label),
        field: channel.label,
        given: channel.value,
        isDrawn: Boolean(drawn),
        isInTip,
        at: (item) => read(channel.at(item)),
      };
    });
  }

  /** A tip that was asked for needs no axis or legend, but takes their names for categories. */
  #inTip(mark: Mark, name: string, scale: Channel["scale"]): Reading {
    const format = scale && !tipFormat(mark, name) && this.#authors[scale]?.tickFormat;
    return (value) => (typeof format === "function" && typeof value === "string" ? format(value, 0) : value);
  }

  #reading(name: ScaleName): Reading | undefined {
    if (!this.#readings.has(name)) this.#readings.set(name, reading(this.sketch, name, this.#authors[name] ?? {}));
    return this.#readings.get(name);
  }
}

/** An axis's label without its arrow, on one line. */
export function asWords(label: string): string {
  return label
    .replace(/[←↑→↓]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** What a mark's tip says of a channel: a format, `false` to hide it, or nothing. */
export function tipFormat(mark: Mark, name: string): unknown {
  const formats = tipFormats(mark);
  return name in formats ? formats[name] : formats[withEnd(name, "")];
}

/** Plot would ignore a misspelt name, and the tip would show what was meant to be hidden. */
function checkHidden({ mark, values }: Layer, name: string): void {
  if (
    name in values.channels ||
    SCALED.test(name) ||
    NEVER_SHOWN.test(name) ||
    UNSCALED.test(`${kindOf(mark)}:${name}`)
  )
    return;
  const cause = `A tip's format hides "${name}", which is no channel of its mark.`;
  throw new UserError({ cause, remedy: suggest(name, Object.keys(values.channels)) });
}

function tipFormats(mark: Mark): Record<string, unknown> {
  const { format = {} } = (mark.tip && typeof mark.tip === "object" ? mark.tip : mark) as TipOptions;
  return typeof format === "object" ? { ...format } : { title: format };
}

/** A channel in the data's units, if it has a value for each item. */
function channelOf(layer: Layer, name: string): (Channel & { at(item: number): unknown }) | undefined {
  const { mark, index, values, state } = layer;
  if (name === "fx" || name === "fy") {
    // A mark that is repeated in every facet belongs to none.
    const facet = mark.facet === "exclude" ? undefined : state.channels[name];
    return facet && { ...facet, value: [index[name]], at: () => index[name] };
  }
  const channel = source(values.channels[name]);
  if (!channel || NEVER_SHOWN.test(name) || (kindOf(mark) === "raster" && /[12]$/.test(name))) return undefined;
  // A stacked item shows its length, and lies wherever the others have put it.
  const [start, end] = [withEnd(name, "1"), withEnd(name, "2")].map((end) => source(values.channels[end]));
  if (start === end || !start?.hint?.length || !end?.hint?.length)
    return { ...channel, at: (item) => channel.value[item] };
  const length = (item: number): number => Number(end.value[item]) - Number(start.value[item]);
  return channel === end ? { ...channel, at: length } : undefined;
}

function source(channel: Channel | undefined): Channel | undefined {
  if (channel?.source === null) return undefined;
  return channel?.source ? source(channel.source) : channel;
}

/** Text without what breaking it into lines, or writing a number for an axis, may add. */
function unbroken(text: unknown): string {
  return String(text)
    .replace(/[\s,\u200b\u00ad]|(?<=\p{L})-/gu, "")
    .replaceAll("−", "-");
}

function asItIs(value: unknown): unknown {
  return value;
}

function within(domain: unknown[]): Reading {
  const [least, most] = extent(domain, Number) as [number, number];
  // A computed correlation may be a hair over 1.
  const slack = (most - least) * 1e-9;
  return (value) => (Number(value) < least - slack || Number(value) > most + slack ? undefined : value);
}

/** A scale of steps shows only which thresholds a value lies between. */
function stepOf(domain: unknown[], spell: Formatter = formatter(domain)): Reading {
  const thresholds = (domain as number[]).toSorted(ascending);
  const ends = thresholds.map(spell);
  const steps = [`below ${ends[0]}`, ...pairs(ends, (from, to) => `${from} to ${to}`), `${ends.at(-1)} or more`];
  return (value) =>
    isMissing(value) || ends.length === 0 ? undefined : steps[bisectRight(thresholds, value as number)];
}

/** Without its axis or legend a scale tells the reader no values, and they may well be people's names or incomes. */
function reading(sketch: Sketch, name: ScaleName, authors: ScaleOptions): Reading | undefined {
  const { svg, options } = sketch;
  const scale = svg.scale(name);
  // Places on a map have no scale.
  if (!scale) return asItIs;
  const domain = sketch.domain(name);
  const isOrdinal = /^(ordinal|band|point)$/.test(scale.type ?? "");
  const spell = givenFormatter(authors.tickFormat, domain);
  const only = (categories: unknown[]): Reading => {
    const isRenamed = typeof authors.tickFormat === "function";
    const names = new InternMap(categories.map((value, index) => [value, isRenamed ? spell?.(value, index) : value]));
    return (value) => names.get(value);
  };
  // A value that is held at the end of the scale could be any beyond it, and there is no colour past the last.
  const isBounded = scale.clamp || name === "color" || name === "opacity";
  const amount = scale.type === "threshold" ? stepOf(domain, spell) : isBounded ? within(domain) : asItIs;
  if (name === "color" || name === "symbol" || name === "opacity") {
    // Like a size, an opacity seldom has a legend.
    const isExplained = name === "opacity" && !isOrdinal ? options.opacity?.legend !== false : hasLegend(options, name);
    return isExplained ? (isOrdinal ? only(domain) : amount) : undefined;
  }
  if (name === "r" || name === "length") return isOrdinal ? undefined : amount;

  // A label that was cut short has the rest as its title.
  const texts = sketch.tickLabels(name).map((text) => text.querySelector("title") ?? text);
  const labels = new Set(texts.map(({ textContent }) => unbroken(textContent)));
  labels.delete("");
  if (labels.size === 0) return undefined;
  if (!isOrdinal) return amount;
  // The steps between labelled dates can be counted.
  if (scale.interval || domain[0] instanceof Date) return asItIs;
  const isLabelled = (value: unknown, index: number): boolean =>
    labels.has(unbroken(spell?.(value, index) ?? (typeof value === "number" ? formatNumber()(value) : value)));
  // Where we have thinned the labels for room, the author meant them all to show.
  const { ticks } = options[name] ?? {};
  const isThinned = !authors.ticks && Array.isArray(ticks) && ticks.every(isLabelled);
  return only(isThinned ? domain : domain.filter(isLabelled));
}
