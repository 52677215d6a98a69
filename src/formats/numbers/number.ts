// How a number's digits are written, and the number in a cell that holds nothing else.

export type DecimalMark = "." | ",";

export function otherMark(mark: DecimalMark): DecimalMark {
  return mark === "." ? "," : ".";
}

/** A pattern for whole digits in groups of three, as in 1,234,567 or 1 234 567. */
export function groupedDigits(mark: DecimalMark): string {
  return String.raw`[1-9]\d{0,2}(?<gap>[${otherMark(mark)}\s'’])\d{3}(?:\k<gap>\d{3})*`;
}

/** Such as 12,34,567. It is read only as a whole cell, since in running text those commas may part a list. */
const INDIAN_GROUPS = String.raw`[1-9]\d{0,2}(?:,\d\d)+,\d{3}`;
const UNGROUPED = /^[-+−]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+−]?\d+)?$/i;
const GROUPED = {
  ".": new RegExp(String.raw`^[-+−]?(?:${groupedDigits(".")}|${INDIAN_GROUPS})(?:\.\d+)?$`),
  ",": new RegExp(String.raw`^[-+−]?${groupedDigits(",")}(?:,\d+)?$`),
};

/**
 * The number in a cell that has this decimal mark, and may group its thousands; undefined if it holds anything else.
 * With no mark given, a point or a comma is decimal, and nothing may be grouped.
 */
export function parseNumber(cell: string, mark?: DecimalMark): number | undefined {
  if (mark && GROUPED[mark].test(cell)) return parseNumber(cell.replaceAll(otherMark(mark), "").replace(/[\s'’]/g, ""));
  if (mark && cell.includes(otherMark(mark))) return undefined;
  return UNGROUPED.test(cell) ? Number(cell.replace(",", ".").replaceAll("−", "-")) : undefined;
}
