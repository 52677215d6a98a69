/** A function that a figure gives Plot for a channel. */
export type Accessor = (row: object, index: number, rows: object[]) => unknown;

/** Enough rows to take every branch of a usual accessor. */
const SAMPLE = 200;

/** What an accessor reads from these rows and gives for each. It may have been written for other rows, and then fail. */
export function tryAccessor(accessor: Accessor, rows: object[]): { reads: Set<string>; outputs: unknown[] } {
  const reads = new Set<string>();
  const spy: ProxyHandler<object> = {
    get(row, field) {
      reads.add(String(field));
      return Reflect.get(row, field);
    },
  };
  try {
    return {
      reads,
      outputs: rows.map((row, index) => accessor(index < SAMPLE ? new Proxy(row, spy) : row, index, rows)),
    };
  } catch {
    return { reads: new Set(), outputs: [] };
  }
}
