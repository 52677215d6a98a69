// A paper's numbers in reading order, each with what the paper says round it.
import { type Block, type Passage, type Position, passagesOf, type Table } from "../numbers/blocks.ts";
import { hasDecimals } from "../numbers/printed.ts";
import type { Paper } from "./paper.ts";
import { type InContext, isResultInLabel, whyDoubtful, whySkipped } from "./skipped.ts";
import { nameTables, type PaperTable } from "./tables.ts";

export interface PaperNumber extends InContext {
  /** The file that holds it, which for LaTeX may be one that the paper inputs. */
  file: string;
  position: Position;
  block: Block;
  passage: Passage;
  /** Why it is no result. */
  skipped?: string;
  /** Why it is skipped, unless it can be traced. */
  doubt?: string;
  /** Also set in a table's headings and notes. */
  table?: PaperTable;
  cell?: CellPlace;
}

interface CellPlace {
  row: number;
  column: number;
  /** Shared by the numbers that stand at the same place in the cells of one column. */
  lane: string;
  /** Its place in the cell, from 0. */
  slot: number;
  rowLabel: string;
  heading: string;
}

/** Enough to hold a sentence's subject. */
const CONTEXT_LENGTH = 200;
const SECTION_NUMBER = String.raw`^(?:[\dIVX]+\.? +)?`;
const REFERENCES = new RegExp(
  `${SECTION_NUMBER}(?:references?(?: cited)?|bibliography|(?:literature|works) cited)[.:]?$`,
  "i",
);
const CREDITS = new RegExp(`${SECTION_NUMBER}(?:acknowledge?ments?|funding|affiliations?|contents)[.:]?$`, "i");
const AFTER_REFERENCES =
  /^(?:(?:online |web |internet )?appendi|supplement|supporting information|(?:e?tables?|figures?)(?:$| [A-Z]?\d| legends)|notes$|footnotes$)/i;

export function numbersOf(paper: Paper): PaperNumber[] {
  const tables = nameTables(paper.blocks.filter((block) => !paper.asides.has(block)));
  let section: string | undefined;
  return paper.blocks.flatMap((block) => {
    const aside = paper.asides.get(block) ?? (block.role === "code" ? "code" : undefined);
    if (!aside && block.kind === "prose") section = sectionAt(block, section);
    const cells = block.kind === "table" ? placesOfCells(block) : undefined;
    const labels = block.kind === "table" ? labelsOf(block) : undefined;
    return passagesOf(block).flatMap((passage) =>
      passage.numbers.map((number, slot): PaperNumber => {
        const end = number.start + number.text.length;
        const before = passage.text.slice(Math.max(0, number.start - CONTEXT_LENGTH), number.start);
        const context = { number, before, after: passage.text.slice(end, end + CONTEXT_LENGTH) };
        const found = { ...context, ...paper.placeOf(number.position), block, passage, table: tables.get(block) };
        const cell = cells?.get(passage);
        if (aside) return { ...found, skipped: aside };
        if (!Number.isFinite(number.value) || number.low === number.high)
          return { ...found, skipped: "infinite, or with too many digits" };
        if (cell) return { ...found, ...inCell(context), cell: { ...cell, slot, lane: `${cell.column} ${slot}` } };
        if (section && block.kind === "prose" && !hasDecimals(number)) return { ...found, skipped: section };
        const isLabel = labels?.has(passage) && !isResultInLabel(context);
        const skipped = whySkipped(context);
        if (!isLabel || skipped) return { ...found, skipped, doubt: whyDoubtful(context) };
        // A row that a page break has cut may be taken for headings.
        return { ...found, [hasDecimals(number) ? "doubt" : "skipped"]: "a label in a table" };
      }),
    );
  });
}

/** Why the whole numbers from here on are no results. Decimals are sought even there, in case the section has ended unseen. */
function sectionAt(
  { passages, isHeading }: Block & { kind: "prose" },
  section: string | undefined,
): string | undefined {
  const text = passages.map((passage) => passage.text).join(" ");
  if (REFERENCES.test(text)) return "the references";
  if (CREDITS.test(text)) return "credits and contents";
  const isLongText = text.length > 500 && !/\b(?:19|20)\d\d\b/.test(text);
  return isHeading || AFTER_REFERENCES.test(text) || isLongText ? undefined : section;
}

/** A cell of figures holds only results. One that is mostly words is read as a sentence is. */
function inCell(context: InContext): Pick<PaperNumber, "skipped" | "doubt"> {
  const { number, before, after } = context;
  if (/\p{L}{4}|\^[\d,]*$/u.test(before) || /\p{L}{4}|^% ?CI\b/u.test(after))
    return { skipped: whySkipped(context), doubt: whyDoubtful(context) };
  return /^(?:19|20)\d\d$/.test(number.text) ? { doubt: "a year or date" } : {};
}

/** A first column of decimals may name the rows, but it is safer to seek them. */
function namesRows({ columns, rows }: Table): boolean[] {
  const isDecimal = ({ text, numbers }: Passage): boolean => numbers[0]?.text === text && /\.\d\d/.test(text);
  return columns.map(
    ({ isLabel }, at) => isLabel && rows.filter(({ cells }) => isDecimal(cells[at])).length <= rows.length / 2,
  );
}

function placesOfCells(table: Table): Map<Passage, Omit<CellPlace, "slot" | "lane">> {
  const { columns, rows } = table;
  const isLabel = namesRows(table);
  const headings = columns.map((column) => column.headings.map(({ text }) => text).join(" "));
  return new Map(
    rows.flatMap(({ cells, panel }, row) => {
      const rowLabel = [panel, ...cells.filter((_, at) => isLabel[at])]
        .map((label) => label?.text ?? "")
        .join(" ")
        .trim();
      return cells.flatMap((cell, at) =>
        isLabel[at] ? [] : [[cell, { row, column: at, rowLabel, heading: headings[at] }] as const],
      );
    }),
  );
}

function labelsOf({ columns, rows }: Table): Set<Passage> {
  const inRows = rows.flatMap(({ cells, panel }) => [
    ...cells.filter((_, at) => columns[at].isLabel),
    ...(panel ? [panel] : []),
  ]);
  return new Set([...columns.flatMap(({ headings }) => headings), ...inRows]);
}
