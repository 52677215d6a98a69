// A misspelt field makes Plot draw nothing, or the wrong thing, in silence.
import { identity, type PlotOptions, valueof } from "@observablehq/plot";
import { UserError } from "../../core/errors.ts";
import { isRecord } from "../../core/result.ts";
import { fieldsOf } from "../../core/shape.ts";
import { suggest } from "../../core/suggest.ts";
import { isMissing, type Mark, type MarkState, marksOf, variantOf } from "./marks.ts";

type Row = { type?: unknown; properties?: object };
type Accessor = (row: Row, index: number, rows: Row[]) => unknown;

/** Enough rows to take every branch of a usual accessor. */
const SAMPLE = 200;
/** Plot's label for a count, which is no field. */
const COUNT = "Frequency";

/** Options that make Plot fail when it asks some data for a field that none of its rows has. */
export function withFieldCheck(options: PlotOptions): PlotOptions {
  // Plot facets a mark whose data is the very same as the facet's.
  const tables = new Map<unknown, Row[] | undefined>();
  const checked = (data: unknown): Row[] | undefined => {
    if (!tables.has(data)) tables.set(data, asTable(data));
    return tables.get(data);
  };
  const marks = marksOf(options).map((mark) => {
    const data = checked(mark.data);
    if (!data) return mark;
    return variantOf(mark, {
      data,
      initialize(...given) {
        const state = mark.initialize.apply(this, given);
        checkBlanks(mark, [...data], state);
        return state;
      },
    });
  });
  const facet = options.facet && { ...options.facet, data: checked(options.facet.data) ?? options.facet.data };
  return { ...options, marks, facet } as PlotOptions;
}

/** The rows, if there are any, as an Arrow table too, which Plot asks for each column by its name. */
function asTable(data: unknown): Row[] | undefined {
  if (typeof Object(data).next === "function") {
    const remedy = "Make an array of it, as in [...map.values()].";
    throw new UserError({ cause: "A mark's data is an iterator, which can be read only once.", remedy });
  }
  const rows = [...(valueof(data as never, identity) ?? [])] as Row[];
  // A true Arrow table knows which of its numbers are dates, and its rows do not.
  if (rows.length === 0 || "getChild" in Object(data)) return undefined;
  return Object.assign([...rows], {
    schema: { fields: [] },
    toArray: () => rows,
    getChild(field: string) {
      checkField(field, rows);
      return { toArray: () => rows.map((row) => Reflect.get(holderOf(field, row), field)) };
    },
    map(accessor: Accessor) {
      const values = rows.map(accessor);
      if (isBlank(values)) checkReads(rows, (sample) => sample.map(accessor));
      return values;
    },
  });
}

/** What comes of a missing field: no value, text such as "undefined kg", or a test that every row answers alike. */
function isBlank(values: unknown[]): boolean {
  return values.every((value) => {
    if (typeof value === "boolean") return value === values[0];
    if (typeof value === "string") return /undefined|NaN/.test(value);
    return isMissing(value instanceof Date ? Number(value) : value);
  });
}

/** A channel with no values is a fault only if a missing field is why. Its data may just as well be empty cells. */
function checkBlanks(mark: Mark, rows: Row[], { channels, data: transformed = [] }: MarkState): void {
  for (const [name, { value, label }] of Object.entries(channels)) {
    if (!value?.every(isMissing)) continue;
    const reads = checkReads(rows, (data) => variantOf(mark, { data }).initialize());
    // Plot.auto has read its fields already, and left their names as labels.
    if (reads === 0 && label && label !== COUNT) checkField(label, rows);
    // A field with no reducer is sought in the bins or groups, and not in the rows.
    const field = mark.channels?.[name]?.value;
    if (typeof field === "string" && value.length > 0) checkField(field, [...rows, ...(transformed as Row[])]);
  }
}

/** Checks the fields that `read` takes from a sample of the rows, and from objects within them. Gives their number. */
function checkReads(rows: Row[], read: (sample: Row[]) => unknown): number {
  const holdersByField = new Map<string, Set<object>>();
  // A proxy of a frozen row could give no proxies of its parts, so it stands for a copy.
  const watched = (row: unknown): Row => (isRecord(row) ? new Proxy({ ...row }, { get }) : row) as Row;
  function get(holder: object, field: string | symbol): unknown {
    // Plot itself asks whether a row is a GeoJSON feature.
    if (typeof field === "string" && field !== "type")
      holdersByField.set(field, (holdersByField.get(field) ?? new Set()).add(holder));
    return watched(Reflect.get(holder, field));
  }
  try {
    read(rows.slice(0, SAMPLE).map(watched));
  } catch {
    // A function may look a row up by its identity, which a proxy does not share.
  }
  for (const [field, holders] of holdersByField) checkField(field, [...holders, ...rows]);
  return holdersByField.size;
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
