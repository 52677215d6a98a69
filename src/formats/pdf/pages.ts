// A PDF's pages, as PDFium reads and draws them: https://pdfium.googlesource.com/pdfium/+/main/public/
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { init, WrappedPdfiumModule } from "@embedpdf/pdfium";

const PIXELS_PER_POINT = 96 / 72;
/** A poster is drawn smaller. */
const LONGEST_SIDE = 4000;
const WHITE = 0xffffffff;

export interface PdfPage {
  text: string;
  /** Four bytes each, row by row. */
  pixels: Buffer;
}

let loading: Promise<WrappedPdfiumModule> | undefined;

async function load(): Promise<WrappedPdfiumModule> {
  const require = createRequire(import.meta.url);
  const library: { init: typeof init } = require("@embedpdf/pdfium");
  // Without its bytes, the library would fetch them from the web.
  const wasmBinary = new Uint8Array(readFileSync(require.resolve("@embedpdf/pdfium/pdfium.wasm"))).buffer;
  const pdfium = await library.init({ wasmBinary });
  pdfium.PDFiumExt_Init();
  return pdfium;
}

/** What `take` makes of each page. Undefined if the file is damaged or locked. */
export async function mapPages<Taken>(pdf: Uint8Array, take: (page: PdfPage) => Taken): Promise<Taken[] | undefined> {
  loading ??= load();
  const api = await loading;
  const { malloc, free } = api.pdfium.wasmExports;
  const address = malloc(pdf.length);
  heapOf(api).set(pdf, address);
  const document = api.FPDF_LoadMemDocument(address, pdf.length, "");
  try {
    if (!document) return undefined;
    return Array.from({ length: api.FPDF_GetPageCount(document) }, (_, index) => {
      const page = api.FPDF_LoadPage(document, index);
      const content = { text: textOf(api, page), pixels: pixelsOf(api, page) };
      api.FPDF_ClosePage(page);
      return take(content);
    });
  } finally {
    if (document) api.FPDF_CloseDocument(document);
    free(address);
  }
}

/** It is replaced whenever the memory grows, so it must be asked for anew. */
function heapOf({ pdfium }: WrappedPdfiumModule): Uint8Array {
  return (pdfium as unknown as { HEAPU8: Uint8Array }).HEAPU8;
}

function textOf(api: WrappedPdfiumModule, page: number): string {
  const text = api.FPDFText_LoadPage(page);
  const length = Math.max(0, api.FPDFText_CountChars(text));
  const characters = Array.from({ length }, (_, at) => String.fromCodePoint(api.FPDFText_GetUnicode(text, at)));
  api.FPDFText_ClosePage(text);
  return characters.join("");
}

function pixelsOf(api: WrappedPdfiumModule, page: number): Buffer {
  const sides = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)];
  const scale = Math.min(PIXELS_PER_POINT, LONGEST_SIDE / Math.max(...sides));
  const [width, height] = sides.map((side) => Math.max(1, Math.round(side * scale)));
  const bitmap = api.FPDFBitmap_Create(width, height, 0);
  api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0);
  const start = api.FPDFBitmap_GetBuffer(bitmap);
  const pixels = Buffer.from(heapOf(api).subarray(start, start + 4 * width * height));
  api.FPDFBitmap_Destroy(bitmap);
  return pixels;
}
