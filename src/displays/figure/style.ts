import type { PlotOptions } from "@observablehq/plot";
import { FONT_SIZE } from "./compose.ts";
import { type Font, pixels } from "./measure.ts";

/** What Plot's `style` option asks for. */
export interface PlotStyle {
  /** Declarations for the group that holds the drawing. */
  css: string;
  font: Font;
  /** A group has no background of its own, so this is drawn. */
  background?: string;
}

export function readStyle({ style }: PlotOptions): PlotStyle {
  const entries =
    typeof style === "string"
      ? [...style.matchAll(/([\w-]+)\s*:\s*([^;]+)/g)].map((match) => match.slice(1))
      : Object.entries(style ?? {});
  const properties = new Map(
    entries.map(([name, value]) => [name.replace(/[A-Z]/g, "-$&").toLowerCase(), `${value}`.trim()]),
  );
  const get = (name: string): string => properties.get(name) ?? "";
  const size = pixels(get("font-size") || (/[\d.]+(px|pt|r?em)/.exec(get("font"))?.[0] ?? ""), FONT_SIZE);
  // In pixels, so that a bare number works, and every renderer agrees with what was measured.
  if (size) properties.set("font-size", `${size}px`);
  return {
    css: [...properties].map(([name, value]) => `${name}:${value}`).join(";"),
    font: {
      size: size || FONT_SIZE,
      isBold: /bold|[6-9]00/.test(get("font-weight") + get("font")),
      isMonospace: (get("font-family") + get("font")).includes("mono"),
    },
    background: get("background-color") || get("background") || undefined,
  };
}
