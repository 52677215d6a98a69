// What any file is read into: blocks of text, with each number found and located.
import type { PrintedNumber } from "./printed.ts";

/** In points, from the top left of the page. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Where something is in its file. The numbers of one line share one, so never change it. */
export interface Position {
  /** From 1. In Word it counts paragraphs and the rows of tables, and in a workbook the rows of a sheet. */
  line?: number;
  sheet?: string;
  /** Such as B7 in a sheet, or the path of a value in JSON. */
  cell?: string;
  page?: number;
  box?: Box;
}

export interface LocatedNumber extends PrintedNumber {
  position: Position;
}

/** A cell, a line or a sentence, as plain text. What is raised follows a ^, and an unknown macro keeps its backslash. */
export interface Passage {
  text: string;
  position: Position;
  /** Each has its `start` in the text, which gives the words around it. Digits within a word, as in x1, are none. */
  numbers: LocatedNumber[];
}

export interface Cell extends Passage {
  /** Why the digits in it cannot be trusted as numbers, as those of O.5 or \minus0.5 cannot. */
  fault?: string;
}

export interface Column {
  /** From the top level down, without the empty ones. Columns under a spanning heading share it. */
  headings: Passage[];
  /** Whether it names the rows, and holds no results. */
  isLabel: boolean;
}

export interface TableRow {
  /** One for each column. Errors or limits on the line below, or in an unheaded column beside, are part of a cell. */
  cells: Cell[];
  /** The line that heads its panel or group, shared with the others there. */
  panel?: Passage;
  /** Whether single spaces hid which of its cells are empty, so that the filled ones have all been put first. */
  isLoose?: boolean;
}

/**
 * In a notebook, a knitted document or a log, `code` is what was typed to be run, and `output` what it printed.
 * `text` is all else: a document's own words and tables, whoever wrote them.
 */
export type Role = "text" | "code" | "output";

interface BlockBase {
  file: string;
  role: Role;
}

export interface Table extends BlockBase {
  kind: "table";
  caption: Passage[];
  columns: Column[];
  rows: TableRow[];
  /** Also any line within it that is neither a row nor a heading. */
  notes: Passage[];
}

/** A run of lines from a console or a listing, with a passage for each. */
export interface Lines extends BlockBase {
  kind: "lines";
  passages: Passage[];
}

/** A paragraph or a heading, with a passage for each sentence. */
export interface Prose extends BlockBase {
  kind: "prose";
  passages: Passage[];
  isHeading?: boolean;
}

export type Block = Table | Lines | Prose;

/** What a format's reader hands on: text whose numbers are yet to be found. */
export interface Fragment {
  text: string;
  position: Position;
  /** Where a part of the text is, if that is known more closely: its own line, or its box. */
  locate?(start: number, end: number): Position;
}

/** A table as its format lays it out, before headings, labels and notes are told apart. */
export interface Layout {
  /** A cell that spans columns is followed by no cells for the others. */
  rows: (Fragment & { span?: number })[][];
  /** How many rows the format marks as the header. Rows of results are never taken for it, whatever this says. */
  headerRows?: number;
  /** Whether each heading has its true span. Otherwise it also covers the empty cells after it. */
  hasTrueSpans?: boolean;
  caption?: Fragment[];
  notes?: Fragment[];
  /** The rows in which single spaces hid which cells are empty. */
  looseRows?: Set<number>;
  /** What parted the cells of delimited text, which hints at its decimal mark. */
  separator?: string;
}

/** A word of a console's line or of a page. Its extent is in widths of a digit, so about half the size of a font. */
export interface Word extends Fragment {
  from: number;
  to: number;
}

/** Every passage of a block once, in reading order. */
export function passagesOf(block: Block): Passage[] {
  if (block.kind !== "table") return block.passages;
  const headings = block.columns.flatMap((column) => column.headings);
  const body = block.rows.flatMap(({ panel, cells }) => (panel ? [panel, ...cells] : cells));
  return [...new Set([...block.caption, ...headings, ...body, ...block.notes])];
}
