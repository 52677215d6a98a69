// Our side of a printed table: an experiment's rows, a script's output, or the cells that a function returned.
import { UserError } from "../core/errors.ts";
import { groupBy } from "../core/group.ts";
import { toJson } from "../core/json.ts";
import { suggest } from "../core/suggest.ts";
import type { RecomputedCell } from "../core/types.ts";
import type { Block, Cell, LocatedNumber } from "../formats/numbers/blocks.ts";
import { flatten, recordsOf } from "../formats/numbers/files/records.ts";
import { toPassage } from "../formats/numbers/passage.ts";
import { exactNumber } from "../formats/numbers/printed.ts";
import { tableOfRows, valueCell } from "../formats/numbers/values.ts";
import { follow } from "../runner/look-up.ts";
import type { Results } from "../runner/results.ts";
import { readWhole } from "./whole-file.ts";

/** Our value for one printed number. */
export type Recomputed = Omit<RecomputedCell, "row" | "column">;

export interface Ours {
  /** What to call it in a message. */
  name: string;
  blocks: Block[];
  /** What a function returned for each of its numbers. */
  returned?: Map<LocatedNumber, Recomputed>;
  /** The fields by which a function names its rows. */
  keys?: string[];
}

export function oursOfCells(cells: RecomputedCell[]): Ours {
  const remedy = "Return an array of { row, column, value }, where row is an object and value a number.";
  if (!Array.isArray(cells)) throw new UserError({ cause: "It returned no array of cells.", remedy });
  const odd = cells.findIndex((cell) => !cell?.row || typeof cell.value !== "number");
  if (odd >= 0) throw new UserError({ cause: `It returned the cell ${toJson(cells[odd])}.`, remedy });
  const keys = [...new Set(cells.flatMap(({ row }) => Object.keys(row)))];
  const columns = [...new Set(cells.map(({ column }) => String(column)))];
  const returned: Ours["returned"] = new Map();
  const cellOf = (same: RecomputedCell[] = []): Cell => {
    if (same.length === 0) return valueCell("");
    checkCell(same);
    const cell = toPassage({ text: String(same[0].value), position: {} }, [exactNumber(same[0].value)]);
    returned.set(cell.numbers[0], same[0]);
    return cell;
  };
  const rows = [...groupBy(cells, ({ row }) => toJson(keys.map((key) => String(row[key])))).values()].map((own) => {
    const byColumn = groupBy(own, ({ column }) => String(column));
    return {
      cells: [
        ...keys.map((key) => valueCell(own[0].row[key])),
        ...columns.map((column) => cellOf(byColumn.get(column))),
      ],
    };
  });
  const name = "the function's cells";
  const heads = [...keys, ...columns].map((text, at) => ({ headings: [valueCell(text)], isLabel: at < keys.length }));
  return { name, blocks: [{ ...tableOfRows([], name), columns: heads, rows }], returned, keys };
}

function checkCell([{ row, column, value, se = 0, paperSe = 0, range, unchecked }, ...more]: RecomputedCell[]): void {
  const refuse = (fault: string, remedy: string): never => {
    throw new UserError({
      cause: `The cell in row ${Object.values(row).join(", ")}, column ${column} ${fault}.`,
      remedy,
    });
  };
  if (more.length > 0) refuse(`has ${more.length + 1} recomputed values`, "Return it just once.");
  if (unchecked) return;
  const remedy = 'Return it with a value and finite errors, with a "range", or as "unchecked".';
  if (range && !(range[0] <= range[1])) refuse("has an empty range", remedy);
  if (!range && Number.isNaN(value)) refuse("was recomputed as NaN", remedy);
  if (!range && !Number.isFinite(se + paperSe)) refuse("has no finite standard error", remedy);
}

/** The rows at a path such as `fit` or `fit.coefficients`. */
export function oursAt(results: Results, path: string): Ours {
  const refuse = (cause: string, remedy: string): never => {
    throw new UserError({ cause: `"${path}" ${cause}.`, remedy });
  };
  const value = follow(results, path, refuse)?.value;
  if (value === undefined)
    refuse("gives files and no value", "Name the file of its table, as in output: out/table.tex");
  const rows = recordsOf(value).map((row) => new Map(flatten(row)));
  if (rows.length === 0) refuse("holds no rows", 'Name a list of objects, or use "numbers".');
  return { name: `"${path}"`, blocks: [tableOfRows(rows, path)] };
}

/** All that a script printed or laid out in one file. */
export function oursInOutput(results: Results, script: string, path: string): Ours {
  const bytes = results.producerOf(path)?.id === script ? results.readFile(path) : undefined;
  if (!bytes) {
    const outputs = results.steps.get(script)?.tasks.flatMap(({ result }) => Object.keys(result?.files ?? {}));
    throw new UserError({ cause: `"${script}" wrote no ${path}.`, remedy: suggest(path, outputs ?? []) });
  }
  // A number in a knitted document's own sentences may have been typed.
  const blocks = readWhole(bytes, path, { unrounded: true }).filter(
    ({ role, kind }) => kind !== "prose" || role === "output",
  );
  return { name: path, blocks };
}
