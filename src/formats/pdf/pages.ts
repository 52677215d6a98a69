// A PDF's pages as text and pixels.
import type { Pixels } from "../pixels.ts";
import { heapOf, type Pdfium, withDocument, withMemory, withPage } from "./pdfium.ts";

const PIXELS_PER_POINT = 96 / 72;
/** A poster is drawn smaller. */
const LONGEST_SIDE = 4000;
const WHITE = 0xffffffff;
/** FPDF_REVERSE_BYTE_ORDER */
const RED_FIRST = 0x10;
const PROPERTIES = ["Title", "Author", "Subject", "Keywords", "Creator"];

export interface PdfPage {
  text: string;
  pixels: Pixels;
}

/** What `take` makes of each page. Undefined if the file is damaged or locked. */
export async function mapPages<Taken>(pdf: Uint8Array, take: (page: PdfPage) => Taken): Promise<Taken[] | undefined> {
  const pages = await withDocument(pdf, (api, document) =>
    Array.from({ length: api.FPDF_GetPageCount(document) }, (_, index) =>
      take(withPage(api, document, index, (page) => ({ text: textOf(api, page), pixels: pixelsOf(api, page) }))),
    ),
  );
  return typeof pages === "string" ? undefined : pages;
}

/** The text of each page, and what the file says of itself. None if it is damaged or locked. */
export async function textsInPdf(pdf: Uint8Array): Promise<string[]> {
  const texts = await withDocument(pdf, (api, document) => [
    ...PROPERTIES.map((name) => propertyOf(api, document, name)),
    ...Array.from({ length: api.FPDF_GetPageCount(document) }, (_, index) =>
      withPage(api, document, index, (page) => textOf(api, page)),
    ),
  ]);
  return typeof texts === "string" ? [] : texts;
}

function propertyOf(api: Pdfium, document: number, name: string): string {
  const size = api.FPDF_GetMetaText(document, name, 0, 0);
  return withMemory(api, size, (address) => {
    api.FPDF_GetMetaText(document, name, address, size);
    return Buffer.from(heapOf(api).HEAPU8.subarray(address, address + size)).toString("utf16le");
  });
}

function textOf(api: Pdfium, page: number): string {
  const text = api.FPDFText_LoadPage(page);
  const length = Math.max(0, api.FPDFText_CountChars(text));
  const characters = Array.from({ length }, (_, at) => String.fromCodePoint(api.FPDFText_GetUnicode(text, at)));
  api.FPDFText_ClosePage(text);
  return characters.join("");
}

function pixelsOf(api: Pdfium, page: number): Pixels {
  const sides = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)];
  const scale = Math.min(PIXELS_PER_POINT, LONGEST_SIDE / Math.max(...sides));
  const [width, height] = sides.map((side) => Math.max(1, Math.round(side * scale)));
  const bitmap = api.FPDFBitmap_Create(width, height, 0);
  api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, RED_FIRST);
  const start = api.FPDFBitmap_GetBuffer(bitmap);
  const data = Buffer.from(heapOf(api).HEAPU8.subarray(start, start + 4 * width * height));
  api.FPDFBitmap_Destroy(bitmap);
  return { width, height, data };
}
