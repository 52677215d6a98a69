// The one reader: any file into blocks of located numbers.
import { UserError } from "../../core/errors.ts";
import { decodeText } from "../../core/files.ts";
import type { Block } from "./blocks.ts";
import { delimitedBlocks, isDelimited } from "./files/delimited.ts";
import { htmlBlocks } from "./files/html.ts";
import { jsonBlocks } from "./files/json.ts";
import { latexBlocks } from "./files/latex.ts";
import { logBlocks } from "./files/log.ts";
import { markdownBlocks } from "./files/markdown.ts";
import { notebookBlocks } from "./files/notebook.ts";
import { type Origin, type ReadOptions, wholeFile } from "./files/origin.ts";
import { wordBlocks } from "./files/word.ts";
import { workbookBlocks } from "./files/workbook.ts";

export type { ReadOptions };

const TEXT_FORMATS: [ending: RegExp, read: (text: string, origin: Origin) => Iterable<Block>][] = [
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
  return readTextBlocks(decodeText(bytes, file), origin);
}

export function readTextBlocks(source: string, origin: Origin): Iterable<Block> {
  const text = source.includes("\r") ? source.replace(/\r+\n|\r/g, "\n") : source;
  const [, read] = TEXT_FORMATS.find(([ending]) => ending.test(origin.file)) ?? [];
  if (read) return read(text, origin);
  // Stata's and R's tables for Word and Excel are often web pages under another name.
  if (/^\s*<(?:!doctype html|html)/i.test(text)) return htmlBlocks(text, origin);
  return isDelimited(text) ? delimitedBlocks(text, origin) : logBlocks(text, origin);
}
