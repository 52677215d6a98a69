// A layout as a rectangle of cells, each with its kind.
import type { Fragment, Layout } from "../blocks.ts";
import { type CellKind, isNumeric, kindOf } from "../cell.ts";
import { joinFragments } from "../passage.ts";

export interface GridCell {
  /** The columns under a spanning cell share it. */
  fragment: Fragment;
  /** Empty in all but the first of those columns, as `kind` is. */
  text: string;
  kind: CellKind;
}

export interface GridLine {
  cells: GridCell[];
  isLoose?: boolean;
}

const MOST_SPANNED = 999;
/** Such as (1), [2] and (III). */
const ORDINAL = /^[([]?(\d{1,2}|[IVX]+)[)\].]?$/;

export const CAPTION = /^(?:#\s|(?:table|tab\.|exhibit)\s*(?::|[A-Z]?[-.]?\d|[IVX]+\b))/i;
export const NOTE =
  /^\W*(?:notes?\b|sources?:|signif\S* ?codes|(?:\w+[ -]){0,3}(?:standard.errors|[tz].statistics|p.values).* in (?:paren|brack))|^[\s^(]*[*∗†‡+]+\W*p\s*[<≤]|^p ?< ?0?\.0*[15];?[\s*∗]*$|^(?:\^\d|[¹²³⁴-⁹]) ?[a-z]{2}/i;

function gridCell(fragment: Fragment): GridCell {
  return { fragment, text: fragment.text, kind: kindOf(fragment.text) };
}

export function gridOf({ rows, looseRows }: Layout): GridLine[] {
  const lines = rows.map((row, at) => {
    const cells: GridCell[] = [];
    for (const fragment of row) {
      cells.push(gridCell(fragment));
      for (let more = Math.min(fragment.span ?? 1, MOST_SPANNED); more > 1; more--)
        cells.push({ fragment, text: "", kind: "empty" });
    }
    return { cells, isLoose: looseRows?.has(at) };
  });
  const width = lines.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  for (const { cells } of lines) {
    while (cells.length < width) cells.push(gridCell({ text: "", position: cells[0]?.fragment.position ?? {} }));
  }
  const used = [...Array(width).keys()].filter((column) => lines.some(({ cells }) => cells[column].text));
  return used.length === width ? lines : lines.map((line) => ({ ...line, cells: used.map((at) => line.cells[at]) }));
}

export function filled({ cells }: GridLine): GridCell[] {
  return cells.filter(({ text }) => text);
}

/** Its cells as one text, such as a title or a note. */
export function wholeOf(line: GridLine): Fragment {
  return joinFragments(filled(line).map(({ fragment }) => fragment));
}

/** The same for two lines only if each of their cells is. */
export function lineText({ cells }: GridLine): string {
  return cells.map(({ text }) => text).join("\0");
}

/** The texts of the cells that have one. */
export function textsOf(cells: GridCell[]): string[] {
  return cells.map(({ text }) => text).filter(Boolean);
}

/** Whether it has a number beyond its label. */
export function hasResults({ cells }: GridLine): boolean {
  return cells.some(({ kind }, column) => (column > 0 ? isNumeric(kind) : cells.length === 1 && kind === "numbers"));
}

/** Whether some texts number the columns, as (1) (2) (3) do. Without brackets they must count from 1. */
export function areOrdinals(texts: string[]): boolean {
  if (texts.length === 0 || !texts.every((text) => ORDINAL.test(text))) return false;
  const numbers = texts.map((text) => Number(ORDINAL.exec(text)?.[1]));
  const first = /^\d/.test(texts[0]) || texts.length === 1 ? 1 : numbers[0];
  return numbers.every((number, at) => Number.isNaN(number) || number === first + at);
}
