import { UserError } from "../../core/errors.ts";
import { couldMean, isAmbiguous, markShownBy } from "../../formats/numbers/decimal-mark.ts";
import type { DecimalMark } from "../../formats/numbers/number.ts";
import { type PrintedNumber, printedNumbers } from "./number.ts";

export interface CellForm {
  /** The heading of its column, if it is in a table. */
  heading?: string;
  /** Its decimal mark; undefined if the table leaves that open. */
  mark?: DecimalMark;
  /** How many numbers it should hold. */
  count?: number;
  /** The words that it may hold beside them. */
  words?: string;
}

/** A cell's numbers: as many as its column holds, or just the first, as a row of sample sizes has. */
export function readCell(text: string, { heading, mark, count = 1, words }: CellForm): PrintedNumber[] {
  const refuse = (fault: string, remedy: string): never => {
    throw new UserError({ cause: `"${text}"${heading ? ` in column ${heading}` : ""} ${fault}.`, remedy });
  };
  const doubtful = mark ? undefined : text.match(/[\d.,]*\d/g)?.find(isAmbiguous);
  if (doubtful) return refuse(couldMean(doubtful), "Write the table with decimal points.");
  const numbers = printedNumbers(text, mark, count, words);
  if (!numbers) {
    const inTable = `, or leave the cell empty. A unit goes in cells: { "${heading}": "{FIELD} days" }`;
    return refuse("is not a printed number", `Write it like 0.120, 5.37e3 or <0.001${heading ? inTable : "."}`);
  }
  if (numbers.length === count || numbers.length === 1) return numbers;
  const remedy = heading
    ? `Name each of them, as in cells: { "${heading}": "{estimate} ({se})" }`
    : "Give each its own path.";
  return refuse(`holds ${numbers.length} numbers, not ${count}`, remedy);
}

/** The decimal mark of a text that stands in no column: a point, unless its first number shows a comma. */
export function ownMark(text: string): DecimalMark {
  return markShownBy(/[\d.,]*\d/.exec(text)?.[0] ?? "") ?? ".";
}
