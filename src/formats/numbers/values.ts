// A result's value as a table, so that it can be compared as a file's tables are.
import { NON_FINITE } from "../../core/json.ts";
import type { Cell, Position, Table } from "./blocks.ts";
import { kindOf, ownMark, readCell } from "./cell.ts";
import { ROW_NAMES } from "./files/records.ts";
import { toPassage } from "./passage.ts";
import { exactNumber } from "./printed.ts";

const NOWHERE: Position = {};
/** A column with no more decimals than this has been rounded. */
const FEW_DECIMALS = 5;

/** A number is exact, and text such as "0.08*** (0.01)" is read as a printed cell is. */
export function valueCell(value: unknown): Cell {
  const number = typeof value === "string" ? NON_FINITE.get(value) : value;
  if (typeof number === "number") {
    return Number.isNaN(number)
      ? valueCell("")
      : toPassage({ text: String(number), position: NOWHERE }, [exactNumber(number)]);
  }
  const text = String(value ?? "");
  return readCell({ text, position: NOWHERE }, ownMark(text));
}

/** `file` is what to call it. A nested field of a row must already have been named by its path. */
export function tableOfRows(rows: Map<string, unknown>[], file: string): Table {
  const fields = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const columns = fields.map((field) => withZerosRounded(rows.map((row) => valueCell(row.get(field)))));
  const isLabel = labelFields(columns);
  return {
    kind: "table",
    file,
    role: "output",
    caption: [],
    columns: fields.map((text, at) => ({
      headings: [toPassage({ text, position: NOWHERE })],
      isLabel: isLabel[at] || text === ROW_NAMES,
    })),
    rows: rows.map((_, row) => ({ cells: columns.map((cells) => cells[row]) })),
    notes: [],
  };
}

/** Beside 0.03 and 0.12, a 0 is no proof of <0.001. */
function withZerosRounded(cells: Cell[]): Cell[] {
  if (!cells.some(({ text }) => text === "0")) return cells;
  const decimals = cells.reduce(
    (most, { text }) => Math.max(most, /e/.test(text) ? Infinity : (text.split(".")[1]?.length ?? 0)),
    0,
  );
  if (decimals === 0 || decimals > FEW_DECIMALS) return cells;
  const half = Number(`5e-${decimals + 1}`);
  return cells.map((cell) =>
    cell.text === "0" ? { ...cell, numbers: [{ ...cell.numbers[0], low: -half, high: half }] } : cell,
  );
}

/** The fields of words, and the leading ones of numbers that help to tell the rows apart. */
function labelFields(columns: Cell[][]): boolean[] {
  const isWords = ({ text, numbers }: Cell): boolean =>
    numbers[0]?.text !== text && kindOf(text) !== "numbers" && !/\d\.\d/.test(text.replace(/^\p{L}.*/u, ""));
  const isLabel = columns.map((cells) => {
    const filled = cells.filter(({ text }) => text && kindOf(text) !== "empty");
    return 2 * filled.filter(isWords).length > filled.length;
  });
  const count = columns[0]?.length ?? 0;
  const distinct = (some: Cell[][]): number =>
    new Set(some[0]?.map((_, row) => some.map((cells) => cells[row].text).join("\0"))).size || 1;
  for (const [at, cells] of columns.entries()) {
    if (isLabel[at]) continue;
    const labels = columns.filter((_, other) => isLabel[other]);
    const [before, own] = [distinct(labels), distinct([cells])];
    if (before === count || at === columns.length - 1 || (own > 0.75 * count && at > 0)) break;
    isLabel[at] =
      distinct([...labels, cells]) > before && cells.every(({ text }) => own < count || !/\.\d{4}/.test(text));
  }
  return isLabel;
}
