// Makes a table's result: what is shown, and nothing else, since the result is published.
import { UserError } from "../../core/errors.ts";
import { isRecord } from "../../core/result.ts";
import { checkTable, fieldsOf, keepFields } from "../../core/shape.ts";
import type { Column, Context, StepFile, Table } from "../../core/types.ts";
import { readRows } from "../../formats/csv/csv.ts";

/** The names that a first column with no heading gets: from the CSV reader, and from R's jsonlite. */
const UNNAMED = ["column1", "_row"];

export function wrap(compute: (context: Context) => unknown): (context: Context) => Promise<Table> {
  return async (context) => published(await compute(context));
}

/** One that a script has laid out itself, by its file's path. A page reads it as it reads what it includes. */
export interface WrittenTable {
  written: string;
}

export function fromFile(file: StepFile, { columns }: { columns?: Column[] } = {}): Table | WrittenTable {
  if (/\.(tex|html?|md|markdown)$/i.test(file.path)) {
    if (!columns) return { written: file.path };
    throw new UserError({
      cause: `${file.path} is laid out already, so it takes no columns.`,
      remedy: "Remove them, or give a CSV file.",
    });
  }
  const formatted = columns?.flatMap(({ key, format }) => (format ? key : [])) ?? [];
  // A table is only shown, so a column may mix numbers with cells such as "<0.001".
  const rows = /\.json$/i.test(file.path)
    ? jsonRows(file)
    : readRows(file.bytes(), file.path, undefined, {
        mixed: true,
        shown: true,
        keepsDigits: (name) => !formatted.includes(name),
      });
  return published({ rows, columns: columns ?? withRowNamesFirst(rows) });
}

function published(table: unknown): Table {
  checkTable(table);
  const { rows, columns } = table;
  if (!columns) return { rows };
  const fields = columns.map(({ key }) => key);
  return { rows: keepFields(rows, fields), columns };
}

function jsonRows({ path, text }: StepFile): object[] {
  const remedy = 'Write an array with an object for each row, as in [{ "term": "age", "estimate": 0.4 }].';
  const json = text();
  let rows: unknown;
  try {
    rows = JSON.parse(json);
  } catch (error) {
    throw new UserError({ place: { file: path }, cause: `This is not JSON: ${(error as Error).message}`, remedy });
  }
  if (Array.isArray(rows) && rows.every(isRecord)) return rows;
  throw new UserError({ place: { file: path }, cause: "The file does not hold rows.", remedy });
}

/** Row names, as R and pandas write them, go first and under an empty heading. */
function withRowNamesFirst(rows: object[]): Column[] | undefined {
  const keys = fieldsOf(rows);
  const names = keys.find((key) => UNNAMED.includes(key));
  if (names === undefined) return undefined;
  return [{ key: names, label: "" }, ...keys.filter((key) => key !== names).map((key) => ({ key }))];
}
