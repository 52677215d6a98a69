// Whether 1,234 and 1.234 hold thousands or decimals is settled for each column by itself.
import { doubtfulMark, parseNumber } from "./cells.ts";
import type { DelimitedText } from "./grid.ts";

export type Mark = "." | ",";

const GROUPED: Record<Mark, RegExp> = {
  ".": /^[-+−]?[1-9]\d{0,2}(?:([,\s'’])\d{3}(?:\1\d{3})*|(?:,\d\d)+,\d{3})(?:\.\d+)?$/,
  ",": /^[-+−]?[1-9]\d{0,2}([.\s'’])\d{3}(?:\1\d{3})*(?:,\d+)?$/,
};

const otherMark = (mark: Mark): Mark => (mark === "." ? "," : ".");

/** The number in a cell that uses this decimal mark, perhaps with its thousands grouped. */
export function parseWithMark(cell: string, mark: Mark): number | undefined {
  if (GROUPED[mark].test(cell)) return parseNumber(cell.replaceAll(otherMark(mark), "").replace(/[\s'’]/g, ""));
  return cell.includes(otherMark(mark)) ? undefined : parseNumber(cell);
}

/** The decimal mark that a number such as 0,5 or 1,200.5 shows beyond doubt. */
export function markShownBy(cell: string): Mark | undefined {
  const [point, comma] = [parseWithMark(cell, "."), parseWithMark(cell, ",")];
  if ((point === undefined) === (comma === undefined)) return undefined;
  return point === undefined ? "," : ".";
}

/** The mark that is taken to be decimal in a column which shows none itself; undefined if the file leaves it open. */
export function usualMark(cells: string[], { separator, sample }: DelimitedText): Mark | undefined {
  if (separator === ",") return ".";
  const marks = cells.map(markShownBy);
  const [points, commas] = [".", ","].map((mark) => marks.filter((shown) => shown === mark).length);
  // R's write.csv2 quotes the header, and always writes decimal commas.
  if (separator === ";" && points === 0 && /^"[^"]*"(?:;"[^"]*")*\r?\n/.test(sample)) return ",";
  // Semicolons are a sign of decimal commas. One cell alone may be a list or a slip.
  if (commas === 0) return points > 0 || separator !== ";" ? "." : undefined;
  return points === 0 && commas > 1 ? "," : undefined;
}

/** A column's decimal mark, or else the index of a number that is in doubt. */
export function columnMark(cells: string[], usual: Mark | undefined): Mark | { doubtful: number } {
  const shown = { ".": 0, ",": 0 };
  let showsGrouping = false;
  for (const cell of cells) {
    const mark = markShownBy(cell);
    if (!mark) continue;
    shown[mark]++;
    showsGrouping ||= cell.includes(otherMark(mark));
  }
  const mark = shown["."] === shown[","] ? usual : shown["."] > shown[","] ? "." : ",";
  // Among plain decimals, a lone 1,234 is as likely to be a slip for 1.234.
  const doubtful = showsGrouping
    ? -1
    : cells.findIndex((cell) => ![undefined, mark].includes(doubtfulMark(cell) as Mark));
  return doubtful < 0 ? (mark ?? ".") : { doubtful };
}
