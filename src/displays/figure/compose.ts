// Arranges finished SVG drawings. It needs no DOM, so a cached figure is composed without loading one.
import { toHtml } from "../../formats/html.ts";

export const FONT_SIZE = 12.5;
/** Room for two panels abreast, even where their labels have widened them. */
const SHEET_WIDTH = 800;
const GAP = 10;
/** The theme's colours on white paper, for a file that has no stylesheet. */
const PAPER_COLOURS: Record<string, string> = {
  paper: "#fff",
  "plot-background": "#fff",
  panel: "#f5f6f8",
  ink: "#1c1e21",
  muted: "#565d66",
  rule: "#d8dce1",
  accent: "#0b5fa5",
  good: "#0a6b4b",
  mixed: "#855400",
  bad: "#b0330b",
};
/** A colour may have brackets of its own, as rgb() does. */
const COLOUR = String.raw`(?:[^(),]|\([^()]*\))+`;
const VARIABLE = new RegExp(String.raw`var\(--([\w-]+)(?:,\s*(${COLOUR}))?\)`, "g");
const LIGHT_DARK = new RegExp(String.raw`light-dark\((${COLOUR}),${COLOUR}\)`, "g");

/** The contents of an SVG element, and its size. */
export interface SvgPart {
  width: number;
  height: number;
  content: string;
  /** Where to point for a tip: `TipTargets`, as JSON. */
  targets?: string;
}

/** Each drawing of it is a stack of parts: its titles, the plot, its colour ramp and its caption. */
export interface Panel {
  wide: SvgPart[];
  /** A panel too wide for a phone is also drawn narrow. */
  narrow?: SvgPart[];
  /** `TipTexts`, as JSON. */
  tips?: string;
}

export interface Drawing {
  legend: SvgPart[];
  panels: Panel[];
}

/** Sets parts out like words, in rows no wider than `width`. */
export function inRows(parts: SvgPart[], width: number, gap: number = GAP, rowGap: number = 0): SvgPart {
  const sheet = { width: 0, height: 0, content: "" };
  let [x, y] = [0, 0];
  for (const part of parts.filter(({ height }) => height > 0)) {
    if (x > 0 && x + part.width > width) [x, y] = [0, sheet.height + rowGap];
    sheet.content += x || y ? `<g transform="translate(${x},${y})">${part.content}</g>` : part.content;
    sheet.width = Math.max(sheet.width, x + part.width);
    sheet.height = Math.max(sheet.height, y + part.height);
    x += part.width + gap;
  }
  return sheet;
}

export function svgElement({ width, height, content }: SvgPart, attributes: string): string {
  const box = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
  return `<svg ${attributes} ${box} font-size="${FONT_SIZE}" fill="currentColor">${content}</svg>`;
}

/** The whole figure as a file of its own, dark on white. */
export function standaloneSvg({ legend, panels }: Drawing, alt: string): string {
  const stacks = panels.map(({ wide }) => inRows(wide, 0));
  const drawn = inRows(stacks, SHEET_WIDTH, GAP, GAP);
  const { width, height, content } = inRows([inRows(legend, drawn.width), drawn], 0, 0, GAP / 2);
  const size = { width: width + 2 * GAP, height: height + 2 * GAP };
  const paper = `<rect width="${size.width}" height="${size.height}" fill="#fff"/>`;
  const body = `<title>${toHtml(alt)}</title>${paper}<g transform="translate(${GAP},${GAP})">${withPaperColours(content)}</g>`;
  const attributes = [
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xml:space="preserve" role="img"',
    `color="${PAPER_COLOURS.ink}" font-family="'Source Sans 3', Helvetica, Arial, 'Liberation Sans', sans-serif"`,
    // Source Sans's own x-height, which makes a browser set a large fallback face smaller.
    'style="font-size-adjust:0.486"',
  ];
  return `${svgElement({ ...size, content: body }, attributes.join(" "))}\n`;
}

/** Only browsers know CSS variables, and the light-dark() with which Plot fills a box plot. */
function withPaperColours(content: string): string {
  return content
    .replace(VARIABLE, (_, name, fallback) => PAPER_COLOURS[name] ?? fallback ?? "currentColor")
    .replace(LIGHT_DARK, "$1");
}
