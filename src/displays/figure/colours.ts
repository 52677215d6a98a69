import type { PlotOptions } from "@observablehq/plot";
import { hcl } from "d3";
import type { Sketch } from "./sketch.ts";

/** The first seven are after Okabe and Ito's palette for colour-blind readers. All show on white and on near-black. */
// biome-ignore format: a table
const PALETTE = ["#1f7fc0", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8a8a8a", "#9467bd", "#a0693c", "#98b31c", "#e0306a", "#3fc4b5"];
/** Steps of this many degrees never return to a hue, and keep neighbours far apart. */
const GOLDEN_ANGLE = 137.508;

/** For each panel, options that give a category a colour of its own, and the same colour and symbol in every panel. */
export function shareCategories(sketches: Sketch[]): Pick<PlotOptions, "color" | "symbol">[] {
  const categories = (name: "color" | "symbol"): unknown[] => {
    const scales = sketches.map(({ svg }) => svg.scale(name)).filter((scale) => scale?.type === "ordinal");
    return [...new Set(scales.flatMap((scale) => [...(scale?.domain ?? [])]))];
  };
  const [colours, symbols] = [categories("color"), categories("symbol")];
  return sketches.map(({ svg, options: { color, symbol } }) => {
    const hasOwnColours = color?.scheme !== undefined || color?.interpolate !== undefined;
    const range = color?.range ?? (hasOwnColours ? undefined : colours.map((_, index) => colour(index)));
    return {
      color: svg.scale("color")?.type === "ordinal" ? { ...color, domain: color?.domain ?? colours, range } : color,
      symbol: svg.scale("symbol")?.type === "ordinal" ? { ...symbol, domain: symbol?.domain ?? symbols } : symbol,
    };
  });
}

function colour(index: number): string {
  return PALETTE[index] ?? hcl((index * GOLDEN_ANGLE) % 360, 50, 48 + 11 * (index % 3)).formatHex();
}
