// An output in parts, each short enough to be read again whenever one of its numbers is wanted.

import { isPdf } from "../../core/files.ts";
import type { Block } from "../../formats/numbers/blocks.ts";
import { countOf, endOfLog, endOfRows } from "../../formats/numbers/parts.ts";
import { readBlocks } from "../../formats/numbers/read.ts";
import { pdfBlocks } from "../../formats/pdf/blocks.ts";
import type { OutputPiece } from "../match/search/sources.ts";

const PIECE_BYTES = 200_000;
/** The formats that must be read whole. */
export const DOCUMENT = /\.(?:xlsx|docx|json|ipynb|html?|xml|pdf|tex|md)$/i;
export const DELIMITED = /\.[ct]sv$/i;

type Part = Pick<OutputPiece, "blocks" | "linesBefore">;

/** A long log or CSV file is cut between lines, and a CSV file's header is repeated. If it `isKept`, it is read only once. */
export async function outputParts(file: string, bytes: Buffer, isKept: boolean): Promise<Part[]> {
  if (isPdf(file)) {
    const { blocks, asides } = await pdfBlocks(bytes, file);
    // The numbers of a figure are mostly its labels.
    const isFigure = !blocks.some(({ kind }) => kind === "table");
    return [{ blocks: () => (isFigure ? [] : blocks.filter((block) => !asides.has(block))), linesBefore: 0 }];
  }
  if (isKept) {
    const blocks = [...printedBlocks(bytes, file)];
    return [{ blocks: () => blocks, linesBefore: 0 }];
  }
  if (DOCUMENT.test(file) || bytes.length < 2 * PIECE_BYTES)
    return [{ blocks: () => printedBlocks(bytes, file), linesBefore: 0 }];
  const header = bytes.subarray(0, DELIMITED.test(file) ? endOfRows(bytes, 0, 0) : 0);
  const parts: Part[] = [];
  for (let [start, lines] = [header.length, 0]; start < bytes.length; ) {
    const part = bytes.subarray(start, (header.length > 0 ? endOfRows : endOfLog)(bytes, start, PIECE_BYTES));
    parts.push({ blocks: () => printedBlocks(Buffer.concat([header, part]), file), linesBefore: lines });
    lines += countOf(part, "\n");
    start += part.length;
  }
  return parts;
}

/** A notebook's own text is typed, never computed. */
function* printedBlocks(bytes: Buffer, file: string): Generator<Block> {
  for (const block of readBlocks(bytes, file)) if (block.role !== "text" || !/\.ipynb$/i.test(file)) yield block;
}
