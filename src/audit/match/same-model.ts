// An estimate and its error come from one model.
import { groupBy } from "../../core/group.ts";
import { compareNumbers } from "./compare.ts";
import { headingsIn, rowName } from "./matrix.ts";
import type { NumberPair } from "./number-pair.ts";
import { rescaled } from "./scales.ts";

/** A number that was found in another table than the first of its cell is taken from that one, if it has such a number too. */
export function withinOneModel(pairs: NumberPair[]): NumberPair[] {
  const firsts = new Map([...groupBy(pairs, ({ cell }) => cell)].map(([cell, [first]]) => [cell, first]));

  return pairs.map((pair) => {
    const { block, place } = firsts.get(pair.cell) ?? pair;
    const { block: other, place: otherPlace } = pair;
    if (block === other || block.kind !== "table" || other.kind !== "table" || !place || !otherPlace) return pair;
    const heading = headingsIn(other, otherPlace.column).join();
    const column = block.columns.findIndex((_, at) => headingsIn(block, at).join() === heading);
    const passage = block.rows[place.row].cells[column];
    // A mean and its deviation may stand in the same place of two tables.
    const ours = column === place.column ? undefined : passage?.numbers[0];
    if (!ours || !heading || rowName(block, place.row) !== rowName(other, otherPlace.row)) return pair;
    const agreement = compareNumbers(pair.printed, rescaled(ours, pair.scale));
    return { ...pair, block, passage, ours, place: { row: place.row, column }, agreement };
  });
}
