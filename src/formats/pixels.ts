import { createRequire } from "node:module";
import type { Resvg, ResvgRenderOptions } from "@resvg/resvg-js";
import { encode } from "fast-png";
import { JPG } from "image-size/types/jpg";
import { PNG } from "image-size/types/png";

const READERS = { png: PNG, jpeg: JPG };
const MOST_PIXELS = 100e6;

export interface Pixels {
  width: number;
  height: number;
  /** Red, green, blue and opacity, row by row. */
  data: Buffer;
}

/** Of a PNG or a JPEG, however it is packed. Undefined for any other file, or a damaged one. */
export function pixelsIn(bytes: Buffer): Pixels | undefined {
  const size = sizeOf(bytes);
  if (!size || size.width * size.height > MOST_PIXELS) return undefined;
  const { type, width, height } = size;
  // resvg decodes both, and draws a picture at its own size unchanged.
  const pixels = drawn(bytes, type, width, height, 'image-rendering="optimizeSpeed"');
  // It draws nothing for a picture that it cannot decode.
  return pixels.data.some((byte) => byte > 0) ? pixels : undefined;
}

/** On white, and stretched to fit. */
export function drawnAt(pixels: Pixels, width: number, height: number): Pixels {
  const png = Buffer.from(encode(pixels, { zlib: { level: 0 } }));
  return drawn(png, "png", width, height, 'preserveAspectRatio="none"', "white");
}

/** On white. Undefined for a damaged file. */
export function svgPixels(svg: string, width: number): Pixels | undefined {
  try {
    return render(svg, { background: "white", fitTo: { mode: "width", value: width } });
  } catch {
    return undefined;
  }
}

function drawn(
  bytes: Buffer,
  type: string,
  width: number,
  height: number,
  manner: string,
  background?: string,
): Pixels {
  const size = `width="${width}" height="${height}"`;
  const image = `<image ${size} ${manner} href="data:image/${type};base64,${bytes.toString("base64")}"/>`;
  return render(`<svg xmlns="http://www.w3.org/2000/svg" ${size}>${image}</svg>`, {
    background,
    font: { loadSystemFonts: false },
  });
}

function render(svg: string, options: ResvgRenderOptions): Pixels {
  const library: { Resvg: typeof Resvg } = createRequire(import.meta.url)("@resvg/resvg-js");
  const { width, height, pixels } = new library.Resvg(svg, { ...options, logLevel: "off" }).render();
  return { width, height, data: pixels };
}

function sizeOf(bytes: Buffer): { type: string; width: number; height: number } | undefined {
  try {
    const [type, reader] = Object.entries(READERS).find(([, each]) => each.validate(bytes)) ?? [];
    const size = reader?.calculate(bytes);
    return type && size?.width && size.height ? { type, width: size.width, height: size.height } : undefined;
  } catch {
    return undefined;
  }
}
