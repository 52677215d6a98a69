import { groupBy } from "../../core/group.ts";
import type { LocatedNumber, Passage, Table } from "../../formats/numbers/blocks.ts";
import { exactNumber } from "../../formats/numbers/printed.ts";
import { allows, USUAL_LEVEL } from "../match/compare.ts";
import { headingsIn } from "../match/matrix.ts";
import { statisticOf } from "../match/names.ts";
import type { NumberPair } from "../match/pair.ts";
import { AS_IT_IS, rescaled } from "../match/scales.ts";
import { compareStars, isPColumn, type Legend, pValueOf } from "../match/stars.ts";
import type { CellName, Pair } from "../pair.ts";
import type { Ours } from "../recomputed.ts";
import { doubtsAbout } from "./doubts.ts";
import { type Ledger, OMITTED, type Paired } from "./ledger.ts";
import { whyNoResult } from "./words.ts";

const NOT_SIGNIFICANT = /^n\.?s\.?$/i;

export function enterCells(ledger: Ledger, paired: Paired, ours: Ours, legend: Legend | undefined): void {
  const { table, hints, pairs, nameAt, isOmitted } = paired;
  const doubts = doubtsAbout(paired);
  const byNumber = new Map(pairs.map((pair) => [pair.printed, pair]));
  const stars = new Map(compareStars(pairs, legend).map(({ pair, ...counts }) => [pair, counts]));
  const byRow = groupBy(pairs, ({ row }) => row);
  const pairedColumns = new Set(pairs.map(({ column }) => column));
  const lacking = (row: number, column: number): string => {
    if (pairs.length === 0) return "We have no table with these labels or numbers.";
    return `We have no such ${byRow.has(row) ? (pairedColumns.has(column) ? "number" : "column") : "row"}.`;
  };

  /** A line of doses or years may be read as results on one side, and as headings on the other. */
  const isOurHeading = ({ value }: LocatedNumber, column: number): boolean => {
    const { block, place } = pairs.find((pair) => pair.column === column) ?? {};
    return (
      block?.kind === "table" &&
      place !== undefined &&
      block.columns[place.column].headings.some(({ numbers }) => numbers[0]?.value === value)
    );
  };
  const isSignificant = (row: number): boolean =>
    Boolean(byRow.get(row)?.every((pair) => (pValueOf(pair)?.number.high ?? 1) < USUAL_LEVEL));
  const namesAt = (cell: Passage, column: number): string[] => {
    const own = cell.numbers.map((number) => byNumber.get(number));
    return fieldNames(own, hints.fieldsOf?.(column)?.map(({ name }) => name) ?? []);
  };
  // A cell that has no pair goes under the names of the others in its column.
  const namesLike = new Map(pairs.toReversed().map(({ cell, column }) => [`${column} ${cell.numbers.length}`, cell]));

  for (const [row, { cells }] of table.rows.entries()) {
    for (const [column, cell] of cells.entries()) {
      if (table.columns[column].isLabel) continue;
      if (cell.fault) {
        if (isOmitted(row, column)) ledger.passOver([{ ...exactNumber(Number.NaN), ...cell }], OMITTED);
        else ledger.account.items.push({ ...nameAt(row, column), text: cell.text, unchecked: `It ${cell.fault}.` });
        continue;
      }
      if (NOT_SIGNIFICANT.test(cell.text) && !isOmitted(row, column) && isSignificant(row)) {
        const unchecked = "It says not significant, and our p value is under 0.05.";
        ledger.account.items.push({ ...nameAt(row, column), text: cell.text, unchecked });
      }
      // The cells of a loose row move together.
      const placed =
        cell.numbers.map((number) => byNumber.get(number)?.column).find((at) => at !== undefined) ?? column;
      const fields = hints.fieldsOf?.(placed) ?? [];
      const like = byNumber.has(cell.numbers[0]) ? cell : namesLike.get(`${placed} ${cell.numbers.length}`);
      const parts = namesAt(like ?? cell, placed);
      for (const [at, printed] of cell.numbers.entries()) {
        const pair = byNumber.get(printed);
        const whole = nameAt(row, placed);
        const name = {
          row: whole.row,
          heading: whole.heading,
          column: parts[at] ? `${whole.heading}: ${parts[at]}` : whole.column,
          line: printed.position.line,
        };
        const reason = !pair && /^\p{L}{3}/u.test(cell.text) ? whyNoResult(printed, cell, "label") : undefined;
        if (hints.omits?.(printed)) ledger.passOver([printed], OMITTED);
        else if (reason) ledger.passOver([printed], reason);
        else if (!pair && row === 0 && isOurHeading(printed, column)) continue;
        else if (!pair) ledger.account.items.push({ ...name, text: printed.text, unchecked: lacking(row, column) });
        else
          ledger.account.items.push(
            Object.assign(name, compared(pair, table, ours, fields.length > 0, doubts.get(pair)), {
              stars: stars.get(pair),
            }),
          );
      }
    }
  }
}

/** Where a cell has several numbers, each goes by its field. */
function fieldNames(pairs: (NumberPair | undefined)[], told: string[]): string[] {
  if (pairs.length < 2 && (told.length < 2 || pairs[0]?.isOfModel)) return [];
  const names = pairs.map((pair, at) => {
    const isOwnCell =
      pair?.block.kind === "table" && pair.place && pair.passage?.numbers.length === 1 && !pair.isOfModel;
    return (
      (told.length > 1 && pair && told[at]) ||
      (isOwnCell && headingsIn(pair.block as Table, pair.place?.column ?? 0).at(-1)) ||
      `number ${at + 1}`
    );
  });
  return new Set(names).size === names.length ? names : names.map((_, at) => `number ${at + 1}`);
}

function compared(
  pair: NumberPair,
  table: Table,
  { returned }: Ours,
  isTold: boolean,
  doubt: string | undefined,
): Omit<Pair, keyof CellName> {
  const { printed, ours, agreement, scale, block, place, column, cell, passage } = pair;
  const number = rescaled(ours ?? exactNumber(Number.NaN), scale);
  const isP =
    statisticOf(headingsIn(table, column).at(-1) ?? "") === "p" ||
    (block.kind === "table" && place && isPColumn(block, place.column));
  const mayBeNegative = cell.text === `(${printed.text})` && number.value < 0 && allows(printed, -number.value);
  const unchecked = passage?.fault
    ? `Ours ${passage.fault}.`
    : mayBeNegative
      ? "Its brackets may mean a minus."
      : doubt;
  return {
    printed,
    ours: {
      ...(ours && returned?.get(ours)),
      ...number,
      ...(unchecked && { unchecked }),
    },
    agreement,
    ourLine: ours?.position.line,
    scale: isTold || scale === AS_IT_IS ? undefined : scale.name,
    isP,
    isLoose: table.rows[pair.row].isLoose,
  };
}
