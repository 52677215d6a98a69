// A PDF's first page as SVG, for browsers and Word. Typst draws it, letters and all, as outlines.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import type { NodeCompiler, NodeTypstDocument } from "@myriaddreamin/typst-ts-node-compiler";
import { encode } from "fast-png";
import { UserError } from "../../core/errors.ts";
import { svgPixels } from "../pixels.ts";

const BARE_PAGE = "#set document(date: none)\n#set page(width: auto, height: auto, margin: 0pt, fill: none)\n";
const WHOLE = '#image("/picture")';
/** A browser takes seconds over more than this, as for a scatter of many points, so it then gets pixels. */
const MOST_BYTES = 3e6;
const PIXELS_ACROSS = 2400;

let compiler: NodeCompiler | undefined;

/** A new file, with none of the picture's metadata. `source` is Typst that shows "/picture". Undefined if it is damaged. */
export function placedAsPdf(picture: Uint8Array, source: string = WHOLE): Buffer | undefined {
  const { typst, page } = placed(picture, source);
  return page ? typst.pdf(page) : undefined;
}

function placed(picture: Uint8Array, source: string): { typst: NodeCompiler; page: NodeTypstDocument | null } {
  // Nothing is read from this folder, or written to it.
  const workspace = resolve("/recount");
  compiler ??= createRequire(import.meta.url)("@myriaddreamin/typst-ts-node-compiler").NodeCompiler.create({
    workspace,
  }) as NodeCompiler;
  compiler.mapShadow(resolve(workspace, "picture"), Buffer.from(picture));
  return { typst: compiler, page: compiler.compile({ mainFileContent: BARE_PAGE + source }).result };
}

export function pdfAsSvg(pdf: Uint8Array, name: string): string {
  const { typst, page } = placed(pdf, WHOLE);
  const embedded = page && /data:image\/svg\+xml;base64,([^"]*)/.exec(typst.plainSvg(page))?.[1];
  if (!embedded)
    throw new UserError({
      cause: `${name} is a damaged or locked PDF, or none.`,
      remedy: "Save it again. In R, call dev.off() after drawing.",
    });
  const svg = Buffer.from(embedded, "base64")
    .toString()
    .replace(/ width="([\d.]+)" height="([\d.]+)"/, ' width="$1pt" height="$2pt"');
  const pixels = svg.length > MOST_BYTES && svgPixels(svg, PIXELS_ACROSS);
  if (!pixels) return svg;
  const png = Buffer.from(encode(pixels)).toString("base64");
  return `${svg.slice(0, svg.indexOf(">") + 1)}<image width="100%" height="100%" href="data:image/png;base64,${png}"/></svg>`;
}
