import type { PlotOptions, ScaleOptions } from "@observablehq/plot";
import { pathRound, type SymbolType, symbolCircle, union } from "d3";
import { toHtml } from "../../formats/html.ts";
import { FONT_SIZE, type SvgPart } from "./compose.ts";
import { formatter, givenFormatter } from "./formatter.ts";
import { type Channel, kindOf, type Layer, LEGEND_SCALES, type Mark, settingOf } from "./marks.ts";
import { type Font, textWidth, wrapText } from "./measure.ts";
import { escapeText } from "./serialize.ts";
import { type Sketch, toSvgPart } from "./sketch.ts";
import { isScaleOfYears } from "./ticks.ts";

const ROW_HEIGHT = 18;
/** Long enough to show a pattern of dashes. */
const LINE_LENGTH = 26;
const BLOCK = 12;
/** An entry must fit a phone. */
const WIDEST_NAME = 290;
const ALWAYS_LINES = /^(rule|tick|linear-regression)$/;
const LINES_IF_UNFILLED = /^(line|link|arrow|vector|density|contour|hull)$/;
const PAINT = [
  "fill",
  "fillOpacity",
  "stroke",
  "strokeOpacity",
  "strokeWidth",
  "strokeDasharray",
  "strokeLinecap",
  "opacity",
];

type LegendScale = (typeof LEGEND_SCALES)[number];
type Shape = "symbol" | "line" | "block";

/** Colours and symbols have a legend unless the figure says not; opacity has one only if it asks. */
export function hasLegend(options: PlotOptions, name: LegendScale): boolean {
  return Boolean(options[name]?.legend ?? Reflect.get(options, "legend") ?? name !== "opacity");
}

/** Those of all these panels, each once. */
export function categoriesOf(sketches: Sketch[], name: LegendScale): unknown[] {
  const ordinal = sketches.filter(({ svg }) => svg.scale(name)?.type === "ordinal");
  return [...union(...ordinal.map((sketch) => sketch.domain(name)))];
}

/** One part for each category, drawn as the marks draw it, after the scale's label if it was given one. */
export function swatches(sketches: Sketch[]): SvgPart[] {
  const seen = new Set<string>();
  return LEGEND_SCALES.flatMap((name) => {
    const panels = sketches.filter(
      ({ svg, options }) =>
        svg.scale(name)?.type === "ordinal" && hasLegend(options, name) && options[name]?.legend !== "ramp",
    );
    const given: ScaleOptions = Object.assign({}, ...panels.map(({ options }) => options[name]).reverse());
    const domain = categoriesOf(panels, name).filter((value) => value != null);
    // A field that sets both colour and symbol has one entry for each value.
    const fresh = domain.filter((value) => !seen.has(String(value)));
    for (const value of domain) seen.add(String(value));
    const spell = givenFormatter(given.tickFormat, domain) ?? formatter(domain, given.label);
    const samples = samplesByCategory(panels, name);
    const width = [...samples.values()].some((byShape) => byShape.has("line")) ? LINE_LENGTH : BLOCK;
    const entries = fresh.map((value, index) => {
      const unused =
        name === "color" ? `<rect ${BLOCK_BOX} fill="${toHtml(panels[0].svg.scale(name)?.apply(value))}"/>` : "";
      const shapes = [...(samples.get(String(value))?.values() ?? [unused])].join("");
      const words = textPart(wrapText(`${spell(value, index)}`, WIDEST_NAME), { size: FONT_SIZE }, width + 6);
      return {
        ...words,
        content: `<g transform="translate(${1 + width / 2},${ROW_HEIGHT / 2})">${shapes}</g>${words.content}`,
      };
    });
    return given.label && entries.length > 0
      ? [textPart(wrapText(`${given.label}:`, WIDEST_NAME)), ...entries]
      : entries;
  });
}

/** The key to a continuous or stepped scale, if it has one. */
export function ramp(sketch: Sketch, name: "color" | "opacity"): SvgPart[] {
  const { svg, options } = sketch;
  const type = svg.scale(name)?.type;
  const { ticks, tickFormat, legend } = options[name] ?? {};
  if (!hasLegend(options, name) || !type || type === "identity" || (type === "ordinal" && legend !== "ramp")) return [];
  const isYears = name === "color" && type === "linear" && isScaleOfYears(sketch, name);
  const size = { width: 320, height: 54, marginLeft: 30, marginRight: 30 };
  const key = svg.legend(name, {
    ...size,
    legend: "ramp",
    ticks: ticks ?? 4,
    tickFormat: tickFormat ?? (isYears ? "d" : type === "log" ? ",~g" : undefined),
  });
  if (!key) return [];
  const part = toSvgPart(key);
  const label = key.lastElementChild?.localName === "text" ? (key.lastElementChild.textContent ?? "") : "";
  const labelEnd = Math.ceil(size.marginLeft + textWidth(label, { size: FONT_SIZE, isBold: true }));
  return [{ ...part, width: Math.max(part.width, labelEnd) }];
}

export function textPart(lines: string[], font: Font = { size: FONT_SIZE }, indent: number = 0): SvgPart {
  const weight = font.isBold ? ' font-weight="600"' : "";
  const rows = lines.map(
    (line, row) => `<text x="${indent}" y="${13 + row * ROW_HEIGHT}"${weight}>${escapeText(line)}</text>`,
  );
  const width = indent + Math.ceil(Math.max(...lines.map((line) => textWidth(line, font)))) + 2;
  return { width, height: ROW_HEIGHT * lines.length, content: rows.join("") };
}

const BLOCK_BOX = `x="${-BLOCK / 2}" y="${-BLOCK / 2}" width="${BLOCK}" height="${BLOCK}"`;

/** For each category, how the marks that use it draw it. Of marks of one shape, the first stands for all. */
function samplesByCategory(sketches: Sketch[], scale: LegendScale): Map<string, Map<Shape, string>> {
  const samples = new Map<string, Map<Shape, string>>();
  for (const layer of sketches.flatMap(({ layers }) => layers)) {
    const channel = Object.values(layer.values.channels).find((candidate) => candidate.scale === scale);
    const kind = kindOf(layer.mark);
    if (!channel || kind === "text" || kind === "tip") continue;
    const shape = shapeOf(layer.mark);
    for (const item of layer.index) {
      const category = String(channel.value[item]);
      const shapes = samples.get(category) ?? new Map();
      if (!shapes.has(shape)) samples.set(category, shapes.set(shape, sample(layer, item, shape, channel)));
    }
  }
  return samples;
}

function shapeOf(mark: Mark): Shape {
  const kind = kindOf(mark);
  if (kind === "dot") return "symbol";
  const isUnfilled = Reflect.get(mark, "fill") === "none";
  return ALWAYS_LINES.test(kind) || (LINES_IF_UNFILLED.test(kind) && isUnfilled) ? "line" : "block";
}

function sample(layer: Layer, item: number, shape: Shape, { value: own, scale }: Channel): string {
  /** A channel that follows another field says nothing of this category. */
  const setting = (name: string, otherwise?: unknown): unknown => {
    const channel = layer.values.channels[name]?.value ?? own;
    const follows =
      channel === own || own.every((value, other) => value !== own[item] || channel[other] === channel[item]);
    return follows ? settingOf(layer, name)(item) : otherwise;
  };
  const paint = PAINT.map((name) => {
    let value = setting(name, name === "fill" || name === "stroke" ? "currentColor" : undefined);
    // Faint marks show by piling up, and one alone would not; a thick stroke would hide the shape.
    if (/opacity/i.test(name) && value != null && scale !== "opacity")
      value = Math.max(Number(value), shape === "block" ? 0.15 : 0.5);
    if (name === "strokeWidth" && value != null) value = Math.min(Number(value), shape === "line" ? 6 : 2);
    return value == null ? "" : ` ${name.replace(/[A-Z]/, "-$&").toLowerCase()}="${toHtml(String(value))}"`;
  }).join("");
  if (shape === "line") return `<line x1="${-LINE_LENGTH / 2}" x2="${LINE_LENGTH / 2}"${paint}/>`;
  if (shape === "block") return `<rect ${BLOCK_BOX}${paint}/>`;
  const path = pathRound(2);
  (setting("symbol", symbolCircle) as SymbolType).draw(path as never, 45);
  return `<path d="${path}"${paint}/>`;
}
