// An output's blocks as rows of numbers with their labels, whether they stand in a table or in a line of text.
import type { Place } from "../../../core/errors.ts";
import type { Block, LocatedNumber, Passage, Table } from "../../../formats/numbers/blocks.ts";

export interface OutputRow {
  block: Block;
  /** The block's place among those that were read. */
  ordinal: number;
  /** What introduces the block: its caption, or the command and lines before it. */
  title: string;
  label: string;
  numbers: LocatedNumber[];
  /** For each number, its column's heading or the words before it. After a # comes what parts equal headings. */
  headings: string[];
  passages: Passage[];
  /** For each number that is only an echo, where it was typed. */
  typedAt?: (Place | undefined)[];
  /** Set if it is no output, but something that the paper may quote. */
  isQuoted?: boolean;
}

const LONGEST_LABEL = 80;
const TITLE_LINES = 3;
/** Lines such as "slope 1.2346 se 0.1235" look like a table, with the first result in its labels. */
const IN_LABEL = /\.\d{3}/;
/** A command that the log repeats, R's legend of stars, or a stamp of the time. */
const NO_RESULT = /^\s*(?:[.>+] +[A-Za-z_#*]|>>> |Signif\. codes|(?:Date|Time): )/;

/** Code is left out: what it holds was typed, not computed. */
export function* rowsOf(blocks: Iterable<Block>): Generator<OutputRow> {
  let lead: string[] = [];
  let command = "";
  let ordinal = -1;
  for (const block of blocks) {
    ordinal++;
    if (block.role === "code") {
      command = block.kind === "table" ? "" : textOf(block.passages.slice(-TITLE_LINES));
      lead = [];
      continue;
    }
    const opening =
      block.kind === "table"
        ? [...block.caption, ...block.columns.flatMap((column) => (column.isLabel ? column.headings : []))]
        : block.passages.slice(0, TITLE_LINES);
    const title = [command, ...lead, textOf(opening)].join(" ").replace(/[\d.]+/g, "");
    // A spread would take a tenth of the time of a long log.
    const inBlock = ({ label, numbers, headings, passages }: Row): OutputRow => ({
      block,
      ordinal,
      title,
      label,
      numbers,
      headings,
      passages,
    });
    const loose = (passages: Passage[]): OutputRow[] =>
      passages.flatMap((passage, at) => {
        const row = lineRow(passage, passages[at - 1]?.text ?? lead.at(-1) ?? "");
        return row ? inBlock(row) : [];
      });
    if (block.kind === "table") {
      yield* loose([
        ...block.caption,
        ...new Set(block.columns.flatMap(({ headings }) => headings.filter(({ text }) => /=/.test(text)))),
      ]);
      for (const row of tableRows(block)) yield inBlock(row);
      yield* loose(block.notes);
      lead = [];
    } else {
      yield* loose(block.passages);
      lead = [...lead, ...block.passages.slice(-TITLE_LINES).map(({ text }) => text.slice(0, LONGEST_LABEL))].slice(
        -TITLE_LINES,
      );
    }
  }
}

type Row = Pick<OutputRow, "label" | "numbers" | "headings" | "passages">;

function* tableRows({ columns, rows }: Table): Generator<Row> {
  const names = columns.map(({ headings }, at) => `${textOf(headings)}#${at}`);
  for (const { cells, panel } of rows) {
    const row: Row = { label: "", numbers: [], headings: [], passages: cells };
    cells.forEach((cell, at) => {
      // A column of labels may hold figures, such as the times of a life table.
      const isFigure =
        cell.numbers.length > 0 && cell.numbers[0].text.length === cell.text.length && !/^1?\d$/.test(cell.text);
      if (columns[at].isLabel) row.label += `${cell.text} `;
      cell.numbers.forEach((number, slot) => {
        if (!Number.isFinite(number.value)) return;
        if (columns[at].isLabel && !isFigure && !IN_LABEL.test(number.text)) return;
        row.numbers.push(number);
        row.headings.push(slot === 0 ? names[at] : `${names[at]}#${slot}`);
      });
    });
    row.label = `${row.label}${panel?.text ?? ""}`.trim().slice(0, LONGEST_LABEL);
    if (row.numbers.length > 0) yield row;
    // R prints a lone value under its name.
    else if (columns.length === 1) names[0] = `${row.label}#0`;
  }
}

function lineRow(passage: Passage, lineBefore: string): Row | undefined {
  const { text } = passage;
  // R counts a vector's elements in brackets at the start of each line.
  const numbers = passage.numbers.filter(
    ({ value, start }) => Number.isFinite(value) && !/^\s*\[+$/.test(text.slice(0, Math.min(start, 12))),
  );
  if (numbers.length === 0 || NO_RESULT.test(text)) return undefined;
  let words = lineBefore.replace(/[\d.]{3,}/g, "");
  const headings = numbers.map(({ start }, at) => {
    const between = text.slice(at === 0 ? 0 : numbers[at - 1].start + numbers[at - 1].text.length, start);
    const isWorded = /\p{L}/u.test(between);
    if (isWorded) words = between;
    return `${words.slice(-LONGEST_LABEL).replace(/\s+/g, " ").trim()}#${isWorded ? "" : at}`;
  });
  return {
    label: text.slice(0, Math.min(numbers[0].start, LONGEST_LABEL)).replace(/\s+/g, " ").trim(),
    numbers,
    headings,
    passages: [passage],
  };
}

function textOf(passages: Passage[]): string {
  return passages.map(({ text }) => text.slice(0, 2 * LONGEST_LABEL)).join(" ");
}

/** Whether a heading is the words just before a number in a line of text, and no column's. */
export function isInLine(heading: string): boolean {
  return heading.endsWith("#");
}

/** A heading as it is printed, without what parts it from equal ones. */
export function printedHeading(heading: string): string {
  return heading.replace(/#.*/, "");
}
