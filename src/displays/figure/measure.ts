// Where text falls in a drawing. There is no browser here to ask, and the answer must be the same on every machine.
import { FONT_SIZE } from "./compose.ts";

/**
 * Printable ASCII from the space on, in hundredths of the font's size, as in Helvetica and Arial. An SVG file falls back
 * on those, and the site's own face is narrower.
 */
// biome-ignore format: a table
const WIDTHS = [
  28, 28, 36, 56, 56, 89, 67, 19, 33, 33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56, 56, 56, 28, 28, 58, 58, 58, 56,
  102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78, 67, 78, 72, 67, 61, 72, 67, 94, 67, 67, 61, 28, 28, 28, 47, 56,
  33, 56, 56, 50, 56, 56, 28, 56, 56, 22, 22, 50, 22, 83, 56, 56, 56, 56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58,
];
/** Arrows, emoji, and Chinese characters and their like fill a square. */
const SQUARE = /[←-⇿\u2e80-\u{1ffff}]/u;
const MONOSPACE_WIDTH = 0.61;
/** Allows for a wider fallback still, such as DejaVu Sans. */
const SAFETY = 1.05;
const BOLD_FACTOR = 1.09;
/** How far letters reach above and below the baseline, as a share of the font's size. */
const ASCENT = 0.78;
const DESCENT = 0.22;

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Label extends Box {
  /** Plot's name for the mark, such as "y-axis tick label". */
  kind: string;
  isRotated: boolean;
}

export interface Font {
  size: number;
  isBold?: boolean;
  isMonospace?: boolean;
}

/** What an element takes over from those around it. */
interface Inherited extends Font {
  x: number;
  y: number;
  radians: number;
  anchor: string;
  kind: string;
}

export function textWidth(text: string, { size, isBold, isMonospace }: Font = { size: FONT_SIZE }): number {
  let ems = 0;
  for (const character of text) ems += characterWidth(character, isMonospace);
  return SAFETY * ems * size * (isBold ? BOLD_FACTOR : 1);
}

function characterWidth(character: string, isMonospace: boolean | undefined): number {
  if (SQUARE.test(character)) return 1;
  if (isMonospace) return MONOSPACE_WIDTH;
  const isCapital = character !== character.toLowerCase();
  return (WIDTHS[character.charCodeAt(0) - 32] ?? (isCapital ? 78 : 62)) / 100;
}

/** Breaks text into lines that fit the width: at spaces and hyphens, or anywhere in a script that has none. */
export function wrapText(text: string, width: number, font?: Font): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const lines = [""];
    for (const word of paragraph.match(
      /\s*(?:[\u2e80-\u9fff]|[^\s\u2e80-\u9fff]+?(?:(?<=\p{L})-(?=\p{L})|(?=[\s\u2e80-\u9fff]|$)))/gu,
    ) ?? []) {
      const line = lines[lines.length - 1];
      if (line && textWidth(line + word, font) > width) lines.push(word.trimStart());
      else lines[lines.length - 1] += word;
    }
    return lines;
  });
}

/** All the text in a drawing, apart from what is clipped. */
export function findLabels(svg: Element, font: Font): Label[] {
  const labels: Label[] = [];
  const visit = (element: Element, outer: Inherited): void => {
    if (element.hasAttribute("clip-path")) return;
    const own = inherit(element, outer);
    if (element.localName !== "text") for (const child of element.children) visit(child, own);
    else if (element.textContent) labels.push(place(textBox(element, own), own));
  };
  visit(svg, { ...font, x: 0, y: 0, radians: 0, anchor: "start", kind: "" });
  return labels;
}

/** The box of a text element before its transform, as `getBBox` would give it. */
export function textBox(text: Element, font: Font & { anchor: string }): Box {
  const length = (element: Element, name: string): number => {
    const value = element.getAttribute(name) ?? "";
    return (Number.parseFloat(value) || 0) * (value.endsWith("em") ? font.size : 1);
  };
  const spans = [...text.children].filter((child) => child.localName === "tspan" && child.hasAttribute("x"));
  let baseline = length(text, "y") + length(text, "dy");
  const baselines = spans.map((span) => {
    baseline = (span.hasAttribute("y") ? length(span, "y") : baseline) + length(span, "dy");
    return baseline;
  });
  const width = Math.max(...(spans.length > 0 ? spans : [text]).map((line) => textWidth(visibleText(line), font)));
  const left = length(text, "x") - width * ({ middle: 0.5, end: 1 }[font.anchor] ?? 0);
  const top = (baselines[0] ?? baseline) - ASCENT * font.size;
  return { left, right: left + width, top, bottom: baseline + DESCENT * font.size };
}

function visibleText(element: Element): string {
  const nodes = [...element.childNodes].filter((node) => (node as Element).localName !== "title");
  return nodes
    .map((node) => node.textContent)
    .join("")
    .replaceAll("\u200b", "");
}

function inherit(element: Element, outer: Inherited): Inherited {
  const get = (name: string): string | null => element.getAttribute(name);
  const transform = get("transform") ?? "";
  const [, x = 0, y = 0] = /translate\(([^,)]+),([^)]+)\)/.exec(transform) ?? [];
  const [, degrees = 0] = /rotate\(([^,)]+)\)/.exec(transform) ?? [];
  const [size, weight, family] = [get("font-size"), get("font-weight"), get("font-family")];
  return {
    x: outer.x + Number(x),
    y: outer.y + Number(y),
    radians: outer.radians + (Number(degrees) * Math.PI) / 180,
    anchor: get("text-anchor") ?? outer.anchor,
    kind: outer.kind || (element.localName === "g" && get("aria-label")) || "",
    size: (size && pixels(size, outer.size)) || outer.size,
    isBold: weight ? /^(bold|[6-9]00)/.test(weight) : outer.isBold,
    isMonospace: family ? family.includes("mono") : outer.isMonospace,
  };
}

/** A CSS font size in pixels, or NaN for a keyword. */
export function pixels(size: string, inherited: number): number {
  const units: Record<string, number> = { pt: 4 / 3, em: inherited, rem: 16, "%": inherited / 100 };
  return Number.parseFloat(size) * (units[size.replace(/^[\d.]+/, "")] ?? 1);
}

function place({ left, right, top, bottom }: Box, { x, y, radians, kind }: Inherited): Label {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  const corners = [left, right].flatMap((u) =>
    [top, bottom].map((v) => [x + u * cos - v * sin, y + u * sin + v * cos]),
  );
  const [xs, ys] = [corners.map(([u]) => u), corners.map(([, v]) => v)];
  const box = { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
  return { ...box, kind, isRotated: radians !== 0 };
}
