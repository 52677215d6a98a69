// Which columns name the rows.
import { isNumeric } from "../cell.ts";
import type { BodyRow } from "./body.ts";
import { textsOf } from "./grid.ts";

const DECIMAL = /\d[.·]\d|^[.·]\d/;
/** Such as 18–24, <65 and 2020-01. */
const CLASS = /^[<>≤≥]|\d\s?[-–+/]|\p{L}/u;

/** The columns of words, and the leading columns of numbers without which the rows could not be told apart. */
export function labelColumns(rows: BodyRow[], isHeaded: boolean[]): boolean[] {
  const isLabel = isHeaded.map((_, column) => holdsWords(rows, column));
  if (isLabel.length < 2) return isLabel;
  const textsIn = (column: number): string[] => textsOf(rows.map(({ cells }) => cells[column]));
  const leading = textsIn(0);
  const isMeasured = leading.some((text) => DECIMAL.test(text) && !CLASS.test(text));
  const hasOtherLabels = isLabel.some((is, column) => is && new Set(textsIn(column)).size === rows.length);
  if (rows.length === 1) isLabel[0] ||= !isHeaded[0] && isHeaded[1];
  else if (!isMeasured) isLabel[0] ||= !hasOtherLabels || !isHeaded[0] || !holdsCounts(leading);
  else isLabel[0] ||= !hasOtherLabels && (repeats(leading) || isSorted(leading));

  for (let column = 1; isLabel[0] && column < isLabel.length; column++) {
    if (tellApart(rows, column)) return isLabel.fill(true, 0, column);
    const texts = textsIn(column);
    const isFactor = texts.length === rows.length && repeats(texts) && texts.every((text) => !/[(*]/.test(text));
    if (!isLabel[column] && !isFactor) break;
  }
  return isLabel;
}

function holdsWords(rows: BodyRow[], column: number): boolean {
  let [words, numbers, measures] = [0, 0, 0];
  for (const { cells } of rows) {
    const { kind, text } = cells[column];
    if (kind === "words") words++;
    else if (kind === "numbers" || (isNumeric(kind) && DECIMAL.test(text))) numbers++;
    else if (kind === "measure") measures++;
  }
  // Beyond the first column, a single number may be a result among many a Yes and No.
  return column === 0
    ? words + measures > 0 && words + measures >= numbers / 2
    : numbers === 0 && words >= measures && words > 0;
}

function holdsCounts(texts: string[]): boolean {
  return texts.every((text) => !CLASS.test(text)) && !isSorted(texts);
}

function repeats(texts: string[]): boolean {
  return new Set(texts).size <= 0.75 * texts.length;
}

function isSorted(texts: string[]): boolean {
  const values = texts.map((text) => Number.parseFloat(text.replace("−", "-")));
  return values.every((value, at) => at === 0 || value >= values[at - 1]);
}

function tellApart(rows: BodyRow[], count: number): boolean {
  let above: string[] = [];
  const names = rows.map(({ cells, panel }) => {
    above = cells.slice(0, count).map(({ text }, column) => text || above[column]);
    return [panel?.text, ...above].join("\0");
  });
  return new Set(names).size === rows.length;
}
