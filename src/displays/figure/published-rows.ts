// A figure's table of values: what its marks show, under the names and in the order of the rows that they came from.
import { groups } from "d3";
import { isRecord } from "../../core/result.ts";
import { fieldsOf, isCell, keepFields } from "../../core/shape.ts";
import type { Table } from "../../core/types.ts";
import { givenFormatter } from "./formatter.ts";
import { isMissing, kindOf, type Layer } from "./marks.ts";
import { type ShownChannel, type ShownValues, tipFormat } from "./shown-values.ts";

type Row = Record<string, unknown>;

/** What one mark shows, in all of its facets. */
interface MarkTable {
  kind: string;
  panel: unknown;
  items: number[];
  /** For each item, the author's row, or the array of rows that it sums up. */
  sources: unknown[];
  isSummary: boolean;
  /** `asField` is set where the cells are a field of the sources, as it is. */
  columns: (ShownChannel & { cells: unknown[]; asField?: string })[];
}

/** Fewer than a double holds, which hides the rounding in a difference of two stacked values. */
const DIGITS = 12;

export function publishedRows({ rows: returned, columns }: Table, panels: ShownValues[]): object[] {
  const all = panels.flatMap((shown, index) =>
    groups(shown.sketch.layers, ({ mark }) => mark).map(([, layers]) =>
      markTable(layers, shown, shown.sketch.options.title || index + 1, returned),
    ),
  );
  // To return no rows is to ask that none be listed.
  const drawn = all.filter((table) => table.columns.length > 0 && (table.isSummary || returned.length > 0));
  // Beside marks with rows, one of bare values is a reference line or a note.
  const ofRows = drawn.filter(({ sources, items, isSummary }) => isSummary || isRecord(sources[items[0]]));
  const tables = ofRows.length > 0 ? ofRows : drawn.filter(({ kind }) => kind !== "rule");

  const rows = new Map<unknown, Row>(returned.map((source) => [source, {}]));
  const panelOf = new Map<Row, unknown>();
  let arePanelsApart = panels.length > 1;
  const summaries = new Map<unknown, unknown[]>();
  for (const table of tables) {
    const own = rowsFor(table, rows, summaries);
    for (const column of table.columns)
      if (column.asField || !columns) addColumn(own, table, column, tables.length > 1);
    for (const row of arePanelsApart ? own : []) {
      if ((panelOf.get(row) ?? table.panel) !== table.panel) arePanelsApart = false;
      panelOf.set(row, table.panel);
    }
  }

  // With columns, the table is the author's: the returned rows, whether drawn or not.
  if (columns) {
    const declared = keepFields(
      returned,
      columns.map(({ key }) => key),
    );
    return inOrder(
      returned.map((source, index) => ({ ...rows.get(source), ...declared[index] })),
      returned,
    );
  }
  const published = inOrder([...rows.values()].filter(hasCells), returned);
  if (!arePanelsApart) return published;
  const titles = [...rows.values()].filter(hasCells).map((row) => panelOf.get(row));
  return published.map((row, index) => ({ panel: titles[index], ...row }));
}

function hasCells(row: Row): boolean {
  return Object.keys(row).length > 0;
}

/** The author's fields come first, in their order. */
function inOrder(rows: object[], returned: object[]): object[] {
  const used = fieldsOf(rows);
  return keepFields(rows, [...new Set([...fieldsOf(returned).filter((field) => used.includes(field)), ...used])]);
}

function markTable(layers: Layer[], shown: ShownValues, panel: unknown, returned: object[]): MarkTable {
  const [{ mark, state }] = layers;
  const byName = new Map<string, MarkTable["columns"][number]>();
  for (const layer of layers) {
    for (const channel of shown.channels(layer)) {
      // A constant, such as the 0 that a rule starts from, is no data.
      if (typeof mark.channels?.[channel.name]?.value === "number") continue;
      // Of a value that is in a tip alone, the reader gets only what its format leaves.
      const format = channel.isDrawn ? undefined : givenFormatter(tipFormat(mark, channel.name), channel.given);
      const { cells } = byName.get(channel.name) ?? { cells: [] };
      for (const item of layer.index) {
        const value = channel.at(item);
        if (!isMissing(value)) cells[item] = format ? format(value, item) : value;
      }
      if (cells.length > 0) byName.set(channel.name, { ...channel, cells });
    }
  }
  const items = [...new Set(layers.flatMap(({ index }) => index))].sort((a, b) => a - b);
  const data = Array.from(state.data ?? []);
  // Hexagonal bins keep the rows as their data, where other groups have an array of rows each.
  const isBinnedInPixels = Boolean(state.channels.x?.source);
  const isSummary =
    isBinnedInPixels || (Array.isArray(data[0]) && data[0] !== Object(mark.data)[0] && Boolean(mark.transform));
  const named = (sources: unknown[]): MarkTable => {
    const columns = [...byName.values()]
      .map((column) => ({ ...column, asField: fieldOf(column, items, sources) }))
      // Plot places bare values by their index.
      .filter(
        ({ asField, field, given }) => asField || field || given.length < 2 || given.some((value, at) => value !== at),
      );
    return { kind: kindOf(mark), panel, items, sources, isSummary, columns };
  };
  // Bare values may have been taken from the returned rows.
  const taken = !isSummary && !isRecord(data[0]) && data.length === returned.length ? named(returned) : undefined;
  return taken?.columns.some(({ asField }) => asField) ? taken : named(isBinnedInPixels ? [] : data);
}

/** The field that a column holds as it is. A function leaves no name, so then the values must single one out. */
function fieldOf(
  { field, given, cells }: MarkTable["columns"][number],
  items: number[],
  sources: unknown[],
): string | undefined {
  const holds = (name: string, item: number, value: unknown): boolean => {
    const source = sources[item];
    if (!Array.isArray(source)) return isSame(value, Object(source)[name]);
    return source.length > 0 && source.every((row) => isSame(value, row?.[name]));
  };
  const isShown = (name: string): boolean => items.every((item) => !(item in cells) || holds(name, item, cells[item]));
  if (field && isShown(field)) return field;
  const first = sources[items[0]];
  if (!isRecord(first) || given.every((value) => isSame(value, given[0]))) return undefined;
  const fields = Object.keys(first).filter(isShown);
  return fields.length === 1 ? fields[0] : undefined;
}

/** Plot turns text into the numbers or dates that a scale needs. */
function isSame(shown: unknown, given: unknown): boolean {
  if (shown === given) return true;
  if (isMissing(given) || given === "") return false;
  if (shown instanceof Date) return Number(shown) === Number(new Date(given as string));
  return typeof shown === "number" && Math.abs(shown - Number(given)) <= Math.abs(shown) / 10 ** DIGITS;
}

/** The published row of each item. Marks share one where they draw the same row, or sum up the same rows. */
function rowsFor(
  { items, sources, isSummary }: MarkTable,
  rows: Map<unknown, Row>,
  summaries: Map<unknown, unknown[]>,
): Row[] {
  const taken = new Set<unknown>();
  return items.map((item) => {
    let source = sources[item];
    if (isSummary && Array.isArray(source)) {
      const members = source;
      const earlier = summaries.get(members[0]);
      if (earlier?.length === members.length && earlier.every((row, at) => row === members[at])) source = earlier;
      else summaries.set(members[0], members);
    }
    const key = source && typeof source === "object" && !taken.has(source) ? source : {};
    taken.add(key);
    if (!rows.has(key)) rows.set(key, {});
    return rows.get(key) as Row;
  });
}

function addColumn(rows: Row[], table: MarkTable, column: MarkTable["columns"][number], hasOtherMarks: boolean): void {
  const { items, sources, isSummary } = table;
  const { asField, cells } = column;
  const values = items.map((item) => {
    if (!(item in cells)) return undefined;
    return asCell(asField && !isSummary ? Object(sources[item])[asField] : cells[item], !asField);
  });
  const wanted = asField ?? heading(table, column, hasOtherMarks);
  const isFree = (name: string): boolean =>
    rows.every((row, at) => values[at] === undefined || !(name in row) || isSame(values[at], row[name]));
  let name = wanted;
  for (let count = 2; !isFree(name); count++) name = `${wanted} ${count}`;
  for (const [at, row] of rows.entries()) if (values[at] !== undefined) row[name] = values[at];
}

function asCell(value: unknown, isDerived: boolean): unknown {
  if (typeof value === "number" && isDerived && !Number.isInteger(value)) return Number(value.toPrecision(DIGITS));
  return isCell(value) || value instanceof Date ? value : String(value);
}

/** Such as "income, from" for a bin, or "score (line)" for a moving mean, which is not the score itself. */
function heading(
  { kind, sources, items, columns }: MarkTable,
  { name, field, label }: ShownChannel,
  hasOtherMarks: boolean,
): string {
  const words = (field && !label.startsWith(field) ? field : label) || name;
  const other = name.replace(/[12]$/, (end) => (end === "1" ? "2" : "1"));
  const isEnd = other !== name && columns.some((column) => column.name === other);
  const isFieldName = words in Object([sources[items[0]]].flat()[0]);
  const marked = isFieldName && (hasOtherMarks || !isEnd) ? `${words} (${kind})` : words;
  return isEnd ? `${marked}, ${name.endsWith("1") ? "from" : "to"}` : marked;
}
