import { createRequire } from "node:module";
import type { renderAsync } from "@resvg/resvg-js";
import { imageSize } from "image-size";
import { dependencies } from "../../../package.json";
import { hash } from "../../core/hash.ts";
import { Store } from "../../core/store.ts";
import { FIGURE_FONT, fontPaths } from "../fonts.ts";
import type { Manuscript } from "../manuscript.ts";
import type { Picture } from "../pictures.ts";
import { asPdfs } from "../typst/pictures.ts";
import { wordFileName } from "./writer.ts";

/** Journals ask for 300 dots an inch; this leaves that much if a figure is set a tenth larger. */
const SCALE = 330 / 96;
/** Each takes over 10 MB while it is drawn. */
const AT_ONCE = 3;
/** Latin, Greek and Cyrillic letters and common signs, all of which the figures' font has. */
const BEYOND_FONT = /[^\0-\u017f\u0391-\u03a1\u03a3-\u03a9\u03b1-\u03c9\u0400-\u045f–—‘’“”…−≤≥≠≈∞′″←↑→↓⁰⁴-₎]/;

/** Each picture as Word shows it, by file name. Drawings become PNG, several at a time. */
export async function rasterise(
  root: string,
  pictures: Picture[],
  manuscript: Manuscript,
): Promise<Record<string, Uint8Array>> {
  const drawings = pictures.filter(({ type }) => type === "svg");
  const isUnusual = ({ bytes }: Picture): boolean => BEYOND_FONT.test(bytes.toString());
  // resvg would draw a box for a character that no font has, where Typst reports it.
  asPdfs(root, drawings.filter(isUnusual), manuscript);
  const fontFiles = fontPaths(root);
  const draw = async (picture: Picture): Promise<Uint8Array> => {
    const svg = picture.svg ?? upright(picture);
    const loadSystemFonts = picture.type === "svg" && (isUnusual(picture) || !svg.includes(FIGURE_FONT));
    const options = {
      background: "white",
      fitTo: { mode: "width" as const, value: Math.round(SCALE * picture.shownWidth) },
      font: { loadSystemFonts, fontFiles, defaultFontFamily: FIGURE_FONT, sansSerifFamily: FIGURE_FONT },
      logLevel: "off" as const,
    };
    const recipe = JSON.stringify([dependencies["@resvg/resvg-js"], hash(svg), options]);
    const make = async (): Promise<Uint8Array> => {
      const resvg: { renderAsync: typeof renderAsync } = createRequire(import.meta.url)("@resvg/resvg-js");
      return (await resvg.renderAsync(svg, options)).asPng();
    };
    return new Store(root, "pictures").remember(recipe, make, Math.max(200, 2 * pictures.length));
  };
  const files: Record<string, Uint8Array> = {};
  const waiting = pictures.values();
  const work = async (): Promise<void> => {
    for (const picture of waiting)
      files[wordFileName(picture)] = picture.svg || picture.isTurned ? await draw(picture) : picture.bytes;
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return files;
}

/** A photograph within a drawing that turns it. */
function upright({ bytes, width, height }: Picture): string {
  const { orientation = 1, ...stored } = imageSize(bytes);
  const [right, down] = [stored.width, stored.height];
  // For each Exif orientation from 2, the matrix that undoes it.
  const matrices = [
    `-1 0 0 1 ${right} 0`,
    `-1 0 0 -1 ${right} ${down}`,
    `1 0 0 -1 0 ${down}`,
    "0 1 1 0 0 0",
    `0 1 -1 0 ${down} 0`,
    `0 -1 -1 0 ${down} ${right}`,
    `0 -1 1 0 0 ${right}`,
  ];
  const image = `<image width="${right}" height="${down}" transform="matrix(${matrices[orientation - 2]})" href="data:image/jpeg;base64,${bytes.toString("base64")}"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${image}</svg>`;
}
