// Where single spaces hid which cells of a row are empty, our numbers show where the others belong.
import { groupBy } from "../../core/group.ts";
import { agreedBits, type Crossing, type PrintedEntry } from "./crossing.ts";
import type { Entry, Matrix } from "./matrix.ts";

/** Gives a function for the slots that a number may be in: its own, or in a loose row any as far on as its cells allow. */
export function slotChoices({ table, slots }: Matrix): (entry: Entry) => number[] {
  return ({ row, slot }) => {
    if (!table.rows[row].isLoose) return [slot];
    const { column, part } = slots[slot];
    const slack = table.columns.length - 1 - table.rows[row].cells.findLastIndex(({ text }) => text);
    return slots.flatMap((other, at) =>
      other.part === part && other.column >= column && other.column <= column + slack ? at : [],
    );
  };
}

/** Each cell goes where it agrees, or else to the next column for which we have a number. They keep their order. */
export function placeLooseRow(
  entries: PrintedEntry[],
  choicesOf: (entry: Entry) => number[],
  cross: (entry: PrintedEntry, slot: number) => Crossing | undefined,
): Crossing[] {
  const options = [...groupBy(entries, ({ cell }) => cell).values()].map((own) =>
    choicesOf(own[0]).map((_, shift) => own.flatMap((entry) => cross(entry, choicesOf(entry)[shift]) ?? [])),
  );
  const bitsIn = (some: Crossing[]): number => some.reduce((sum, crossing) => sum + agreedBits(crossing), 0);
  let least = 0;
  return options.flatMap((shifts, at) => {
    const best = (own: Crossing[][]): number =>
      own.reduce((most, some, shift) => (shift >= least && bitsIn(some) > bitsIn(own[most] ?? []) ? shift : most), -1);
    const shift = best(shifts);
    if (shift >= 0) {
      least = shift;
      return shifts[shift];
    }
    const limit =
      options
        .slice(at + 1)
        .map(best)
        .find((later) => later >= 0) ?? Infinity;
    const guess = shifts.find((some, other) => other >= least && other <= limit && some[0]?.ours);
    if (guess) least = shifts.indexOf(guess);
    return (guess ?? []).map((crossing) => ({ ...crossing, isGuess: true }));
  });
}
