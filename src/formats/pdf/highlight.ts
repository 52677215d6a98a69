// A copy of a PDF with coloured boxes, each with a note that a viewer shows on pointing at it.
import { groupBy } from "../../core/group.ts";
import type { Box } from "../numbers/blocks.ts";
import { heapOf, type Pdfium, topOf, type Unopened, withDocument, withMemory, withPage } from "./pdfium.ts";

export interface Highlight {
  /** Counts from 1. */
  page: number;
  box: Box;
  colour: [red: number, green: number, blue: number];
  title: string;
  note: string;
}

const HIGHLIGHT = 9;
const PRINTED = 4;
const MULTIPLY = 1;
const OPAQUE = 255;

export function highlight(pdf: Uint8Array, highlights: Highlight[]): Promise<Uint8Array | Unopened> {
  return withDocument(pdf, (api, document) => {
    for (const [number, onPage] of groupBy(highlights, ({ page }) => page)) {
      withPage(api, document, number - 1, (page) => {
        for (const each of onPage) annotate(api, page, each);
      });
    }
    return save(api, document);
  });
}

function annotate(api: Pdfium, page: number, { box, colour, title, note }: Highlight): void {
  const annotation = api.EPDFPage_CreateAnnot(page, HIGHLIGHT);
  const [left, right] = [box.left - 0.5, box.right + 0.5];
  const [top, bottom] = [box.top, box.bottom].map((down) => topOf(api, page) - down);
  withMemory(api, 48, (address) => {
    heapOf(api).HEAPF32.set(
      [left, top, right, bottom, left, top, right, top, left, bottom, right, bottom],
      address / 4,
    );
    api.FPDFAnnot_SetRect(annotation, address);
    api.FPDFAnnot_AppendAttachmentPoints(annotation, address + 16);
  });
  api.FPDFAnnot_SetColor(annotation, 0, ...colour, OPAQUE);
  api.FPDFAnnot_SetFlags(annotation, PRINTED);
  for (const [key, text] of Object.entries({ T: title, Contents: note })) {
    const bytes = Buffer.from(`${text}\0`, "utf16le");
    withMemory(api, bytes.length, (address) => {
      heapOf(api).HEAPU8.set(bytes, address);
      api.FPDFAnnot_SetStringValue(annotation, key, address);
    });
  }
  api.EPDFAnnot_GenerateAppearanceWithBlend(annotation, MULTIPLY);
  api.FPDFPage_CloseAnnot(annotation);
}

function save(api: Pdfium, document: number): Uint8Array {
  const writer = api.PDFiumExt_OpenFileWriter();
  try {
    api.PDFiumExt_SaveAsCopy(document, writer);
    const size = api.PDFiumExt_GetFileWriterSize(writer);
    return withMemory(api, size, (address) => {
      api.PDFiumExt_GetFileWriterData(writer, address, size);
      return heapOf(api).HEAPU8.slice(address, address + size);
    });
  } finally {
    api.PDFiumExt_CloseFileWriter(writer);
  }
}
