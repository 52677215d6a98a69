// A table pasted from a PDF, in which one space parts the cells just as it parts the words of a label.

import type { GridRow } from "../../formats/csv/grid.ts";
import type { IsKnown, TextLine } from "./grid.ts";
import { isEmptyCell, printedNumbers } from "./number.ts";
import { NOTE, TITLE } from "./prose.ts";

const IN_BRACKETS = String.raw`[([][^)\]]*[)\]]\S*`;
/** A word or number, with the sign before it, and the margin, limits and stars that follow it. */
const CELL = new RegExp(
  String.raw`(?:[<>≤≥] )?(?:${IN_BRACKETS}|\S+)(?: (?:[±=]|to(?= [-−–]?\.?\d)) \S+| ${IN_BRACKETS}| (?:[*∗]+|\.)(?!\S))*`,
  "g",
);
/** A line of standard errors, or a header that numbers its models: each bracket is a cell. */
const BRACKETS = new RegExp(String.raw`^(?:${IN_BRACKETS} ?)+$|\(1\)(?: \(\d+\))+$`);
const DECIMAL = /[.·]\d/;
const MOST_WORDS_IN_HEADING = 5;

/** Each row is its label and then its numbers. One with too few has them at its start, whichever cells were empty. */
export function rowsByWords(lines: TextLine[], isKnown: IsKnown): GridRow[] {
  const rows = lines.map(({ line, text }) => {
    const cells = cellsOf(text.trim());
    return { line, text: text.trim(), cells, numbers: numbersAtEnd(cells, isKnown) };
  });
  const body = rows.filter(({ text, numbers }) => numbers.length > 0 && !TITLE.test(text) && !NOTE.test(text));
  if (body.length === 0) return [];
  const width = columnsOfNumbers(body.map(({ numbers }) => numbers));
  return rows.map(({ line, text, cells, numbers }) => {
    const isNote = NOTE.test(text) && (numbers.length < width || !/^[+#]/.test(text));
    const prose = { line, cells: [text] };
    if (TITLE.test(text) || isNote) return prose;
    if (numbers.length > 0) return { line, cells: labelled(cells, Math.min(numbers.length, width)) };
    if (line < body[0].line) {
      const headings = joinHeadings(cells, isKnown);
      return headings.length < width ? prose : { line, cells: labelled(headings, width) };
    }
    // A row whose last number is garbled must be refused, and not passed over as the heading of a panel.
    const isGarbled = cells.length > width && cells.slice(-width).some((cell) => /^[-−–]?\w?[.·]\w*\d/.test(cell));
    return isGarbled ? { line, cells: labelled(cells, width) } : prose;
  });
}

function cellsOf(text: string): string[] {
  const brackets = BRACKETS.exec(text);
  if (!brackets) return text.match(CELL) ?? [];
  return [text.slice(0, brackets.index).trim(), ...(brackets[0].match(new RegExp(IN_BRACKETS, "g")) ?? [])];
}

/** The numbers and marks of empty cells after a row's label, which may itself end in a number, as "Model 1" does. */
function numbersAtEnd(cells: string[], isKnown: IsKnown): string[] {
  const start = 1 + cells.findLastIndex((cell, at) => at === 0 || !(printedNumbers(cell) || isEmptyCell(cell)));
  const isLabel = (length: number): boolean => isKnown(cells.slice(0, length).join(" "));
  const endsInNumber = /\p{L}/u.test(cells[0]) && !isLabel(start) && isLabel(start + 1);
  const rest = cells.slice(endsInNumber ? start + 1 : start);
  return rest.length > 1 || !rest.every(isEmptyCell) ? rest : [];
}

/** As many as most rows have, or more if some row has more from its first decimal on: a label seldom ends in one. */
function columnsOfNumbers(rows: string[][]): number {
  const frequency = (length: number): number => rows.filter((row) => row.length === length).length;
  const lengths = [...new Set(rows.map(({ length }) => length))];
  const [commonest] = lengths.sort((a, b) => frequency(b) - frequency(a) || b - a);
  const fromDecimal = (row: string[]): number => 1 + row.toReversed().findLastIndex((cell) => DECIMAL.test(cell));
  return rows.reduce((most, row) => Math.max(most, fromDecimal(row)), commonest);
}

function labelled(cells: string[], count: number): string[] {
  return [cells.slice(0, -count).join(" "), ...cells.slice(-count)];
}

/** Keeps together the words of a known heading, such as "P value". */
function joinHeadings(words: string[], isKnown: IsKnown): string[] {
  for (let length = Math.min(words.length, MOST_WORDS_IN_HEADING); length > 1; length--) {
    const some = words.slice(0, length);
    if (isKnown(some.join(" ")) && !some.every(isKnown)) {
      return [some.join(" "), ...joinHeadings(words.slice(length), isKnown)];
    }
  }
  return words.length > 0 ? [words[0], ...joinHeadings(words.slice(1), isKnown)] : [];
}
