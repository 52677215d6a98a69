// The pictures in a file, and how two versions of them differ.
import { encode } from "fast-png";
import { unzipSync } from "fflate";
import pixelmatch from "pixelmatch";
import type { Comparison, Pictures } from "../../audit/review.ts";
import { counted } from "../../core/text.ts";
import { mapPages } from "../../formats/pdf/pages.ts";
import { drawnAt, type Pixels, pixelsIn, svgPixels } from "../../formats/pixels.ts";

const WIDEST = 700;
const MOST_SHOWN = 24;
/** A PDF may also be a whole report, so it counts as a picture only if it says that a plotting program made it. */
const DRAWN_PDF = /\/(Producer|Creator) ?\((R\b|Matplotlib|cairo|gnuplot|GL2PS|MATLAB|Stata)/i;
const EMBEDDED =
  /data:image\/(?:png|jpeg);base64,([\w+/=\s]+)|"(?:image\/)?(?:png|jpeg)": *(?:\[\s*)?"((?:[\w+/=]|\\n|",\s*"){40,})"/g;

export function isFigure(path: string, bytes: Buffer): boolean {
  return /\.(png|jpe?g|svg)$/i.test(path) || (/\.pdf$/i.test(path) && DRAWN_PDF.test(bytes.toString("latin1")));
}

/** A figure itself, each page of a PDF, or what a knitted document or a notebook holds. */
export async function picturesIn(path: string, bytes: Buffer): Promise<Pixels[]> {
  if (/\.pdf$/i.test(path)) return (await mapPages(bytes, ({ pixels }) => shrunk(pixels))) ?? [];
  if (/\.svg$/i.test(path)) return [svgPixels(String(bytes), WIDEST) ?? []].flat();
  const files = /\.(png|jpe?g)$/i.test(path) ? [bytes] : embeddedIn(path, bytes);
  return [...files.map(pixelsIn), ...drawingsIn(path, bytes).map((svg) => svgPixels(svg, WIDEST))].flatMap(
    (one) => one ?? [],
  );
}

/** The SVG figures in a page or a notebook. An icon has a single path. */
function drawingsIn(path: string, bytes: Buffer): string[] {
  if (!/\.(html?|ipynb)$/i.test(path)) return [];
  const text = /\.ipynb$/i.test(path)
    ? String(bytes)
        .replace(/\\n",\s*"|\\n/g, " ")
        .replaceAll('\\"', '"')
    : String(bytes);
  const drawings = text.replace(/<(script|style)\b[^>]*>[^<]*<svg.*?<\/\1>/gs, "").match(/<svg\b.*?<\/svg>/gs) ?? [];
  const figures = drawings.filter((svg) => !/^<svg[^>]*>\s*<path[^>]*>\s*(<\/path>\s*)?<\/svg>$/.test(svg));
  return figures.map((svg) =>
    svg.includes("xmlns=") ? svg : svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"'),
  );
}

function embeddedIn(path: string, bytes: Buffer): Buffer[] {
  if (/\.(html?|ipynb)$/i.test(path)) {
    const encoded = [...String(bytes).matchAll(EMBEDDED)].map(([, inPage, inNotebook]) => inPage ?? inNotebook);
    return encoded.map((text) => Buffer.from(text.replace(/\\n|[",\s]/g, ""), "base64"));
  }
  if (!/\.docx$/i.test(path)) return [];
  try {
    const media = unzipSync(bytes, { filter: ({ name }) => name.startsWith("word/media/") });
    const names = Object.keys(media).sort(new Intl.Collator("en", { numeric: true }).compare);
    return names.map((name) => Buffer.from(media[name]));
  } catch {
    // It is damaged, as when a script failed while writing it.
    return [];
  }
}

/** Ours alone, for a file that the package does not ship. */
export function showPictures(ours: Pixels[], noun: string): Comparison {
  const pictures = ours
    .slice(0, MOST_SHOWN)
    .map((one, at) => ({ label: labelOf(noun, at, ours), ours: asPng(shrunk(one)) }));
  const found = ours.length > MOST_SHOWN ? `The first ${MOST_SHOWN} of its ${counted(ours.length, noun)}.` : "";
  return { found, differences: [], count: 0, pictures };
}

/** Other fonts alone give other pixels, so a difference is left to a person. */
export function comparePictures(theirs: Pixels[], ours: Pixels[], noun: string): Comparison {
  const all = theirs.length > ours.length ? theirs : ours;
  const differing = [...all.keys()].filter((at) => !areSame(theirs[at], ours[at]));
  if (differing.length === 0) {
    return { ...showPictures(ours, noun), verdict: "reproduced", found: "Every pixel is the same." };
  }
  const shown = differing.slice(0, MOST_SHOWN).map((at) => sideBySide(theirs[at], ours[at], labelOf(noun, at, all)));
  const share = Math.max(...shown.map((one) => one.share));
  const percent = share < 0.001 ? "under 0.1%" : `${Number((100 * share).toPrecision(2))}%`;
  const found =
    theirs.length !== ours.length
      ? `The shipped one has ${counted(theirs.length, noun)}, and ours has ${ours.length}.`
      : all.length === 1
        ? `It differs in ${percent} of its pixels.`
        : `${differing.length} of its ${counted(all.length, noun)} ${differing.length === 1 ? "differs, in" : "differ, in up to"} ${percent} of the pixels.`;
  const cut = differing.length > MOST_SHOWN ? ` The first ${MOST_SHOWN} are shown.` : "";
  return {
    verdict: "not-checkable",
    found: found + cut,
    differences: [],
    count: 0,
    pictures: shown.map((one) => one.pictures),
  };
}

function sideBySide(
  theirs: Pixels | undefined,
  ours: Pixels | undefined,
  label?: string,
): { pictures: Pictures; share: number } {
  const [left, right] = [theirs, ours].map((one) => one && shrunk(one));
  const pictures = { label, theirs: left && asPng(left), ours: right && asPng(right) };
  if (!left || !right) return { pictures, share: 1 };
  const { width, height } = left;
  const data = Buffer.alloc(4 * width * height);
  const count = pixelmatch(left.data, drawnAt(right, width, height).data, data, width, height, {
    threshold: 0.05,
    includeAA: true,
  });
  return { pictures: { ...pictures, difference: asPng({ width, height, data }) }, share: count / (width * height) };
}

function areSame(one: Pixels | undefined, other: Pixels | undefined): boolean {
  return one !== undefined && one.width === other?.width && one.data.equals(other.data);
}

function shrunk(pixels: Pixels): Pixels {
  const scale = Math.min(1, WIDEST / pixels.width, (2 * WIDEST) / pixels.height);
  return drawnAt(pixels, Math.ceil(scale * pixels.width), Math.ceil(scale * pixels.height));
}

function labelOf(noun: string, at: number, all: Pixels[]): string | undefined {
  return all.length > 1 ? `${noun[0].toUpperCase()}${noun.slice(1)} ${at + 1}` : undefined;
}

function asPng({ width, height, data }: Pixels): string {
  return Buffer.from(encode({ width, height, data })).toString("base64");
}
