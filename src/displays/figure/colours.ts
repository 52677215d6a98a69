import type { PlotOptions, ScaleOptions } from "@observablehq/plot";
import { hcl, superset } from "d3";
import { categoriesOf, hasLegend } from "./legend.ts";
import { LEGEND_SCALES } from "./marks.ts";
import type { Sketch } from "./sketch.ts";

/** The first seven are after Okabe and Ito's palette for colour-blind readers. All show on white and on near-black. */
// biome-ignore format: a table
const PALETTE = ["#1f7fc0", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8a8a8a", "#9467bd", "#a0693c", "#98b31c", "#e0306a", "#3fc4b5"];
/** Steps of this many degrees never return to a hue, and keep neighbours far apart. */
const GOLDEN_ANGLE = 137.508;

/**
 * For each panel, options that give a category a colour of its own, and the same colour and symbol in every panel.
 * The panels share one legend, which any of them can turn off or give other names.
 */
export function shareCategories(sketches: Sketch[]): PlotOptions[] {
  return sketches.map(({ svg, options }) => {
    const scales = LEGEND_SCALES.filter((name) => svg.scale(name)?.type === "ordinal").map((name) => {
      const categories = categoriesOf(sketches, name);
      const scale: ScaleOptions = { ...options[name], domain: options[name]?.domain ?? categories };
      scale.tickFormat = renaming(sketches, categories) ?? scale.tickFormat;
      if (name === "color" && !scale.scheme && !scale.interpolate)
        scale.range ??= categories.map((_, index) => colour(index));
      const isOff = options[name]?.legend !== "ramp" && !sketches.every(({ options }) => hasLegend(options, name));
      return [name, isOff ? { ...scale, legend: false } : scale];
    });
    return Object.fromEntries(scales);
  });
}

/** The legend lists a category once, so the first scale to rename these categories does so for all. */
function renaming(sketches: Sketch[], categories: unknown[]): ScaleOptions["tickFormat"] {
  const alike = LEGEND_SCALES.filter((name) => superset(categoriesOf(sketches, name), categories));
  return alike.flatMap((name) => sketches.flatMap(({ options }) => options[name]?.tickFormat ?? []))[0];
}

function colour(index: number): string {
  return PALETTE[index] ?? hcl((index * GOLDEN_ANGLE) % 360, 50, 48 + 11 * (index % 3)).formatHex();
}
