// The account of a printed file as it is drawn up. It settles the numbers that stand among words.
import type { LocatedNumber, Passage, Table } from "../../formats/numbers/blocks.ts";
import { compareNumbers } from "../match/compare.ts";
import type { Hints, NumberPair, Pairing } from "../match/pair.ts";
import { type Account, type CellName, OUTSIDE } from "../pair.ts";
import type { Ours } from "../recomputed.ts";
import { remarkFinder } from "./remarks.ts";
import { type Setting, SMALL, whyNoResult } from "./words.ts";

/** A printed table once it has been paired. */
export interface Paired extends Pairing {
  table: Table;
  hints: Hints;
  nameAt(row: number, column: number): CellName;
  isOmitted(row: number | undefined, column: number | undefined): boolean;
}

export const OMITTED = "The claim omits it.";
/** So many characters before a number say what it is. */
const CONTEXT = 30;

export class Ledger {
  readonly account: Account = { items: [], unexamined: [], renamed: [] };
  readonly #findOurs: ReturnType<typeof remarkFinder>;
  readonly #omitsNotes: boolean;
  readonly #names = new Map<string, number>();

  constructor({ blocks }: Ours, omitsNotes: boolean) {
    this.#findOurs = remarkFinder(blocks);
    this.#omitsNotes = omitsNotes;
  }

  passOver(numbers: LocatedNumber[], reason: string): void {
    for (const { text, position } of numbers)
      this.account.unexamined.push({ printed: text, line: position.line, reason });
  }

  enterNote(passage: Passage, near: NumberPair[]): void {
    if (this.#omitsNotes) this.passOver(passage.numbers, OMITTED);
    else this.enterWords(passage, "note", () => near);
  }

  /** A number that could be a result is compared with ours, or else counts against the claim. */
  enterWords(passage: Passage, setting: Setting, near: () => NumberPair[], ourLabel?: Passage): void {
    for (const number of passage.numbers) {
      const reason = whyNoResult(number, passage, setting);
      const inLabel = ourLabel?.text.match(/\d*\.?\d+/g)?.some((digits) => Number(digits) === number.value);
      const ours =
        reason && reason !== SMALL
          ? undefined
          : inLabel
            ? number
            : this.#findOurs(number, passage, near(), reason === SMALL);
      if (reason && !ours) {
        this.passOver([number], reason);
        continue;
      }
      const name = this.nameOutside(
        passage.text
          .slice(Math.max(0, number.start - CONTEXT), number.start + number.text.length)
          .replace(/\s+/g, " ")
          .trim(),
        number,
      );
      if (ours)
        this.account.items.push({
          ...name,
          printed: number,
          ours,
          agreement: compareNumbers(number, ours),
          ourLine: inLabel ? undefined : ours.position.line,
        });
      else
        this.account.items.push({
          ...name,
          text: number.text,
          unchecked: "It could be a result, and we have no value for it.",
        });
    }
  }

  /** What is not in a cell goes by its own words. */
  nameOutside(words: string, { position }: Pick<Passage, "position">): CellName {
    const count = (this.#names.get(words) ?? 0) + 1;
    this.#names.set(words, count);
    return {
      row: { words: count > 1 ? `${words} (${count})` : words },
      heading: OUTSIDE,
      column: OUTSIDE,
      line: position.line,
    };
  }
}
