import type { Place } from "../../core/errors.ts";
import { fieldsOf } from "../../core/shape.ts";
import type { Column, Table as Data } from "../../core/types.ts";
import type { PageContext } from "../context.ts";
import { type Inlines, table } from "../nodes.ts";
import { formatNumber, numberInlines, TABLE_DIGITS } from "../number-format.ts";
import type { Table } from "../tree.ts";

/** Computed values as a table. Its headings, and the cells of the columns that ask, are Markdown written at `place`. */
export function dataTable(context: PageContext, { rows, columns }: Data, place: Place): Table {
  const { words } = context.materials;
  const shown: Column[] = columns ?? fieldsOf(rows).map((key) => ({ key }));
  function show(value: unknown, { format, markdown }: Column): Inlines {
    // A p-value in a column follows no "p".
    if (typeof value === "number")
      return numberInlines(
        formatNumber(value, format, TABLE_DIGITS).replace("= ", "").replaceAll(",", words.thousands),
      );
    if (typeof value === "boolean") return value ? words.yes : words.no;
    if (typeof value === "string")
      return markdown ? context.phrase(value, place) : value.replace(/^-(?=\d*\.\d+\**$)/, "−");
    return value === null || value === undefined ? "–" : JSON.stringify(value);
  }
  return table(
    shown.map(({ key, label }) => (label === undefined ? key : context.phrase(label, place))),
    rows.map((row) => shown.map((column) => show(Reflect.get(row, column.key), column))),
  );
}
