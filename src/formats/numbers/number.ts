// How a number's digits are written, and the number in a cell that holds nothing else.

export type DecimalMark = "." | ",";

/** A pattern for whole digits in groups, as in 1,234,567 or 1 234 567, or India's 12,34,567. */
export function groupedDigits(mark: DecimalMark): string {
  const [other, indian] = mark === "." ? [",", String.raw`|(?:,\d\d)+,\d{3}`] : [".", ""];
  return String.raw`[1-9]\d{0,2}(?:(?<gap>[${other}\s'’])\d{3}(?:\k<gap>\d{3})*${indian})`;
}

const UNGROUPED = /^[-+−]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+−]?\d+)?$/i;
const GROUPED = {
  ".": new RegExp(String.raw`^[-+−]?${groupedDigits(".")}(?:\.\d+)?$`),
  ",": new RegExp(String.raw`^[-+−]?${groupedDigits(",")}(?:,\d+)?$`),
};

/**
 * The number in a cell that has this decimal mark, and may group its thousands; undefined if it holds anything else.
 * With no mark given, a point or a comma is decimal, and nothing may be grouped.
 */
export function parseNumber(cell: string, mark?: DecimalMark): number | undefined {
  if (mark) {
    const other = mark === "." ? "," : ".";
    if (GROUPED[mark].test(cell)) return parseNumber(cell.replaceAll(other, "").replace(/[\s'’]/g, ""));
    if (cell.includes(other)) return undefined;
  }
  return UNGROUPED.test(cell) ? Number(cell.replace(",", ".").replaceAll("−", "-")) : undefined;
}
