// A misspelt field makes Plot draw nothing, or the wrong thing, in silence.
import type { PlotOptions } from "@observablehq/plot";
import { UserError } from "../../core/errors.ts";
import { fieldsOf } from "../../core/shape.ts";
import { suggest } from "../../core/suggest.ts";
import { isMissing, type Mark, marksOf, variantOf } from "./marks.ts";

type Row = { type?: unknown; properties?: object };
type Accessor = (row: Row, index: number, rows: Row[]) => unknown;

/** Enough rows to take every branch of a usual accessor. */
const SAMPLE = 200;
/** Plot's label for a count, which is no field. */
const COUNT = "Frequency";

/** Options that make Plot fail when it asks some data for a field that none of its rows has. */
export function withFieldCheck(options: PlotOptions): PlotOptions {
  // Plot facets a mark whose data is the very same as the facet's.
  const tables = new Map<unknown, Row[]>();
  const checked = (data: unknown): unknown => {
    const rows = rowsOf(data);
    if (rows.length > 0 && !tables.has(data)) tables.set(data, asTable(rows));
    return tables.get(data) ?? data;
  };
  const marks = marksOf(options).map((mark) => {
    if (rowsOf(mark.data).length === 0) return mark;
    return variantOf(mark, {
      data: checked(mark.data),
      initialize(...given) {
        const state = mark.initialize.apply(this, given);
        const blank = Object.values(state.channels).filter(({ value }) => Array.from(value ?? [0]).every(isMissing));
        if (blank.length > 0) explainBlank(mark, blank[0].label);
        return state;
      },
    });
  });
  const facet = options.facet && { ...options.facet, data: checked(options.facet.data) };
  return { ...options, marks, facet } as PlotOptions;
}

/** The rows as an Arrow table too, which Plot asks for each column by its name. */
function asTable(rows: Row[]): Row[] {
  return Object.assign([...rows], {
    schema: { fields: [] },
    toArray: () => rows,
    getChild(field: string) {
      checkField(field, rows);
      return { toArray: () => rows.map((row) => Reflect.get(holderOf(field, row), field)) };
    },
    map(accessor: Accessor) {
      const values = rows.map(accessor);
      if (values.every(isMissing)) checkReads(rows, (sample) => sample.map(accessor));
      return values;
    },
  });
}

/** A channel with no values is a fault only if a missing field is why. Its data may just as well be empty cells. */
function explainBlank(mark: Mark, label: string | undefined): void {
  const rows = rowsOf(mark.data);
  const reads = checkReads(rows, (data) => variantOf(mark, { data }).initialize());
  // Plot.auto has read its fields already, and left their names as labels.
  if (reads.size === 0 && label && label !== COUNT) checkField(label, rows);
}

/** Checks the fields that `read` takes from a sample of the rows, and gives their names. */
function checkReads(rows: Row[], read: (sample: Row[]) => unknown): Set<string> {
  const reads = new Set<string>();
  const get = (row: object, field: string | symbol): unknown => {
    // Plot itself asks whether a row is a GeoJSON feature.
    if (typeof field === "string" && field !== "type") reads.add(field);
    return Reflect.get(row, field);
  };
  try {
    read(rows.slice(0, SAMPLE).map((row) => (row && typeof row === "object" ? new Proxy(row, { get }) : row)));
  } catch {
    // A function may look a row up by its identity, which a proxy does not share.
  }
  for (const field of reads) checkField(field, rows);
  return reads;
}

function checkField(field: string, rows: Row[]): void {
  if (rows.some((row) => field in holderOf(field, row))) return;
  const holders = rows.slice(0, SAMPLE).map((row) => holderOf(field, row));
  const cause = `A mark uses the field "${field}", which its data does not have.`;
  throw new UserError({ cause, remedy: suggest(field, fieldsOf(holders.filter((row) => !(row instanceof String)))) });
}

/** Plot also looks among the properties of a GeoJSON feature. */
function holderOf(field: string, row: Row): object {
  return Object(row?.type === "Feature" && !(field in row) ? row.properties : row);
}

function rowsOf(data: unknown): Row[] {
  const rows = Reflect.get(Object(data), "features") ?? data;
  return Array.isArray(rows) ? rows : rows instanceof Set || rows instanceof Map ? [...rows] : [];
}
