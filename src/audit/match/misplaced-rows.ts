// Two whole rows may have changed places, and still each agree with a row of ours. So something other than its numbers
// must tie a row to ours: its label, or else its place in the order.
import { groupBy } from "../../core/group.ts";
import { areInOrder } from "./order.ts";

/** A printed number that agrees with one of ours. */
export interface Agreeing {
  row: number;
  label: string;
  /** Shared by the numbers at one place in the cells of a printed column. */
  lane: string;
  /** What we call the row that it agrees with. */
  ourLabel: string;
  /** Shared by those numbers of ours that have an order, such as one column's, and its place in that order. */
  series: unknown;
  place: number;
}

/** Its `partner` is the row that it has changed places with, if both the labels and the order say so. */
export interface Misplaced {
  partner?: number;
}

/** Above 0 if a printed label may mean ours, and higher for a closer one. */
type Fit = (label: string, ourLabel: string) => number;

/** In a longer lane, each label is only compared with its own. */
const MOST_COMPARED = 60;

/** `numbers` are in the order of their rows. */
export function misplacedRows(numbers: Agreeing[], fit: Fit): Map<number, Misplaced> {
  const fits = new Map<string, number>();
  const fitOnce: Fit = (label, ourLabel) => {
    const key = `${label}\n${ourLabel}`;
    if (!fits.has(key)) fits.set(key, fit(label, ourLabel));
    return fits.get(key) as number;
  };
  const doubts = new Map([...groupBy(numbers, ({ lane }) => lane).values()].flatMap((lane) => doubtsIn(lane, fitOnce)));
  // One short number is easily traced to another model's, so half of a row must be in doubt.
  const rows = [...groupBy(numbers, ({ row }) => row)].flatMap(([row, own]): [number, Misplaced][] => {
    const found = own.flatMap((number) => doubts.get(number) ?? []);
    return 2 * found.length >= own.length ? [[row, found.find(({ partner }) => partner !== undefined) ?? {}]] : [];
  });
  // A row that is alone out of order has been moved, as the constant often is.
  return new Map(rows.length > 1 ? rows : []);
}

function doubtsIn(lane: Agreeing[], fit: Fit): [Agreeing, Misplaced][] {
  const rivals = lane.length > MOST_COMPARED ? [] : lane;
  /** How much better a label fits another's row of ours than its own. */
  const gain = (one: Agreeing, other: Agreeing): number =>
    fit(one.label, other.ourLabel) - fit(one.label, one.ourLabel);
  const isTied = (one: Agreeing): boolean =>
    fit(one.label, one.ourLabel) > 0 &&
    rivals.every((other) => other.ourLabel === one.ourLabel || gain(one, other) < 0);
  const fitExchanged = (one: Agreeing, other: Agreeing): boolean =>
    Math.min(gain(one, other), gain(other, one)) >= 0 && gain(one, other) + gain(other, one) > 0;
  const untied = lane.filter((one) => !isTied(one));
  return [...groupBy(untied, ({ series }) => series).values()].flatMap((series) => {
    const isInOrder = areInOrder(series.map(({ place }) => place));
    return series.flatMap((one, at): [Agreeing, Misplaced][] => {
      const partners = rivals.filter((other) => fitExchanged(one, other));
      const reversed = partners.filter(
        (other) => other.series === one.series && (other.row - one.row) * (other.place - one.place) < 0,
      );
      if (isInOrder[at]) return partners.length > 0 ? [[one, {}]] : [];
      return [[one, { partner: reversed.length === 1 ? reversed[0].row : undefined }]];
    });
  });
}
