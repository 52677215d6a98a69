import { createRequire } from "node:module";
import type { Resvg } from "@resvg/resvg-js";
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
  const library: { Resvg: typeof Resvg } = createRequire(import.meta.url)("@resvg/resvg-js");
  const image = `<image width="${width}" height="${height}" image-rendering="optimizeSpeed" href="data:image/${type};base64,${bytes.toString("base64")}"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${image}</svg>`;
  const data = new library.Resvg(svg, { font: { loadSystemFonts: false }, logLevel: "off" }).render().pixels;
  // It draws nothing for a picture that it cannot decode.
  return data.some((byte) => byte > 0) ? { width, height, data } : undefined;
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
