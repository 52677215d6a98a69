// PDFium, which reads, draws and marks PDFs: https://pdfium.googlesource.com/pdfium/+/main/public/

import { createRequire } from "node:module";
import type { init, WrappedPdfiumModule } from "@embedpdf/pdfium";
import { readBytes } from "../../core/files.ts";

export type Pdfium = WrappedPdfiumModule;

/** Why a file cannot be opened. */
export type Unopened = "locked" | "damaged";

/** FPDF_ERR_PASSWORD and FPDF_ERR_SECURITY. */
const LOCK_ERRORS = [4, 5];
const IMAGE = 3;
const FORM = 5;

let loading: Promise<Pdfium> | undefined;

async function load(): Promise<Pdfium> {
  const require = createRequire(import.meta.url);
  const library: { init: typeof init } = require("@embedpdf/pdfium");
  // Without its bytes, the library would fetch them from the web.
  const wasmBinary = new Uint8Array(readBytes(require.resolve("@embedpdf/pdfium/pdfium.wasm"))).buffer;
  const pdfium = await library.init({ wasmBinary });
  pdfium.PDFiumExt_Init();
  return pdfium;
}

export async function withDocument<Made extends object>(
  pdf: Uint8Array,
  use: (api: Pdfium, document: number) => Made,
): Promise<Made | Unopened> {
  loading ??= load();
  const api = await loading;
  return withMemory(api, pdf.length, (address) => {
    heapOf(api).HEAPU8.set(pdf, address);
    const document = api.FPDF_LoadMemDocument(address, pdf.length, "");
    if (!document) return LOCK_ERRORS.includes(api.FPDF_GetLastError()) ? "locked" : "damaged";
    try {
      return use(api, document);
    } finally {
      api.FPDF_CloseDocument(document);
    }
  });
}

/** `index` counts from 0. A page that cannot be loaded is handed on as 0, which PDFium treats as empty. */
export function withPage<Made>(api: Pdfium, document: number, index: number, use: (page: number) => Made): Made {
  const page = api.FPDF_LoadPage(document, index);
  try {
    return use(page);
  } finally {
    api.FPDF_ClosePage(page);
  }
}

export function withMemory<Made>(api: Pdfium, bytes: number, use: (address: number) => Made): Made {
  const { malloc, free } = api.pdfium.wasmExports;
  const address = malloc(bytes);
  try {
    return use(address);
  } finally {
    free(address);
  }
}

/** The height of the page's top edge, from which boxes are measured down. */
export function topOf(api: Pdfium, page: number): number {
  return withMemory(api, 16, (address) =>
    api.FPDF_GetPageBoundingBox(page, address) ? heapOf(api).HEAPF32[address / 4 + 1] : 0,
  );
}

/** Whether the page draws a bitmap, by itself or within a form. */
export function hasPicture(api: Pdfium, page: number): boolean {
  const isPicture = (object: number): boolean =>
    api.FPDFPageObj_GetType(object) === IMAGE ||
    (api.FPDFPageObj_GetType(object) === FORM &&
      Array.from({ length: api.FPDFFormObj_CountObjects(object) }, (_, at) =>
        api.FPDFFormObj_GetObject(object, at),
      ).some(isPicture));
  return Array.from({ length: api.FPDFPage_CountObjects(page) }, (_, at) => api.FPDFPage_GetObject(page, at)).some(
    isPicture,
  );
}

interface Heap {
  HEAPU8: Uint8Array;
  HEAPF32: Float32Array;
  HEAPF64: Float64Array;
}

/** Its arrays are replaced whenever the memory grows, so they must be asked for anew. */
export function heapOf({ pdfium }: Pdfium): Heap {
  return pdfium as unknown as Heap;
}
