// A printed number, and ours where its row and its slot cross.
import { exactNumber } from "../../formats/numbers/printed.ts";
import { type Candidate, decimalsOf } from "./candidate.ts";
import { type Agreement, bitsOf, compareNumbers } from "./compare.ts";
import type { Entry } from "./matrix.ts";
import { AS_IT_IS, rescaled, type Scale } from "./scales.ts";

export interface PrintedEntry extends Entry {
  scales: Scale[];
}

export interface Crossing {
  entry: PrintedEntry;
  /** Its slot, which in a loose row is known only now. */
  slot: number;
  /** Undefined if we have its row and its column, but no number there. */
  ours?: Entry;
  agreement: Agreement;
  scale: Scale;
  /** Whether it stands only if nothing better is found. */
  isGuess: boolean;
}

interface Outcome {
  agreement: Agreement;
  scale: Scale;
  /** Ours on that scale. */
  value: number;
}

const ROUGH_BITS = 4;
/** Their writers drop zeros at the end of a number. */
const DATA_FILE = /\.(?:[ct]sv|json|xls[xm])$/i;

/** What an agreement is worth. A rough number of ours, such as 0, is near too many others to be worth anything. */
export function agreedBits({ entry, ours, agreement }: Pick<Crossing, "entry" | "ours" | "agreement">): number {
  if (!ours || agreement === "differs" || ours.cell.fault) return 0;
  const bits = Math.min(bitsOf(entry.number), bitsOf(ours.number));
  return agreement === "agrees" || bits >= ROUGH_BITS ? bits : 0;
}

/** Gives a function that compares two numbers on the first scale on which they agree, or else on the nearest. */
export function comparer({ source, placeOf, modelRows }: Candidate): (entry: PrintedEntry, ours: Entry) => Outcome {
  const isData = DATA_FILE.test(source.file);
  return ({ number, scales }, ours) => {
    let best: Outcome | undefined;
    // What a column says of its scale is not meant for the sizes of samples under it.
    for (const scale of modelRows?.has(ours.row) ? [AS_IT_IS] : scales) {
      const scaled = rescaled(ours.number, scale);
      let agreement = compareNumbers(number, scaled, isData);
      if (agreement === "undecided") {
        const [own, most] = [decimalsOf(ours.number.text), placeOf(ours.number).decimals];
        // Among numbers with as many decimals as are printed, a whole one has not been rounded.
        const isExact = own === 0 && most > decimalsOf(number.text) && !ours.number.bound;
        agreement = compareNumbers(number, isExact ? exactNumber(scaled.value) : scaled, own < most);
      }
      if (ours.cell.fault) agreement = "undecided";
      const outcome = { agreement, scale, value: scaled.value };
      if (agreement === "agrees") return outcome;
      if (!best || Math.abs(outcome.value - number.value) < Math.abs(best.value - number.value)) best = outcome;
    }
    return best as Outcome;
  };
}
