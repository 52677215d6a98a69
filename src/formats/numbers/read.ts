// The one reader: any file into blocks of located numbers.
import { UserError } from "../../core/errors.ts";
import { decodeText } from "../../core/files.ts";
import { countLines } from "../../core/text.ts";
import type { Block } from "./blocks.ts";
import { delimitedBlocks, isDelimited } from "./files/delimited.ts";
import { htmlBlocks } from "./files/html.ts";
import { jsonBlocks } from "./files/json.ts";
import { latexBlocks } from "./files/latex.ts";
import { logBlocks } from "./files/log.ts";
import { markdownBlocks } from "./files/markdown.ts";
import { notebookBlocks } from "./files/notebook.ts";
import { fromLine, type Origin, type ReadOptions, wholeFile } from "./files/origin.ts";
import { wordBlocks } from "./files/word.ts";
import { workbookBlocks } from "./files/workbook.ts";
import { endOfLog } from "./parts.ts";

export type { ReadOptions };

type Reader = (text: string, origin: Origin) => Iterable<Block>;

/** A log is decoded so much at a time. */
const PART_BYTES = 4e6;
const TEXT_FORMATS: [ending: RegExp, read: Reader][] = [
  [/\.[ct]sv$/i, delimitedBlocks],
  [/\.json$/i, jsonBlocks],
  [/\.ipynb$/i, notebookBlocks],
  [/\.(?:[qr]?md|markdown)$/i, markdownBlocks],
  [/\.x?html?$/i, htmlBlocks],
  [/\.(?:tex|ltx)$/i, latexBlocks],
];

/** Blocks come as they are read, so that a long log need not be held. A file with any other ending is read as a log. */
export function readBlocks(bytes: Uint8Array, file: string, options?: ReadOptions): Iterable<Block> {
  const origin = wholeFile(file, options);
  if (/\.docx$/i.test(file)) return wordBlocks(bytes, origin);
  if (/\.xls[xm]$/i.test(file)) return workbookBlocks(bytes, origin);
  if (Buffer.from(bytes.subarray(0, 5)).toString() === "%PDF-" || (bytes[0] === 0xd0 && bytes[1] === 0xcf)) {
    const remedy = "Paste its table into a text file, or save it as docx, xlsx or CSV.";
    throw new UserError({ place: { file }, cause: "Tables are not read from this kind of file.", remedy });
  }
  const isLongLog =
    bytes.length > PART_BYTES && readerOf(Buffer.from(bytes.subarray(0, 1e5)).toString(), file) === logBlocks;
  return isLongLog
    ? longLogBlocks(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), origin)
    : textBlocks(decodeText(bytes, file), origin);
}

function textBlocks(source: string, origin: Origin): Iterable<Block> {
  const text = withPlainLineEnds(source);
  return readerOf(text, origin.file)(text, origin);
}

function readerOf(text: string, file: string): Reader {
  const [, read] = TEXT_FORMATS.find(([ending]) => ending.test(file)) ?? [];
  if (read) return read;
  // Stata's and R's tables for Word and Excel are often web pages under another name.
  if (/^\s*<(?:!doctype html|html)/i.test(text)) return htmlBlocks;
  return isDelimited(text) ? delimitedBlocks : logBlocks;
}

function* longLogBlocks(bytes: Buffer, origin: Origin): Generator<Block> {
  const isSmcl = bytes.subarray(0, 6).toString() === "{smcl}";
  for (let [start, line] = [0, 0]; start < bytes.length; ) {
    const end = endOfLog(bytes, start, PART_BYTES);
    const text = withPlainLineEnds(decodeText(bytes.subarray(start, end), origin.file));
    yield* logBlocks(isSmcl && start > 0 ? `{smcl}${text}` : text, fromLine(origin, line));
    [start, line] = [end, line + countLines(text)];
  }
}

function withPlainLineEnds(text: string): string {
  return text.includes("\r") ? text.replace(/\r+\n|\r/g, "\n") : text;
}
