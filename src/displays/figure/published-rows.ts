// A figure's table of values: what its marks show, under the names and in the order of the rows that they came from.
import { groups } from "d3";
import { isRecord } from "../../core/result.ts";
import { fieldsOf, isCell, keepFields } from "../../core/shape.ts";
import type { Table } from "../../core/types.ts";
import { DIGITS, isSame, type MarkColumn, type MarkTable, markTable } from "./mark-table.ts";
import { withEnd } from "./marks.ts";
import type { ShownValues } from "./shown-values.ts";

type Row = Record<string, unknown>;

export function publishedRows({ rows: returned, columns }: Table, panels: ShownValues[]): object[] {
  const tables = listedTables(panels, returned);
  const rowsBySource = new Map<unknown, Row>(returned.map((source) => [source, {}]));
  const summaries = new Map<unknown, unknown[]>();
  const filled = tables.map((table) => {
    const rows = rowsFor(table, rowsBySource, summaries);
    for (const column of table.columns)
      if (column.asField || !columns) addColumn(rows, table, column, tables.length === 1);
    return { rows, panel: table.panel };
  });
  // With columns, the table is the author's: the returned rows, whether drawn or not.
  const keys = columns?.map(({ key }) => key);
  const rows = keys
    ? keepFields(returned, keys).map((named, at) => ({ ...rowsBySource.get(returned[at]), ...named }))
    : [...rowsBySource.values()].filter((row) => Object.keys(row).length > 0);
  const used = fieldsOf(rows);
  const fields = [...new Set([...fieldsOf(returned).filter((field) => used.includes(field)), ...used])];
  const published = keepFields(rows, fields);
  if (columns || panels.length === 1) return published;
  // Panels that draw different rows are told apart by a column.
  const panelOf = new Map(filled.flatMap(({ rows, panel }) => rows.map((row) => [row, panel])));
  const areApart = filled.every(({ rows, panel }) => rows.every((row) => panelOf.get(row) === panel));
  return areApart ? published.map((row, index) => ({ panel: panelOf.get(rows[index]), ...row })) : published;
}

function listedTables(panels: ShownValues[], returned: object[]): (MarkTable & { panel: unknown })[] {
  const tables = panels
    .flatMap((shown, index) => {
      const panel = shown.sketch.options.title || index + 1;
      const marks = groups(shown.sketch.layers, ({ mark }) => mark);
      return marks.map(([, layers]) => ({ ...markTable(layers, shown, returned), panel }));
    })
    // To return no rows is to ask that none be listed.
    .filter(({ columns, isSummary }) => columns.length > 0 && (isSummary || returned.length > 0));
  // Beside marks that have rows, one of bare values is a reference line or a note.
  const withRows = tables.filter(({ sources, isSummary }) => isSummary || isRecord(sources[0]));
  return withRows.length > 0 ? withRows : tables.filter(({ kind }) => kind !== "rule");
}

/** The published row of each item. Marks share one where they draw the same row, or sum up the same rows. */
function rowsFor(table: MarkTable, rowsBySource: Map<unknown, Row>, summaries: Map<unknown, unknown[]>): Row[] {
  const firstOfItsKind = (members: unknown[]): unknown[] => {
    const earlier = summaries.get(members[0]);
    if (earlier?.length === members.length && earlier.every((row, at) => row === members[at])) return earlier;
    summaries.set(members[0], members);
    return members;
  };
  const taken = new Set<unknown>();
  return table.sources.map((own) => {
    const source = table.isSummary && Array.isArray(own) ? firstOfItsKind(own) : own;
    const key = source && typeof source === "object" && !taken.has(source) ? source : {};
    taken.add(key);
    if (!rowsBySource.has(key)) rowsBySource.set(key, {});
    return rowsBySource.get(key) as Row;
  });
}

function addColumn(rows: Row[], table: MarkTable, column: MarkColumn, isOnlyMark: boolean): void {
  const { asField, cells } = column;
  const values = cells.map((cell, at) => {
    if (cell === undefined) return undefined;
    const value = asField && !table.isSummary ? Object(table.sources[at])[asField] : cell;
    if (!asField && typeof value === "number" && !Number.isInteger(value)) return Number(value.toPrecision(DIGITS));
    return isCell(value) || value instanceof Date ? value : String(value);
  });
  const isFree = (name: string): boolean =>
    rows.every((row, at) => values[at] === undefined || !(name in row) || isSame(values[at], row[name]));
  const wanted = asField ?? heading(table, column, isOnlyMark);
  let name = wanted;
  for (let count = 2; !isFree(name); count++) name = `${wanted} ${count}`;
  rows.forEach((row, at) => {
    if (values[at] !== undefined) row[name] = values[at];
  });
}

/** Such as "income, from" for a bin, or "score (line)" for a moving mean, which is not the score itself. */
function heading(
  { kind, sources, columns }: MarkTable,
  { name, field, label }: MarkColumn,
  isOnlyMark: boolean,
): string {
  // The label of an axis may cover several marks.
  const words = (isOnlyMark ? label || field : field || label) || name;
  const otherEnd = withEnd(name, name.endsWith("1") ? "2" : "1");
  const isEnd = otherEnd !== name && columns.some((column) => column.name === otherEnd);
  const isFieldName = words in Object([sources[0]].flat()[0]);
  const marked = isFieldName && !(isOnlyMark && isEnd) ? `${words} (${kind})` : words;
  return isEnd ? `${marked}, ${name.endsWith("1") ? "from" : "to"}` : marked;
}
