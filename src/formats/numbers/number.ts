// How a number's digits are written, and the number in a cell that holds nothing else.

export type DecimalMark = "." | ",";

export function otherMark(mark: DecimalMark): DecimalMark {
  return mark === "." ? "," : ".";
}

/** What may part the thousands, by decimal mark. */
const GAPS = { ".": /[,\s'’]/g, ",": /[.\s'’]/g };

/** A pattern for whole digits in groups of three, as in 1,234,567 or 1 234 567. */
function groupedDigits(mark: DecimalMark): string {
  return String.raw`[1-9]\d{0,2}(?<gap>${GAPS[mark].source})\d{3}(?:\k<gap>\d{3})*`;
}

/** Such as 12,34,567. It is read only as a whole cell, since in running text those commas may part a list. */
const INDIAN_GROUPS = String.raw`[1-9]\d{0,2}(?:,\d\d)+,\d{3}`;
const UNGROUPED = /^[-+−]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+−]?\d+)?$/i;
const GROUPED = {
  ".": new RegExp(String.raw`^[-+−]?(?:${groupedDigits(".")}|${INDIAN_GROUPS})(?:\.\d+)?$`),
  ",": new RegExp(String.raw`^[-+−]?${groupedDigits(",")}(?:,\d+)?$`),
};

/** Whether a cell holds a number that has this decimal mark, and may group its thousands. */
export function isNumberWith(mark: DecimalMark, cell: string): boolean {
  return (!cell.includes(otherMark(mark)) && UNGROUPED.test(cell)) || GROUPED[mark].test(cell);
}

/**
 * The number in a cell that has this decimal mark; undefined if it holds anything else.
 * With no mark given, a point or a comma is decimal, and nothing may be grouped.
 */
export function parseNumber(cell: string, mark?: DecimalMark): number | undefined {
  if (!(mark ? isNumberWith(mark, cell) : UNGROUPED.test(cell))) return undefined;
  const ungrouped = mark ? cell.replace(GAPS[mark], "") : cell;
  return Number(ungrouped.replace(",", ".").replaceAll("−", "-"));
}
