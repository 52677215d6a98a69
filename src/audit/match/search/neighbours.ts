// What a number's source says of its neighbour's: numbers that are printed together were mostly computed together.
import { addTo, type Hint } from "./guess.ts";
import { NONE, type Source, type Sources } from "./sources.ts";

/** The chance of each place for the neighbour's source. The rest is for anywhere else. */
export interface Habits {
  /** As many numbers on as the neighbour is in the paper. */
  next: number;
  /** One further, or one back. */
  close: number;
  row: number;
  /** As many rows on in the same column. */
  below: number;
  column: number;
  /** In the nearest rows with the same label, such as those of other models. */
  alike: number;
  around: number;
}

export const IN_SENTENCE: Habits = {
  next: 0.27,
  close: 0.1,
  row: 0.17,
  below: 0.05,
  column: 0.08,
  alike: 0.1,
  around: 0.1,
};
/** Where words between the two bring in another subject. */
export const IN_CLAUSE: Habits = {
  next: 0.1,
  close: 0.04,
  row: 0.1,
  below: 0.06,
  column: 0.25,
  alike: 0.08,
  around: 0.15,
};
export const IN_ROW: Habits = {
  next: 0.3,
  close: 0.1,
  row: 0.16,
  below: 0.06,
  column: 0.03,
  alike: 0.15,
  around: 0.12,
};
export const IN_LANE: Habits = { next: 0.1, close: 0.02, row: 0.06, below: 0.4, column: 0.15, alike: 0.1, around: 0.1 };
export const IN_PARAGRAPH: Habits = {
  next: 0.05,
  close: 0.02,
  row: 0.05,
  below: 0.02,
  column: 0.06,
  alike: 0.05,
  around: 0.35,
};

const REACH = { row: 12, column: 8, alike: 3, around: 32 };
/** Below it, a source's wider surroundings are not worth the time. */
const LIKELY = 0.04;

/** `steps` is negative for a neighbour that comes earlier in the paper. */
export function spread(
  sources: Sources,
  hint: Hint,
  from: Source,
  chance: number,
  steps: number,
  habits: Habits,
): void {
  const { rows, rowStarts, rowBlocks, count } = sources;
  const direction = Math.sign(steps);
  const row = rows[from];
  const add = (source: Source, share: number): void => {
    if (source >= 0 && source < count && source !== from) addTo(hint, source, chance * share);
  };
  const addRange = (start: Source, end: Source, share: number): void => {
    for (let source = start; source < end; source++) add(source, share / (end - start));
  };
  const inColumn = (distance: number): Source => {
    const other = row + distance;
    return other >= 0 && other <= rows[count - 1] && rowBlocks[other] === rowBlocks[row]
      ? sources.inRow(other, from)
      : NONE;
  };
  add(from + steps, habits.next);
  add(from + steps + direction, 0.6 * habits.close);
  add(from - direction, 0.4 * habits.close);
  add(inColumn(steps), habits.below);
  addRange(Math.max(rowStarts[row], from - REACH.row), Math.min(rowStarts[row + 1], from + REACH.row), habits.row);
  if (chance < LIKELY) return;

  const column: Source[] = [];
  for (let distance = -REACH.column; distance <= REACH.column; distance++) {
    const source = distance === 0 ? NONE : inColumn(distance);
    if (source !== NONE) column.push(source);
  }
  for (const source of column) add(source, habits.column / column.length);
  const alike = rowsAlike(sources, row);
  for (const other of alike) {
    const same = sources.inRow(other, from);
    const share = habits.alike / alike.length;
    add(same, share / 2);
    addRange(
      rowStarts[other],
      Math.min(rowStarts[other + 1], rowStarts[other] + REACH.row),
      same === NONE ? share : share / 2,
    );
  }
  addRange(from - REACH.around, from + REACH.around + 1, habits.around);
}

function rowsAlike({ previousRowAlike, nextRowAlike, rowLabels, labels }: Sources, row: number): number[] {
  const found: number[] = [];
  if (labels.texts[rowLabels[row]] === "") return found;
  for (
    let [other, taken] = [previousRowAlike[row], 0];
    other !== NONE && taken < REACH.alike;
    other = previousRowAlike[other], taken++
  )
    found.push(other);
  for (
    let [other, taken] = [nextRowAlike[row], 0];
    other !== 0 && taken < REACH.alike;
    other = nextRowAlike[other], taken++
  )
    found.push(other);
  return found;
}
