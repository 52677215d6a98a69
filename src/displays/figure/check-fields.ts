// A misspelt field makes Plot draw nothing, or the wrong thing, in silence.
import { identity, type PlotOptions, valueof } from "@observablehq/plot";
import { UserError } from "../../core/errors.ts";
import { isRecord } from "../../core/result.ts";
import { fieldsOf } from "../../core/shape.ts";
import { suggest } from "../../core/suggest.ts";
import { isMissing, type Mark, type MarkState, marksOf, variantOf } from "./marks.ts";

type Row = { type?: unknown; properties?: object };
type Accessor = (row: Row, index: number, rows: Row[]) => unknown;

const SAMPLE = 200;
/** Plot asks whether a row is a GeoJSON feature, and JSON.stringify whether it writes itself. */
const ASKED_OF_ANY = new Set(["type", "toJSON"]);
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
    const [rows, { initializer }] = [[...data], mark];
    return variantOf(mark, {
      data,
      initialize(...given) {
        const state = mark.initialize.apply(this, given);
        // Plot hands some functions the rows one by one, where no table sees them.
        const reads = checkReads(rows, (watched) => variantOf(mark, { data: withColumns(watched, rows) }).initialize());
        checkBlanks(mark, rows, state, reads);
        return state;
      },
      ...(initializer && {
        // Plot sorts here. A few items show what a comparison reads, and spare a second layout of them all.
        initializer(given, facets, ...rest) {
          const few = (facets as number[][] | undefined)?.map((index) => index.slice(0, SAMPLE));
          if (given === data)
            checkReads(rows, (watched) => initializer.call(this, withColumns(watched, rows), few, ...rest));
          return initializer.call(this, given, facets, ...rest);
        },
      }),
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
  return Object.assign(withColumns(rows, rows), {
    map(accessor: Accessor) {
      checkReads(rows, (watched) => watched.map(accessor));
      return rows.map(accessor);
    },
  });
}

/** A table of these items, whose columns are those of `rows`. */
function withColumns(items: Row[], rows: Row[]): Row[] {
  return Object.assign([...items], {
    schema: { fields: [] },
    toArray: () => items,
    getChild(field: string) {
      checkField(field, rows);
      return { toArray: () => rows.map((row) => Reflect.get(holderOf(field, row), field)) };
    },
  });
}

/** A channel with no values is a fault only if a missing field is why. Its data may just as well be empty cells. */
function checkBlanks(mark: Mark, rows: Row[], { channels, data: transformed = [] }: MarkState, reads: number): void {
  for (const [name, { value, label }] of Object.entries(channels)) {
    if (!value?.every(isMissing)) continue;
    // Plot.auto has read its fields already, and left their names as labels.
    if (reads === 0 && label && label !== COUNT) checkField(label, rows);
    // A field with no reducer is sought in the bins or groups, and not in the rows.
    const field = mark.channels?.[name]?.value;
    if (typeof field === "string" && value.length > 0) checkField(field, [...rows, ...(transformed as Row[])]);
  }
}

/**
 * Checks the fields that `read` takes from the rows, and from objects within them, and gives their number. What comes of
 * a missing one proves nothing: a test of it is false, and so gives a colour like any other.
 */
function checkReads(rows: Row[], read: (watched: Row[]) => unknown): number {
  // For each field that is read, an object that has it if any does, or else one that lacks it.
  const holders = new Map<string, object>();
  const handler: ProxyHandler<object> = {
    get(holder, field) {
      if (typeof field === "string" && !ASKED_OF_ANY.has(field) && (field in holder || !holders.has(field)))
        holders.set(field, holder);
      return watched(Reflect.get(holder, field));
    },
  };
  // A proxy of a frozen row could give no proxies of its parts, so it stands for a copy.
  const watched = (row: unknown): Row =>
    (isRecord(row) ? new Proxy(Object.isFrozen(row) ? { ...row } : row, handler) : row) as Row;
  try {
    read(rows.map(watched));
  } catch {
    // A function may look a row up by its identity, which a proxy does not share.
  }
  for (const [field, holder] of holders) if (!(field in holder)) checkField(field, [holder, ...rows]);
  return holders.size;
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
