import { decodeText } from "../../core/files.ts";
import { type GridRow, readGrid } from "../../formats/csv/grid.ts";
import { readAligned } from "./aligned.ts";
import { BEGIN_TABULAR, readLatex } from "./latex.ts";
import { HEADER_RULE, readMarkdown } from "./markdown.ts";

export interface TextLine {
  line: number;
  text: string;
}

/** Whether some words are a heading or label that the claim or our rows have. */
export type IsKnown = (words: string) => boolean;

export interface PrintedGrid {
  /** Those that are not blank. A cell that spans columns is in the first of them. */
  rows: GridRow[];
  /** How many lie above the rule under the header, where the format has one. */
  headerRows?: number;
  separator?: string;
}

/** The cells of a printed table, in whichever format it was saved or pasted. */
export function readPrintedGrid(bytes: Uint8Array, file: string, isKnown: IsKnown): PrintedGrid {
  const text = decodeText(bytes, file).replace(/\r\n?/g, "\n");
  if (/\.tex$/i.test(file) || BEGIN_TABULAR.test(text)) return readLatex(text, file);
  if (HEADER_RULE.test(text)) return readMarkdown(text);
  // esttab writes ="0.50", so that a spreadsheet keeps the digits.
  const delimited = (): PrintedGrid => readGrid(Buffer.from(text.replace(/(?<=^|[,;])="/gm, '"')), file);
  const [header = ""] = text.trimStart().split("\n", 1);
  if (text.includes("\t") || /\.csv$/i.test(file) || /\S[,;]\S/.test(header)) return delimited();
  const aligned = readAligned(text, isKnown);
  return aligned.rows.some(({ cells }) => cells.length > 1) ? aligned : delimited();
}
