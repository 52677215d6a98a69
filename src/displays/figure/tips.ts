// What the page's script shows when the reader points at a mark.
import { ascending, groups } from "d3";
import type { Column } from "../../core/types.ts";
import { type Formatter, formatter, givenFormatter } from "./formatter.ts";
import { asksForTip, kindOf, type Layer, withEnd } from "./marks.ts";
import { type Offset, shiftOf, tipTargets } from "./positions.ts";
import { asWords, type ShownChannel, type ShownValues, tipFormat } from "./shown-values.ts";
import type { Sketch } from "./sketch.ts";
import type { TipGrid, TipTarget, TipTargets } from "./value.ts";

const POINTABLE =
  /^(dot|line|area|area-line|bar|rect|cell|tick|rule|link|arrow|vector|image|waffle|geo|voronoi|raster)$/;
/** A heading with these may be Markdown, which a tip would show as it was typed. */
const MARKUP = /[$*_`\\<[]/;

/** One line of a tip. */
interface Line {
  /** Its channel's. */
  name: string;
  label: string;
  isCategory: boolean;
  text(item: number): string;
}

/** Gathers the tips of a panel. Its wide and narrow drawings share their texts. */
export class Tips {
  readonly #labels = new Map<string, number>();
  readonly #texts = new Map<string, number>();
  readonly #columns: Column[];
  #hasTargets = false;

  /** A field that no axis or legend names goes by its heading among the figure's `columns`. */
  constructor(columns: Column[] = []) {
    this.#columns = columns.filter(({ label }) => label && !MARKUP.test(label));
  }

  /** Where to point in a drawing that lies at this offset on its canvas. */
  targets(shown: ShownValues, offset: Offset): TipTargets {
    const all = tippedLayers(shown.sketch).flatMap((layer): TipTargets => {
      const lines = tipLines(layer, shown, this.#columns);
      if (lines.length === 0) return [];
      return kindOf(layer.mark) === "raster" ? [tipGrid(layer, lines, offset)] : this.#series(layer, lines, offset);
    });
    this.#hasTargets ||= all.length > 0;
    // Dots often repeat the points of a line.
    return [...new Map(all.map((series) => [JSON.stringify(series), series])).values()];
  }

  #series(layer: Layer, lines: Line[], offset: Offset): TipTarget[][] {
    const labels = indexIn(this.#labels, JSON.stringify(lines.map(({ label }) => label)));
    const namings = lines.filter(({ name, isCategory }) => isCategory && /^(fill|stroke|symbol)$/.test(name));
    const bySeries = groups(tipTargets(layer, offset), ([item]) => namings.map(({ text }) => text(item)).join());
    return bySeries.map(([, own]) =>
      own
        .map(([item, place]): TipTarget => {
          const texts = lines.map(({ text }) => text(item));
          return [indexIn(this.#texts, JSON.stringify([labels, ...texts])), ...place];
        })
        .sort((a, b) => a[1] - b[1] || a[2] - b[2]),
    );
  }

  get isEmpty(): boolean {
    return !this.#hasTargets;
  }

  /** `TipTexts`, as JSON. */
  texts(): string {
    const list = (known: Map<string, number>): string => `[${[...known.keys()].join()}]`;
    return `{"labels":${list(this.#labels)},"values":${list(this.#texts)}}`;
  }
}

function tipGrid(layer: Layer, lines: Line[], { left, top }: Offset): TipGrid {
  const [columns, rows] = (["x", "y"] as const).map((axis) => {
    const pixels = layer.values[axis] as number[];
    const shift = (axis === "x" ? left : top) + shiftOf(layer, axis);
    return groups(layer.index, (item) => Number((pixels[item] + shift).toFixed(2))).sort(([a], [b]) => ascending(a, b));
  });
  const columnOf = new Map(columns.flatMap(([, items], column) => items.map((item) => [item, column])));
  const cells = new Array<number | undefined>(rows.length * columns.length).fill(undefined);
  for (const [row, [, items]] of rows.entries()) {
    for (const item of items) cells[row * columns.length + (columnOf.get(item) as number)] = item;
  }
  return {
    xs: columns.map(([x]) => x),
    ys: rows.map(([y]) => y),
    lines: lines.map(({ name, label, text }) => {
      if (name === "x") return { label, by: "column", texts: columns.map(([, [item]]) => text(item)) };
      if (name === "y") return { label, by: "row", texts: rows.map(([, [item]]) => text(item)) };
      return { label, by: "cell", texts: cells.map((item) => (item === undefined ? null : text(item))) };
    }),
  };
}

/** The marks that ask for a tip, or if none does, all that draw data. */
function tippedLayers({ layers }: Sketch): Layer[] {
  const asking = layers.filter(({ mark }) => asksForTip(mark));
  const isPointable = ({ mark, values }: Layer): boolean => {
    const isReferenceLine = kindOf(mark) === "rule" && Object.keys(values.channels).length === 1;
    const isOff = mark.tip === false || mark.pointerEvents === "none";
    return POINTABLE.test(kindOf(mark)) && !isReferenceLine && !isOff;
  };
  return asking.length > 0 ? asking : layers.filter(isPointable);
}

function tipLines(layer: Layer, shown: ShownValues, columns: Column[]): Line[] {
  const channels = shown
    .channels(layer)
    .filter(({ isInTip }) => isInTip)
    .map((channel) => ({ ...channel, label: readersName(channel, shown.sketch, columns) }));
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

/** Where Plot has only a field's name, an axis that is a mark of its own or a column may have the reader's words. */
function readersName({ name, label, field }: ShownChannel, { svg, options }: Sketch, columns: Column[]): string {
  const axis = /^f?[xy](?=[12]?$)/.exec(name)?.[0] as "x" | "y" | "fx" | "fy" | undefined;
  if (axis && options[axis]?.label) return label;
  const drawn = axis && svg.querySelector(`[aria-label="${axis}-axis label"] text`);
  const ofAxis = drawn && asWords([...drawn.childNodes].map(({ textContent }) => textContent).join(" "));
  const words = ofAxis || label;
  return (words === field && columns.find(({ key }) => key === field)?.label) || words;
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
  return { name, label: heading, isCategory: typeof given[0] === "string", text };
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
