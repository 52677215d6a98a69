// The files that a paper is checked against, as pieces that the search can read.
import { describeFailure, UserError } from "../../core/errors.ts";
import type { Paper } from "../../formats/paper/paper.ts";
import { type OutputRow, rowsOf } from "../match/search/output-rows.ts";
import { type OutputPiece, Sources } from "../match/search/sources.ts";
import { copyTest } from "./copies.ts";
import { DELIMITED, DOCUMENT, outputParts } from "./output-parts.ts";
import type { Typed } from "./typed.ts";

export interface Output {
  file: string;
  /** A name whose ending tells its format, where it is no file. */
  readAs?: string;
  /** The step that made it. */
  step?: string;
  size: number;
  read(): Buffer;
  /** What was typed in the code that made it. */
  typed?: Pick<Typed, "placesIn">;
  /** Set where nothing tells how it was made, so that it may be the paper in another format. */
  isUnvouched?: boolean;
  /** Set if all of it was typed, so that it is no output at all. */
  isQuoted?: boolean;
  /** Set if it was made from a result that came with the package. */
  restsOnShipped?: boolean;
}

export interface LeftOut {
  file: string;
  reason: string;
}

export interface Indexed {
  sources: Sources;
  searched: Output[];
  leftOut: LeftOut[];
}

const MEGABYTE = 1e6;
export const MOST_BYTES = 200 * MEGABYTE;
/** For a format that must be read whole. */
const LARGEST_DOCUMENT = 20 * MEGABYTE;
const MOST_NUMBERS = 20e6;
/** Up to so many bytes in all, blocks are kept and not read again. */
const MOST_KEPT = MEGABYTE;
const NOT_TEXT =
  /\.(?:png|jpe?g|gif|tiff?|bmp|svg|e?ps|emf|wmf|gph|rds|rda|rdata|dta|sav|sas7bdat|mat|pkl|pickle|np[yz]|parquet|feather|h5|sqlite|db|zip|gz|bz2|xz|7z|tar|xls|doc|pptx?|ster|css|js|woff2?|ttf|bib|bbl|aux|cls|sty|bst|csl|lock)$/i;

/** Why a file cannot be searched, as far as its name and size tell. */
export function whyUnsearchable({ size, ...output }: Output): string | undefined {
  const file = output.readAs ?? output.file;
  if (NOT_TEXT.test(file)) return "it is no table or log";
  return DOCUMENT.test(file) && size > LARGEST_DOCUMENT
    ? `a file of its kind may have at most ${LARGEST_DOCUMENT / MEGABYTE} MB`
    : undefined;
}

export async function indexOutputs(outputs: Output[], papers: Paper[]): Promise<Indexed> {
  const bytes = outputs.reduce((sum, { size }) => sum + size, 0);
  if (bytes > MOST_BYTES)
    throw tooMuch(
      `The outputs have ${Math.round(bytes / MEGABYTE)} MB, and the limit is ${MOST_BYTES / MEGABYTE} MB.`,
      outputs,
    );
  const contents = new Map(outputs.map((output) => [output, output.read()]));
  const tooMany = (): UserError =>
    tooMuch(`The outputs hold more than ${MOST_NUMBERS / 1e6} million numbers, which is the limit.`, outputs);
  if (
    bytes > 2 * MOST_NUMBERS &&
    [...contents.values()].reduce((sum, content) => sum + countNumbers(content), 0) > MOST_NUMBERS
  )
    throw tooMany();
  // A workbook is packed, and may hold more numbers than bytes.
  const sources = new Sources(Math.min(MOST_NUMBERS, 1000 + 2 * bytes));
  const indexed: Indexed = { sources, searched: [], leftOut: [] };
  const whyCopied = copyTest(papers);
  for (const output of outputs) {
    const { file, isUnvouched } = output;
    let linesRead = 0;
    try {
      const content = contents.get(output) as Buffer;
      const parts = await outputParts(output.readAs ?? file, content, bytes < MOST_KEPT);
      const reason =
        isUnvouched && parts.length === 1 && !DELIMITED.test(file) && whyCopied(content, parts[0].blocks());
      if (reason) {
        indexed.leftOut.push({ file, reason });
        continue;
      }
      for (const { blocks, linesBefore } of parts) {
        linesRead = linesBefore;
        const piece: OutputPiece = { file, linesBefore, blocks, rows: () => withEchoes(rowsOf(blocks()), output) };
        if (!sources.add(piece)) throw tooMany();
      }
      if (!output.isQuoted) indexed.searched.push(output);
    } catch (error) {
      if (!(error instanceof UserError) || !describeFailure(error).place) throw error;
      // The parts before the fault have become sources.
      if (linesRead > 0 && !output.isQuoted) indexed.searched.push(output);
      indexed.leftOut.push({
        file: linesRead > 0 ? `${file} after line ${linesRead}` : file,
        reason: describeFailure(error)
          .cause.replace(/^The file\b/, "it")
          .replace(/^\p{Lu}(?=[\p{Ll} ])/u, (letter) => letter.toLowerCase())
          .replace(/\.$/, ""),
      });
    }
  }
  sources.finish();
  return indexed;
}

function tooMuch(cause: string, outputs: Output[]): UserError {
  const { file } = outputs.reduce((largest, output) => (output.size > largest.size ? output : largest));
  return new UserError({ cause, remedy: `Name only the files that hold results. The largest is ${file}.` });
}

/** Roughly, and far sooner than by reading them. */
function countNumbers(bytes: Buffer): number {
  const isFigure = (byte: number): boolean => byte === 46 || (byte >= 48 && byte <= 57);
  let count = 0;
  for (let at = 1; at < bytes.length; at++)
    if (isFigure(bytes[at]) && !isFigure(bytes[at - 1]) && bytes[at - 1] < 65) count++;
  return count;
}

function* withEchoes(rows: Iterable<OutputRow>, { typed, isQuoted }: Output): Generator<OutputRow> {
  for (const row of rows) yield typed ? Object.assign(row, { typedAt: typed.placesIn(row), isQuoted }) : row;
}
