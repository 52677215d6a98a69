// Whether 1,234 and 1.234 hold thousands or decimals is settled by the numbers around them.
import { type DecimalMark, isNumberWith } from "./number.ts";

const AMBIGUOUS = /^[-+−]?[1-9]\d{0,2}[.,]\d{3}$/;

/** Whether a number has a different value with each decimal mark, as 1,234 and 1.234 have. */
export function isAmbiguous(number: string): boolean {
  return AMBIGUOUS.test(number);
}

/** What a message says of an ambiguous number. */
export function couldMean(number: string): string {
  return `could mean ${number.replace(/[.,]/, "")} or ${number.replace(",", ".")}`;
}

/** The decimal mark that a number such as 0,5 or 1,200.5 shows beyond doubt. */
export function markShownBy(number: string): DecimalMark | undefined {
  if (!/[.,]/.test(number) || isAmbiguous(number)) return undefined;
  if (isNumberWith(".", number)) return ".";
  return isNumberWith(",", number) ? "," : undefined;
}

/** How many numbers show each decimal mark. Text that is no number shows neither. */
export interface MarkCounts {
  points: number;
  commas: number;
}

export function countMarks(numbers: string[]): MarkCounts {
  const counts = { points: 0, commas: 0 };
  for (const number of numbers) {
    const mark = markShownBy(number);
    if (mark) counts[mark === "." ? "points" : "commas"]++;
  }
  return counts;
}

/** The mark that most numbers show, or else the `usual` one. */
export function commonMark({ points, commas }: MarkCounts, usual?: DecimalMark): DecimalMark | undefined {
  if (points === commas) return usual;
  return points > commas ? "." : ",";
}

/** The usual mark of a whole table, for the columns that show none themselves; undefined if it leaves that open. */
export function tableMark(counts: MarkCounts, separator?: string): DecimalMark | undefined {
  // Semicolons are a sign of decimal commas, but no proof. One comma alone may be a list or a slip.
  const mark = commonMark(counts, separator === ";" ? undefined : ".");
  return mark === "," && counts.commas === 1 ? undefined : mark;
}
