import * as Plot from "@observablehq/plot";
import { markup } from "../html.ts";
import { CHARACTER_WIDTH, type Piece } from "./compose.ts";
import { type Plotted, plot, toPiece } from "./plot.ts";

const ROW_HEIGHT = 18;
const SWATCH_WIDTH = 18;

/** One piece for each category of the panels' colour and symbol scales, after the scale's label if it was given one. */
export function swatches(panels: Plotted[], label: string | null | undefined): Piece[] {
  const items = new Map<string, { fill?: string; symbol?: Plot.SymbolType }>();
  for (const panel of panels) {
    for (const [name, property] of [
      ["color", "fill"],
      ["symbol", "symbol"],
    ] as const) {
      const scale = panel.scale(name);
      if (scale?.type !== "ordinal") continue;
      for (const value of scale.domain ?? []) {
        if (value == null) continue;
        items.set(String(value), { ...items.get(String(value)), [property]: scale.apply(value) });
      }
    }
  }
  const pieces = [...items].map(([name, { fill = "currentColor", symbol = "square" }]) => {
    const dot = Plot.dot([0], { frameAnchor: "middle", r: 4, fill, stroke: fill, symbol });
    const swatch = toPiece(plot({ width: SWATCH_WIDTH, height: ROW_HEIGHT, margin: 0, marks: [dot] }));
    const words = textPiece([name], SWATCH_WIDTH);
    return { ...words, content: swatch.content + words.content };
  });
  return label && pieces.length > 0 ? [textPiece([`${label}:`]), ...pieces] : pieces;
}

/** The key to a continuous or stepped colour scale. */
export function ramp(panel: Plotted): Piece | undefined {
  const type = panel.scale("color")?.type;
  if (!type || type === "ordinal" || type === "identity") return undefined;
  const options = { legend: "ramp", width: 300, height: 54, marginLeft: 20, marginRight: 20, ticks: 5 } as const;
  const legend = panel.legend("color", options);
  return legend && toPiece(legend);
}

export function textPiece(lines: string[], indent: number = 0, weight: number = 400): Piece {
  // Chinese characters and their like are about twice as wide as Latin ones.
  const columns = (line: string): number => line.replace(/[\u2e80-\uffff]/g, "xx").length;
  const rows = lines.map(
    (line, row) => `<text x="${indent}" y="${13 + row * ROW_HEIGHT}" font-weight="${weight}">${markup(line)}</text>`,
  );
  const width = indent + Math.ceil(CHARACTER_WIDTH * Math.max(...lines.map(columns))) + 4;
  return { width, height: ROW_HEIGHT * lines.length, content: rows.join("") };
}
