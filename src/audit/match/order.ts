// Which items of a list keep the order of another, given the place that each has there.
import { groupBy } from "../../core/group.ts";
import { firstAbove } from "../../formats/numbers/passage.ts";

/** So often must a step recur. Two items that have changed places make each of their steps twice. */
const RECURRING = { count: 3, share: 0.2 };

export function areInOrder(places: number[]): boolean[] {
  const [ascending, inStep] = [areAscending(places), areInStep(places)];
  return places.map((_, at) => ascending[at] || inStep[at]);
}

/** A table that is sorted by another key, or backwards, still goes through ours in even steps. */
function areInStep(places: number[]): boolean[] {
  const sorted = places.toSorted((a, b) => a - b);
  const ranks = places.map((place) => firstAbove(sorted, place));
  const steps = ranks.slice(1).map((rank, at) => rank - ranks[at]);
  const alike = groupBy(steps, (step) => step);
  const enough = Math.max(RECURRING.count, RECURRING.share * steps.length);
  return places.map((_, at) => [steps[at - 1], steps[at]].some((step) => (alike.get(step)?.length ?? 0) >= enough));
}

/** For each place, whether every longest run that does not descend has it. */
function areAscending(places: number[]): boolean[] {
  const upTo = runLengths(places);
  const from = runLengths(places.map((place) => -place).reverse()).reverse();
  const longest = upTo.reduce((most, length) => Math.max(most, length), 0);
  const isOnRun = (at: number): boolean => upTo[at] + from[at] - 1 === longest;
  const choices = groupBy([...places.keys()].filter(isOnRun), (at) => upTo[at]);
  return places.map((_, at) => isOnRun(at) && choices.get(upTo[at])?.length === 1);
}

/** The length of the longest such run that ends at each. */
function runLengths(places: number[]): number[] {
  const ends: number[] = [];
  return places.map((place) => {
    const length = firstAbove(ends, place);
    ends[length] = place;
    return length + 1;
  });
}
