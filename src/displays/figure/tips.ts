// What the page's script shows when the reader points at a mark.
import { type Formatter, formatter, givenFormatter } from "./formatter.ts";
import { asksForTip, kindOf, type Layer, withEnd } from "./marks.ts";
import { tipTargets } from "./positions.ts";
import { type ShownChannel, type ShownValues, tipFormat } from "./shown-values.ts";
import type { Sketch } from "./sketch.ts";
import type { TipTarget } from "./value.ts";

const POINTABLE = /^(dot|line|area|area-line|bar|rect|cell|tick|rule|link|arrow|vector|image|waffle|geo|voronoi)$/;

/** One line of a tip. */
interface Line {
  label: string;
  isCategory: boolean;
  text(item: number): string;
}

/** Gathers the tips of a panel. Its wide and narrow drawings share their texts. */
export class Tips {
  readonly #labels = new Map<string, number>();
  readonly #texts = new Map<string, number>();

  /** Where to point in a drawing that lies at this offset on its canvas. */
  targets(shown: ShownValues, offset: { left: number; top: number }): TipTarget[] {
    return tippedLayers(shown.sketch).flatMap((layer) => {
      const lines = tipLines(layer, shown);
      if (lines.length === 0) return [];
      const labels = indexIn(this.#labels, JSON.stringify(lines.map(({ label }) => label)));
      return tipTargets(layer, offset).map(([item, place]): TipTarget => {
        const texts = lines.map(({ text }) => text(item));
        return [indexIn(this.#texts, JSON.stringify([labels, ...texts])), ...place];
      });
    });
  }

  get isEmpty(): boolean {
    return this.#texts.size === 0;
  }

  /** `TipTexts`, as JSON. */
  texts(): string {
    const list = (known: Map<string, number>): string => `[${[...known.keys()].join()}]`;
    return `{"labels":${list(this.#labels)},"values":${list(this.#texts)}}`;
  }
}

/** The marks that ask for a tip, or if none does, all that draw data. */
function tippedLayers({ layers }: Sketch): Layer[] {
  const asking = layers.filter(({ mark }) => asksForTip(mark));
  const isPointable = ({ mark, values }: Layer): boolean => {
    const isReferenceLine = kindOf(mark) === "rule" && Object.keys(values.channels).length === 1;
    return POINTABLE.test(kindOf(mark)) && !isReferenceLine && mark.pointerEvents !== "none";
  };
  return asking.length > 0 ? asking : layers.filter(isPointable);
}

function tipLines(layer: Layer, shown: ShownValues): Line[] {
  const channels = shown.channels(layer).filter(({ isInTip }) => isInTip);
  const named = (name: string): ShownChannel | undefined => channels.find((channel) => channel.name === name);
  // The two ends of an interval share a line.
  const lines = channels
    .filter(({ name }) => !(name.endsWith("1") && named(withEnd(name, "2"))))
    .map((end) => tipLine(layer, end, end.name.endsWith("2") ? named(withEnd(end.name, "1")) : undefined));
  // One field may set several channels, such as both fill and stroke.
  const saysTheSame = (a: Line, b: Line): boolean =>
    (a.label === b.label || a.isCategory) && layer.index.every((item) => a.text(item) === b.text(item));
  return lines.filter((line, place) => !lines.slice(0, place).some((earlier) => saysTheSame(earlier, line)));
}

function tipLine({ mark }: Layer, { name, label, given, at }: ShownChannel, starts?: ShownChannel): Line {
  const format = givenFormatter(tipFormat(mark, name), given);
  const spell = format ?? defaultFormatter(given, label);
  const heading = name === "title" ? "" : label;
  const text = (item: number): string => {
    const [start, end] = [starts?.at(item), at(item)];
    if (end == null) return "";
    const words =
      start != null && start !== end ? `${spell(start, item)} to ${spell(end, item)}` : `${spell(end, item) ?? ""}`;
    // A name may have been broken into lines for its axis; a title's lines are the author's.
    return heading && words.includes("\n") ? words.replaceAll("\n", " ") : words;
  };
  return { label: heading, isCategory: typeof given[0] === "string", text };
}

/** Every facet of a mark has the same values, which are looked through once. */
const formatters = new WeakMap<unknown[], Formatter>();

function defaultFormatter(values: unknown[], label: string): Formatter {
  if (!formatters.has(values)) formatters.set(values, formatter(values, label));
  return formatters.get(values) as Formatter;
}

function indexIn(known: Map<string, number>, text: string): number {
  const index = known.get(text) ?? known.size;
  known.set(text, index);
  return index;
}
