// What of a file's bytes says something about the results.
import { isUtf8 } from "node:buffer";

/** Formats that hold a date, a program's version or the machine's fonts, so that the same results give other bytes. */
const UNSTEADY =
  /\.(?:pdf|png|jpe?g|gif|tiff?|bmp|webp|svg|e?ps|emf|wmf|rds|rda|rdata|qs|fst|pkl|pickle|joblib|npz|mat|dta|sav|sas7bdat|gph|ster|h5|hdf5|nc|parquet|feather|sqlite|xlsx?|docx|pptx|od[st]|zip|gz|html?|ipynb|log|rout|smcl)$/i;

/** The dates and random names in a PDF, a PostScript file or an SVG. */
const STAMPS =
  /\/(?:Creation|Mod)Date\s*\([^)]*\)|\/ID\s*\[[^\]]*\]|^%%CreationDate:.*|<dc:date>[^<]*|(?<=id="|#)(?:image|[a-z])[0-9a-f]{10}\b/gm;

/** What stargazer, xtable and their like write in a comment above a table. */
const DATED_COMMENT = /^%.*\b\d\d:\d\d:\d\d\b.*$/gm;

/** Not one that is part of a word or of a longer run, such as a version or a hash. */
const NUMBER = /(?<![\w.])([-−]?(?:\d{1,15}(?:[.]\d*)?|\.\d+)(?:e[-+]?\d+)?)(?![\w.]?\w)/i;

export function isUnsteady(path: string): boolean {
  return UNSTEADY.test(path);
}

export function withoutStamps(bytes: Buffer): string {
  return bytes.toString("latin1").replace(STAMPS, "");
}

/** A text file's text with its line endings made alike; undefined for any other file. */
export function textIn(bytes: Buffer, path: string): string | undefined {
  if (isUnsteady(path) || !isUtf8(bytes) || bytes.includes(0)) return undefined;
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n").trimEnd();
  const undated = /\.tex$/i.test(path) ? text.replace(DATED_COMMENT, "%") : text;
  // R's write.csv2, and a spreadsheet in much of the world.
  return /\.csv$/i.test(path) && /^.*;/.test(text) ? undated.replace(/(?<=\d),(?=\d)/g, ".") : undated;
}

/** The numbers in a line, and what lies between them. Padding that follows a number's length is left out. */
export function piecesOf(line: string): (string | number)[] {
  return line
    .split(NUMBER)
    .map((piece, index) => (index % 2 === 1 ? Number(piece.replace("−", "-")) : piece.replace(/ +/g, " ")));
}
