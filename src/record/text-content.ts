// A text file as its numbers, which may differ by rounding, and the words between them.
import { isUtf8 } from "node:buffer";
import type { Tolerance } from "./rounding.ts";

/** What stargazer, xtable and their like write in a comment above a table. */
const DATED_COMMENT = /^%.*\b\d\d:\d\d:\d\d\b.*$/gm;

/**
 * Not one that is part of a word or of a longer run, such as a version or a hash. Records hold hashes of what this
 * finds, so it cannot change without a new version of their format.
 */
const NUMBER = /(?<![\w.])([-−]?(?:\d{1,15}(?:[.]\d*)?|\.\d+)(?:e[-+]?\d+)?)(?![\w.]?\w)/i;
const PADDED_WITH_ZEROS = /(?<![\d.])(?:0\d+|\d+\.\d{1,8}0(?!\d))/g;

/** A text file's text with its line endings made alike; undefined for any other file. */
export function textIn(bytes: Buffer, path: string): string | undefined {
  if (!isUtf8(bytes) || bytes.includes(0)) return undefined;
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n").trimEnd();
  const undated = /\.tex$/i.test(path) ? text.replace(DATED_COMMENT, "%") : text;
  // R's write.csv2, and a spreadsheet in much of the world.
  return /\.csv$/i.test(path) && /^.*;/.test(text) ? undated.replace(/(?<=\d),(?=\d)/g, ".") : undated;
}

/** The numbers in a line, and what lies between them. Padding that follows a number's length is left out. */
export function wordsAndNumbers(line: string): (string | number)[] {
  return line
    .split(NUMBER)
    .map((part, index) => (index % 2 === 1 ? Number(part.replace("−", "-")) : part.replace(/ +/g, " ")));
}

/** In what is published, 008.45 and 250.10 are codes or have been formatted, and are not the same as 8.45 and 250.1. */
export function* linesOf(text: string, tolerance: Tolerance): Generator<(string | number)[]> {
  for (const [line] of text.matchAll(/^.*$/gm)) {
    const padded = tolerance === "published" ? line.match(PADDED_WITH_ZEROS) : null;
    yield [...wordsAndNumbers(line), ...(padded ?? [])];
  }
}
