import { createRequire } from "node:module";
import type { renderAsync } from "@resvg/resvg-js";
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
    const svg = picture.bytes.toString();
    const loadSystemFonts = isUnusual(picture) || !svg.includes(FIGURE_FONT);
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
    return new Store(root, "pictures").remember(recipe, make, Math.max(200, 2 * drawings.length));
  };
  const files: Record<string, Uint8Array> = {};
  const waiting = pictures.values();
  const work = async (): Promise<void> => {
    for (const picture of waiting)
      files[wordFileName(picture)] = picture.type === "svg" ? await draw(picture) : picture.bytes;
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return files;
}
