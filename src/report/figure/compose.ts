// Arranges finished SVG drawings. It needs no DOM, so a cached figure is composed without loading one.
import { markup } from "../html.ts";

const FONT_SIZE = 12.5;
/** A generous average for a sans-serif face; there is no browser here to measure text. */
export const CHARACTER_WIDTH = 6.5;
const SHEET_WIDTH = 700;
const GAP = 10;

/** The contents of an SVG element, and its size. */
export interface Piece {
  width: number;
  height: number;
  content: string;
}

export interface Drawing {
  legend: Piece[];
  /** A panel too wide for a phone is also drawn narrow. */
  panels: { wide: Piece; narrow?: Piece }[];
}

/** Sets pieces out like words, in rows no wider than `width`. */
export function flow(pieces: Piece[], width: number, gap: number = GAP): Piece {
  const sheet = { width: 0, height: 0, content: "" };
  let [x, y] = [0, 0];
  for (const piece of pieces) {
    if (x > 0 && x + piece.width > width) [x, y] = [0, sheet.height + gap];
    sheet.content += `<g transform="translate(${x},${y})">${piece.content}</g>`;
    sheet.width = Math.max(sheet.width, x + piece.width);
    sheet.height = Math.max(sheet.height, y + piece.height);
    x += piece.width + gap;
  }
  return sheet;
}

export function svgElement({ width, height, content }: Piece, attributes: string): string {
  const box = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
  return `<svg ${attributes} ${box} font-size="${FONT_SIZE}" fill="currentColor">${content}</svg>`;
}

/** The whole figure as a file of its own, dark on white. */
export function standaloneSvg({ legend, panels }: Drawing, alt: string): string {
  const drawn = flow(
    panels.map(({ wide }) => wide),
    SHEET_WIDTH,
  );
  const { width, height, content } = flow([flow(legend, drawn.width), drawn], 0);
  const sheet = {
    width: width + 2 * GAP,
    height: height + 2 * GAP,
    content: `<title>${markup(alt)}</title><rect width="100%" height="100%" fill="#fff"/><g transform="translate(${GAP},${GAP})">${content}</g>`,
  };
  const attributes =
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" color="#1c1e21" font-family="\'Source Sans 3\', system-ui, sans-serif" style="white-space:pre"';
  return `${svgElement(sheet, attributes).replace(/var\(--(paper|plot-background)\)/g, "#fff")}\n`;
}
