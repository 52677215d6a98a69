// A number that a claim prints, beside ours.
import type { CellSelector } from "../config/claim.ts";
import { UserError } from "../core/errors.ts";
import { ownMark, readCell } from "../formats/numbers/cell.ts";
import type { PrintedNumber } from "../formats/numbers/printed.ts";
import type { Agreement } from "./match/compare.ts";
import { isSameName } from "./match/names.ts";
import type { Recomputed } from "./recomputed.ts";

/** The column of what stands in a heading, a label or a note. Its row is its `words`. */
export const OUTSIDE = "outside the cells";

export interface CellName {
  row: Record<string, string>;
  /** The heading of its printed cell, or the path of its value. */
  heading: string;
  /** The heading again, followed by the field where a cell holds several numbers. */
  column: string;
  /** In the printed file. */
  line?: number;
}

export interface Pair extends CellName {
  printed: PrintedNumber;
  /** On the printed scale. Its value is NaN if it is missing. */
  ours: PrintedNumber & Recomputed;
  agreement: Agreement;
  /** In our output. */
  ourLine?: number;
  /** A scale that the printed table stated, such as "percent". */
  scale?: string;
  isP?: boolean;
  /** Whether its row hid which cells are empty, so that it was given a column in which we have a number. */
  isLoose?: boolean;
  /** Undefined if neither has any. Ours are undefined if we cannot tell. */
  stars?: { printed: number; ours?: number };
}

/** What is printed where we have another label, or where we have nothing to compare. */
export type Mismatch = CellName & { text: string } & ({ ourLabel: string } | { unchecked: string });

/** A number that needs no verdict, as it is no result or the claim omits it. */
export interface Unexamined {
  printed: string;
  line?: number;
  reason: string;
}

/** Every number of a claim is in one of these, unless it is part of a label that agrees with ours. */
export interface Account {
  items: (Pair | Mismatch)[];
  unexamined: Unexamined[];
  /** The printed labels that we do not have, each with ours for the same numbers. */
  renamed: [printed: string, ours: string][];
}

export function isPair(item: Pair | Mismatch): item is Pair {
  return "ours" in item;
}

export function selects({ row, column }: CellSelector, cell: CellName): boolean {
  const hasKey = ([key, value]: [string, string]): boolean =>
    Object.entries(cell.row).some(([name, label]) => isSameName(name, key) && isSameName(label, value));
  return (column === undefined || isSameName(column, cell.heading)) && Object.entries(row).every(hasKey);
}

/** The numbers that a claim itself gives as printed. */
export function typedNumbers(text: string): PrintedNumber[] {
  const { numbers, fault } = readCell({ text, position: {} }, ownMark(text));
  if (numbers.length > 0 && !fault) return numbers;
  throw new UserError({
    cause: `"${text}" is not a printed number.`,
    remedy: "Write it like 0.120, 5.37e3 or <0.001.",
  });
}
