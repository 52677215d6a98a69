// What a column of text cells holds: numbers, truth values or text.
import type { Row } from "../../core/types.ts";
import { commonMark, couldMean, countMarks, isAmbiguous, markShownBy } from "../numbers/decimal-mark.ts";
import { type DecimalMark, otherMark, parseNumber } from "../numbers/number.ts";

export type CellValue = Row[string];

export interface ColumnContext {
  usualMark: DecimalMark | undefined;
  /** Whether the file quotes this column's cells, as R marks text. */
  isQuoted: boolean;
}

/** A cell that keeps its column from being read. The cause goes on from `"CELL" in column "NAME"`. */
export interface UnreadableCell {
  row: number;
  cause: string;
  remedy: string;
}

/** Stands for an NA in quotation marks, which R writes for text that is not missing. */
export const QUOTED_NA = "NA\0";

/** As R, pandas, spreadsheets, databases, SAS, Stata, the World Bank and Eurostat write a missing value. */
const MISSING = /^(?:|na\0?|nan|n\/a|#n\/a|<na>|null|#null!|none|\\n|\.[a-z.]?|:)$/i;
const PLAIN = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?(?:e[-+]\d+)?$/;
const INFINITE = /^([-+−]?)(?:inf|infinity|∞)$/i;
const TRUTH = /^(?:true|false)$/i;
// Leading zeros, or more digits than a double holds, would be lost in a number.
const IDENTIFIER = /^0\d+$|^\d{16,}$/;
/** Such as the well 1E2. No program writes a number with neither a point nor a sign in this way. */
const CODE = /^\d+E\d+$/;
/** Such as the diagnosis 008.5, which a number would confuse with 008.50. */
const DOTTED_CODE = /^0\d+\.\d+$/;
/** A number with a flag for its quality, such as 1.5 p for provisional. */
const FLAGGED = /^(?:-?[\d.]+|:) [a-z]{1,3}$/;
/** Such as #DIV/0!, a dash, <5, 12%, (0.25), 0.25- and full-width digits. */
const NEARLY_NUMBER =
  /^(?:#.+[!?]|[-–—?]+|[<>≤≥~=($€£'\s]*[-+−–]?[\d０-９.．][\d０-９.．,\s]*(?:e[-+]?\d+)?[-)%*†$€£\s]*)$/i;

const [MOST_FORMATTED_PLACES, SHOWN_DIGITS] = [6, 4];

export function readColumn(cells: string[], context: ColumnContext): CellValue[] | UnreadableCell {
  const present = cells.filter((cell) => !MISSING.test(cell));
  const numbers = present.filter(isNumeric);
  const truths = present.filter((cell) => TRUTH.test(cell));
  const firstRow = (isOdd: (cell: string) => boolean): number => cells.findIndex((x) => !MISSING.test(x) && isOdd(x));

  if (truths.length > 0 && truths.length === present.length) return cells.map(truthValue);
  if (truths.length > present.length / 2 && !context.isQuoted) {
    const row = firstRow((cell) => !TRUTH.test(cell));
    return { row, cause: "is not TRUE or FALSE, as the others there are", remedy: "Write NA if it is unknown." };
  }
  if (numbers.length === present.length) return readNumbers(cells, numbers, context);
  const sure = numbers.filter((cell) => !CODE.test(cell) && !IDENTIFIER.test(cell) && !INFINITE.test(cell));
  if (sure.length === 0) return textValues(cells, context);
  const words = present.filter((cell) => !isNumeric(cell) && !NEARLY_NUMBER.test(cell) && !FLAGGED.test(cell));
  const areQuotedLabels = context.isQuoted && words.length > 0 && sure.length < present.length - 1;
  // One word, such as "refused", may fill most of a column of numbers.
  const areMostlyWords = words.length > sure.length && new Set(words).size >= new Set(sure).size;
  if (areQuotedLabels || areMostlyWords) return textValues(cells, context);
  return notANumber(firstRow((cell) => !isNumeric(cell)));
}

/** Each cell by itself. A number in doubt is refused as in any column, unless the column is mostly text or `isShown`. */
export function mixedValues(cells: string[], context: ColumnContext, isShown: boolean): CellValue[] | UnreadableCell {
  const isCode = (cell: string): boolean => IDENTIFIER.test(cell) || CODE.test(cell) || DOTTED_CODE.test(cell);
  const numbers = cells.filter((cell) => isNumeric(cell) && !isCode(cell));
  const mark = commonMark(countMarks(numbers), context.usualMark ?? (isShown ? "." : undefined));
  const doubt = doubtIn(cells, numbers, mark);
  if (doubt && !isShown && 2 * numbers.length > cells.filter((cell) => !MISSING.test(cell)).length) return doubt;
  return cells.map((cell) => {
    if (MISSING.test(cell)) return null;
    return (isCode(cell) || (doubt && isInDoubt(cell, mark)) ? undefined : numberOrInfinity(cell, mark ?? ".")) ?? cell;
  });
}

/**
 * A script has formatted a column that it quotes, that pads a number with zeros, or that gives all its numbers the same
 * few places. Such numbers stay text, and an empty cell among text stays empty.
 */
export function withDigitsKept(cells: string[], values: CellValue[], { isQuoted }: ColumnContext): CellValue[] {
  const decimals = cells.map((cell, row) =>
    typeof values[row] === "number" ? /^[-−]?\d*[.,](\d+)$/.exec(cell)?.[1] : undefined,
  );
  const isDecimal = (row: number): boolean =>
    decimals[row] !== undefined && Number(cells[row].replace(",", ".").replace("−", "-")) === values[row];
  const places = decimals.filter((_, row) => isDecimal(row)) as string[];
  const hasText = values.some((value) => typeof value === "string");
  const isPadded =
    places.some((digits) => /\d0$/.test(digits)) || cells.some((cell, row) => isDecimal(row) && /^-?\./.test(cell));
  const isEven =
    places.length > 1 && places.every(({ length }) => length === places[0].length && length <= MOST_FORMATTED_PLACES);
  const isFormatted = isQuoted || isPadded || isEven;
  return values.map((value, row) => {
    if (cells[row] === "" && (hasText || isQuoted)) return "";
    // One that would be shown alike stays a number.
    const isAlike = String(value) === cells[row] && cells[row].replace(/^[-0.]+|\./g, "").length <= SHOWN_DIGITS;
    return isFormatted && isDecimal(row) && !isAlike ? cells[row].replace(",", ".") : value;
  });
}

export function textValues(cells: string[], { isQuoted }: ColumnContext): CellValue[] {
  // Among two-letter codes NA is Namibia or North America, unless the file would have quoted that.
  const areCodes = !isQuoted && cells.every((cell) => /^(?:[A-Z]{2})?$/.test(cell));
  return cells.map((cell) => (cell === QUOTED_NA ? "NA" : cell === "" || (cell === "NA" && !areCodes) ? null : cell));
}

/** The number in a cell that is written as programs write them, which needs no look at the rest of its column. */
export function plainNumber(cell: string): number | undefined {
  if (PLAIN.test(cell)) return Number(cell);
  return cell === "" || cell === "NA" ? Number.NaN : undefined;
}

function readNumbers(cells: string[], numbers: string[], context: ColumnContext): CellValue[] | UnreadableCell {
  const areIdentifiers = numbers.some((cell) => IDENTIFIER.test(cell)) && numbers.every((cell) => /^\d+$/.test(cell));
  const areAddresses = numbers.length > 0 && numbers.every((cell) => /^\d{1,3}(?:\.\d{3}){3}$/.test(cell));
  const areCodes = numbers.length > 0 && numbers.every((cell) => CODE.test(cell));
  if (areIdentifiers || areAddresses) return textValues(cells, context);
  const code = areCodes ? numbers[0] : numbers.find((cell) => DOTTED_CODE.test(cell));
  if (code && context.isQuoted) return textValues(cells, context);
  if (code) {
    const remedy = `Write a number like ${areCodes ? "1e+2" : "8.5"}.`;
    return { row: cells.indexOf(code), cause: `could be a code or the number ${Number(code)}`, remedy };
  }
  const mark = commonMark(countMarks(numbers), context.usualMark);
  const doubt = doubtIn(cells, numbers, mark);
  if (doubt) return doubt;
  // Arithmetic would take null for 0, in silence.
  const values = cells.map((cell) => (MISSING.test(cell) ? Number.NaN : numberOrInfinity(cell, mark ?? ".")));
  return values.every((value) => value !== undefined) ? values : notANumber(values.indexOf(undefined));
}

function doubtIn(cells: string[], numbers: string[], mark: DecimalMark | undefined): UnreadableCell | undefined {
  const row = cells.findIndex((cell) => isInDoubt(cell, mark));
  if (row < 0 || numbers.some(showsGrouping)) return undefined;
  return {
    row,
    cause: couldMean(cells[row]),
    remedy: "Save the file with decimal points and no thousands separators.",
  };
}

/** Among plain decimals, a lone 1,234 is as likely to be a slip for 1.234. */
function isInDoubt(cell: string, mark: DecimalMark | undefined): boolean {
  return isAmbiguous(cell) && !(mark && cell.includes(mark));
}

/** Whether a point or a comma parts the thousands beyond doubt, as in 1,200.5. */
function showsGrouping(number: string): boolean {
  const mark = markShownBy(number);
  return mark !== undefined && number.includes(otherMark(mark));
}

function notANumber(row: number): UnreadableCell {
  const remedy = "Write it like -1200.5, or as NA if it is unknown; or remove a row of totals or units.";
  return { row, cause: "is not a plain number, as the others there are", remedy };
}

function numberOrInfinity(cell: string, mark: DecimalMark): number | undefined {
  const sign = INFINITE.exec(cell)?.[1];
  if (sign === undefined) return parseNumber(cell, mark);
  return sign === "" || sign === "+" ? Infinity : -Infinity;
}

function isNumeric(cell: string): boolean {
  return /^[-+−.,\d∞i]/i.test(cell) && (numberOrInfinity(cell, ".") ?? numberOrInfinity(cell, ",")) !== undefined;
}

function truthValue(cell: string): boolean | null {
  return TRUTH.test(cell) ? cell.toLowerCase() === "true" : null;
}
