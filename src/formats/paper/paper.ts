// A paper in any format, as blocks of located numbers.
import { extname, resolve } from "node:path";
import { UserError } from "../../core/errors.ts";
import { isFile, readNamedFile, readText, statOf } from "../../core/files.ts";
import type { Block, Position } from "../numbers/blocks.ts";
import { latexBlocks } from "../numbers/files/latex.ts";
import { wholeFile } from "../numbers/files/origin.ts";
import { readBlocks } from "../numbers/read.ts";
import { pdfBlocks } from "../pdf/blocks.ts";
import { readDecimalCommas } from "./decimal-commas.ts";
import { jatsBlocks } from "./jats.ts";
import { withInputs } from "./latex-inputs.ts";

export interface Paper {
  file: string;
  bytes: Buffer;
  /** With those that it inputs. */
  files: string[];
  blocks: Block[];
  /** The blocks that are no part of its text, each with what it is. */
  asides: Map<Block, string>;
  /** The pages of a PDF that are pictures, whose numbers cannot be read. */
  unreadPages: number[];
  /** Where a position of its blocks lies in its files. */
  placeOf(position: Position): { file: string; position: Position };
}

const LARGEST_PAPER = 100e6;
const KINDS = [
  ".pdf",
  ".docx",
  ".tex",
  ".md",
  ".markdown",
  ".qmd",
  ".rmd",
  ".html",
  ".htm",
  ".xml",
  ".nxml",
  ".jats",
  ".txt",
  ".xlsx",
  ".csv",
];

/** `file` is its path from `folder`. */
export async function readPaper(folder: string, file: string): Promise<Paper> {
  const kind = extname(file).toLowerCase();
  const refusal = (cause: string, remedy: string): UserError => new UserError({ place: { file }, cause, remedy });
  const found = statOf(resolve(folder, file));
  if (!found) throw refusal("The paper does not exist.", "Check the path.");
  if (found.isDirectory())
    throw refusal("This is a folder, and not a paper.", "Name the paper first, and folders of output after --against.");
  if (!KINDS.includes(kind)) {
    throw refusal(
      "A paper cannot be read from a file of this kind.",
      "Give it as PDF, Word (.docx), LaTeX, Markdown, HTML or JATS.",
    );
  }
  if (found.size > LARGEST_PAPER)
    throw refusal(
      `The paper has more than ${LARGEST_PAPER / 1e6} MB, which is the limit.`,
      "Save it with smaller pictures.",
    );
  const bytes = readNamedFile(folder, file);
  const paper: Paper = {
    file,
    bytes,
    files: [file],
    blocks: [],
    asides: new Map(),
    unreadPages: [],
    placeOf: (position) => ({ file, position }),
  };
  if (kind === ".pdf") Object.assign(paper, await pdfBlocks(bytes, file));
  else if (kind === ".tex") Object.assign(paper, readLatex(folder, file));
  else if (/xml|jats/.test(kind)) paper.blocks = jatsBlocks(readText(folder, file), file);
  else paper.blocks = [...readBlocks(bytes, file)];
  readDecimalCommas(paper.blocks);
  return paper;
}

function readLatex(folder: string, file: string): Pick<Paper, "files" | "blocks" | "placeOf"> {
  const { text, origins } = withInputs(file, (path) =>
    isFile(resolve(folder, path)) ? readText(folder, path) : undefined,
  );
  return {
    files: [...new Set([file, ...origins.map((origin) => origin.file)])],
    blocks: [...latexBlocks(text, wholeFile(file))],
    placeOf({ line = 1 }) {
      const origin = origins[line - 1];
      return { file: origin.file, position: { line: origin.line } };
    },
  };
}
