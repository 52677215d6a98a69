// What the page's script shows when the reader points at a mark. It is only ever what the figure shows anyway,
// unless a mark asks for more with `tip` and `channels`.
import type { ScaleName, TipOptions } from "@observablehq/plot";
import { type Formatter, formatter, givenFormatter } from "./formatter.ts";
import { hasLegend } from "./legend.ts";
import { type Channel, isPointerTip, type Layer, type Mark } from "./marks.ts";
import { places } from "./places.ts";
import type { Sketch } from "./sketch.ts";
import type { TipTarget } from "./value.ts";

const POINTABLE = /^(dot|line|area|bar|rect|cell|tick|rule|link|arrow|vector|image|waffle|raster|geo|voronoi)$/;
const NEVER_SHOWN = /^(z|geometry|href|src|ariaLabel|px|py|polygon)$/;

/** One line of a tip. */
interface Line {
  label: string;
  /** The values behind it, as given. */
  values: unknown[];
  text(item: number): unknown;
}

/** Gathers the tips of a panel. Its wide and narrow drawings share their texts. */
export class Tips {
  readonly #labels = new Map<string, number>();
  readonly #texts = new Map<string, number>();
  readonly #optedOut: (mark: Mark) => boolean;

  constructor(optedOut: (mark: Mark) => boolean) {
    this.#optedOut = optedOut;
  }

  /** Where to point in a drawing that lies at this offset on its canvas. */
  targets(sketch: Sketch, offset: { left: number; top: number }): TipTarget[] {
    return tippedLayers(sketch).flatMap((layer) => {
      const lines = this.#optedOut(layer.mark) ? [] : tipLines(layer, sketch);
      if (lines.length === 0) return [];
      const labels = intern(this.#labels, JSON.stringify(lines.map(({ label }) => label)));
      return [...places(layer, offset)].map(([item, place]): TipTarget => {
        // A name may have been broken into lines for its axis; a title's lines are the author's.
        const texts = lines.map(({ label, text }) => `${text(item) ?? ""}`.replace(/\n/g, label ? " " : "\n"));
        return [intern(this.#texts, JSON.stringify([labels, ...texts])), ...place];
      });
    });
  }

  get isEmpty(): boolean {
    return this.#texts.size === 0;
  }

  /** `TipTexts`, as JSON. */
  texts(): string {
    const list = (interned: Map<string, number>): string => `[${[...interned.keys()].join()}]`;
    return `{"labels":${list(this.#labels)},"values":${list(this.#texts)}}`;
  }
}

/** The marks that ask for a tip, or if none does, all that draw data. */
export function tippedLayers({ layers }: Sketch): Layer[] {
  const asking = layers.filter(({ mark }) => asksForTip(mark));
  const isReferenceLine = ({ mark, values }: Layer): boolean =>
    mark.ariaLabel === "rule" && Object.keys(values.channels).length === 1;
  return asking.length > 0
    ? asking
    : layers.filter((layer) => POINTABLE.test(layer.mark.ariaLabel ?? "") && !isReferenceLine(layer));
}

/** Whether the reader can see the categories of a scale. Without its axis or legend they may well be people's names. */
export function isLabelled({ svg, options }: Sketch, name: ScaleName): boolean {
  if (name === "color" || name === "symbol" || name === "opacity") return hasLegend(options, name);
  return svg.querySelector(`[aria-label="${name}-axis tick label"]`) !== null;
}

export function tipLines(layer: Layer, sketch: Sketch): Line[] {
  const channels = shownChannels(layer, sketch);
  if (channels.has("title")) return [{ ...tipLine("title", channels, layer, sketch), label: "" }];
  // The two ends of an interval share a line.
  const names = [...channels.keys()].filter((name) => !(name.endsWith("1") && channels.has(name.replace(/1$/, "2"))));
  const lines = names.map((name) => tipLine(name, channels, layer, sketch));
  // One field may set several channels, such as both fill and stroke.
  const saysTheSame = (a: Line, b: Line): boolean =>
    (a.label === b.label || typeof a.values[0] === "string") &&
    layer.index.every((item) => a.text(item) === b.text(item));
  return lines.filter((line, at) => !lines.slice(0, at).some((earlier) => saysTheSame(earlier, line)));
}

/** The mark's `format` for each channel, in the order that it wants them. */
function formats({ mark }: Layer): Record<string, unknown> {
  const { format = {} } = (mark.tip && typeof mark.tip === "object" ? mark.tip : mark) as TipOptions;
  return typeof format === "object" ? { ...format } : { title: format };
}

function formatOf(layer: Layer, name: string): unknown {
  const given = formats(layer);
  return name in given ? given[name] : given[name.replace(/[12]$/, "")];
}

function shownChannels(layer: Layer, sketch: Sketch): Map<string, Channel> {
  const { mark, index, values } = layer;
  const asks = asksForTip(mark);
  const channels = new Map<string, Channel>();
  for (const name of new Set([...Object.keys(formats(layer)), ...Object.keys(values.channels), "fx", "fy"])) {
    const isFacet = (name === "fx" || name === "fy") && index[name] !== undefined;
    const channel: Channel | undefined = isFacet
      ? { value: [index[name]], scale: name }
      : source(values.channels[name]);
    if (!channel || NEVER_SHOWN.test(name) || [false, null].includes(formatOf(layer, name) as never)) continue;
    const { scale, defaultScale } = channel;
    const isCategory = scale && /^(ordinal|band|point)$/.test(sketch.svg.scale(scale)?.type ?? "");
    const isReadable = scale ? !isCategory || isLabelled(sketch, scale) : name === "title";
    // Colours and symbols that are given as such say nothing of the data.
    if (isReadable || (asks && (scale || !defaultScale))) channels.set(name, channel);
  }
  return channels;
}

function tipLine(name: string, channels: Map<string, Channel>, layer: Layer, sketch: Sketch): Line {
  const { value: values, scale, label: field, hint } = channels.get(name) as Channel;
  const unnamed = scale && !/^f?[xy]$/.test(scale) ? "" : name.replace(/[12]$/, "");
  const label = String((scale && layer.scales[scale]?.label) ?? field ?? unnamed)
    .replace(/[←↑→↓]/g, "")
    .replace(/\s+/g, " ")
    .trim();
  // A category goes by the name that its axis or legend gives it.
  const tickFormat = scale && typeof values[0] === "string" ? sketch.options[scale]?.tickFormat : undefined;
  const spell = givenFormatter(formatOf(layer, name) ?? tickFormat, values) ?? defaultFormatter(values, label);
  const starts = name.endsWith("2") ? channels.get(name.replace(/2$/, "1"))?.value : undefined;
  const text = (item: number): unknown => {
    const end = values[name === "fx" || name === "fy" ? 0 : item];
    if (end == null) return "";
    if (starts && hint?.length) return spell(Number(end) - Number(starts[item]), item);
    return starts && starts[item] !== end ? `${spell(starts[item], item)} to ${spell(end, item)}` : spell(end, item);
  };
  return { label, values, text };
}

/** Every facet of a mark has the same values, which are looked through once. */
const formatters = new WeakMap<unknown[], Formatter>();

function defaultFormatter(values: unknown[], label: string): Formatter {
  if (!formatters.has(values)) formatters.set(values, formatter(values, label));
  return formatters.get(values) as Formatter;
}

function asksForTip(mark: Mark): boolean {
  return Boolean(mark.tip) || isPointerTip(mark);
}

function source(channel: Channel | undefined): Channel | undefined {
  if (channel?.source === null) return undefined;
  return channel?.source ? source(channel.source) : channel;
}

function intern(known: Map<string, number>, text: string): number {
  if (!known.has(text)) known.set(text, known.size);
  return known.get(text) as number;
}
