// What one mark shows, in all of its facets, as columns beside the rows that they came from.
import { isRecord } from "../../core/result.ts";
import { givenFormatter } from "./formatter.ts";
import { isMissing, kindOf, type Layer } from "./marks.ts";
import { type ShownChannel, type ShownValues, tipFormat } from "./shown-values.ts";

/** Fewer than a double holds, which hides the rounding in a difference of two stacked values. */
export const DIGITS = 12;

export interface MarkTable {
  kind: string;
  /** Whether each item sums up several rows, as a bin does. */
  isSummary: boolean;
  /** For each item, the author's row or bare value, or the array of rows that it sums up. */
  sources: unknown[];
  columns: MarkColumn[];
}

export interface MarkColumn extends ShownChannel {
  cells: unknown[];
  /** The field of the sources that the cells are, unchanged. */
  asField?: string;
}

export function markTable(layers: Layer[], shown: ShownValues, returned: object[]): MarkTable {
  const [{ mark, state }] = layers;
  const channelsByItem: ShownChannel[][] = [];
  for (const layer of layers) {
    const channels = shown.channels(layer);
    for (const item of layer.index) channelsByItem[item] = channels;
  }
  const items = [...channelsByItem.keys()].filter((item) => channelsByItem[item]);
  const columns = shown.channels(layers[0]).flatMap((channel, place) => {
    // A constant, such as the 0 that a rule starts from, is no data.
    if (typeof mark.channels?.[channel.name]?.value === "number") return [];
    // Of a value that is in a tip alone, the reader gets only what its format leaves.
    const format = channel.isDrawn ? undefined : givenFormatter(tipFormat(mark, channel.name), channel.given);
    const cells = items.map((item) => {
      const value = channelsByItem[item][place].at(item);
      return isMissing(value) ? undefined : format ? format(value, item) : value;
    });
    return cells.every(isMissing) ? [] : { ...channel, cells };
  });

  // Hexagons keep the rows as their data, where other bins and groups have an array of rows each.
  const areHexagons = Boolean(state.channels.x?.source);
  const data = areHexagons ? [] : Array.from(state.data ?? []);
  const isSummary = areHexagons || (Array.isArray(data[0]) && !!mark.transform && data[0] !== Object(mark.data)[0]);
  const over = (rows: unknown[]): MarkTable => {
    const sources = items.map((item) => rows[item]);
    const named = columns.map((column) => ({ ...column, asField: fieldOf(column, sources) }));
    return { kind: kindOf(mark), isSummary, sources, columns: named };
  };
  // Bare values may have been taken from the returned rows.
  const taken = !isSummary && !isRecord(data[0]) && data.length === returned.length ? over(returned) : undefined;
  return taken?.columns.some(({ asField }) => asField) ? taken : over(data);
}

/** A function leaves no name, so then the values must single a field out. */
function fieldOf({ field, given, cells }: MarkColumn, sources: unknown[]): string | undefined {
  const holds = (source: unknown, name: string, value: unknown): boolean =>
    Array.isArray(source) ? source.every((row) => holds(row, name, value)) : isSame(value, Object(source)[name]);
  const isShown = (name: string): boolean =>
    cells.every((cell, at) => cell === undefined || holds(sources[at], name, cell));
  if (field && isShown(field)) return field;
  if (!isRecord(sources[0]) || given.every((value) => isSame(value, given[0]))) return undefined;
  const fields = Object.keys(sources[0]).filter(isShown);
  return fields.length === 1 ? fields[0] : undefined;
}

/** Plot turns text into the numbers or dates that a scale needs. */
export function isSame(shown: unknown, given: unknown): boolean {
  if (shown === given) return true;
  if (isMissing(given) || given === "") return false;
  if (shown instanceof Date) return Number(shown) === Number(new Date(given as string));
  return typeof shown === "number" && Math.abs(shown - Number(given)) <= Math.abs(shown) / 10 ** DIGITS;
}
