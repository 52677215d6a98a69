import type { Fragment, Position, Role } from "../blocks.ts";
import { squeezed } from "../passage.ts";
import type { IsKnown } from "../text/spaced.ts";

export interface ReadOptions {
  /** Settles which words belong together where single spaces part the cells. */
  isKnown?: IsKnown;
  /** Gives a workbook's numbers as they are stored, and not as its formats show them. */
  unrounded?: boolean;
}

/** Where some text comes from. It may be a part of a file, such as a notebook's cell. */
export interface Origin extends ReadOptions {
  file: string;
  role: Role;
  /** The position of one of the text's own lines, counted from 0. */
  positionOf(line: number): Position;
}

export function wholeFile(file: string, options: ReadOptions = {}): Origin {
  return { ...options, file, role: "text", positionOf: (line) => ({ line: line + 1 }) };
}

/** The origin of the part of a text that starts at one of its lines. */
export function fromLine(origin: Origin, first: number, role: Role = origin.role): Origin {
  return { ...origin, role, positionOf: (line) => origin.positionOf(first + line) };
}

/** Text that starts at a line, run together so that each part still knows its own. */
export function runOn(text: string, first: number, origin: Origin): Fragment {
  return squeezed(text.split("\n").map((line, at) => ({ text: `${line} `, position: origin.positionOf(first + at) })));
}
