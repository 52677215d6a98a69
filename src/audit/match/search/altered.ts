// The search's own error rate. Each number is altered in the ways that wrong numbers come about, and each copy is
// weighed in the original's place. As the neighbours stay the same, that is what the search would make of the slip.
import type { PrintedNumber } from "../../../formats/numbers/printed.ts";
import type { Aligned } from "./align.ts";
import { Reading, transpositions } from "./likelihood.ts";
import type { Source, Sources } from "./sources.ts";
import { type Expectation, type Weights, weigh } from "./weigh.ts";

export interface Odds {
  /** That the number's source is found and agrees, against every other account. */
  own: number;
  /** The same for each altered copy. */
  copies: number[];
}

/** A lesser source is no rival to a copy, and is counted with all the rest. */
const LEAST_CHANCE = 1e-4;
const STALE_FACTORS = [1.12, 0.85, 1.3, 0.93];

export function oddsOf(sources: Sources, { sought, expectation, weights }: Aligned): Odds {
  const short = withLikeliest(expectation);
  const copies = alteredCopies(sought.reading, sought.index).map((copy) =>
    weigh(sources, new Reading(copy, sought.reading.isRatio), short),
  );
  // Where copies agree with something easily, as odds ratios near 1 do, so would a number that has no source.
  const all = [weights, ...copies];
  const odds = all.map((one) => {
    // The easiest of all may be the original, put right.
    const [, ease = 0] = all.flatMap((other) => (other === one ? [] : other.agrees)).sort((a, b) => b - a);
    return oddsFrom(one, (ease * expectation.absent) / (1 - expectation.absent));
  });
  return { own: odds[0], copies: odds.slice(1) };
}

/** The value of another cell, weighed in this one's place. `source` is the one that it would be traced to. */
export function swappedCopy(
  sources: Sources,
  { expectation }: Aligned,
  other: Aligned,
): { odds: number; source?: Source } {
  const weights = weigh(sources, other.sought.reading, withLikeliest(expectation));
  return { odds: oddsFrom(weights, 0), source: (weights.best.agrees ?? other.weights.best.agrees)?.source };
}

function oddsFrom({ agrees, undecided, differs, absent }: Weights, byChance: number): number {
  return agrees / (undecided + differs + Math.max(absent, byChance));
}

function withLikeliest({
  guess: { sources, chances, elsewhere },
  conversions,
  absent,
  wrong,
}: Expectation): Expectation {
  const isKept = (_: number, at: number): boolean => chances[at] > LEAST_CHANCE;
  const guess = { sources: sources.filter(isKept), chances: chances.filter(isKept), elsewhere };
  return { guess, conversions, absent, wrong, isSwap: false };
}

/** `variety` chooses among the alterations, so that every run makes the same ones. */
function alteredCopies({ number, unit }: Reading, variety: number): PrintedNumber[] {
  if (number.bound) return [];
  const units = Math.round(number.value / unit);
  const sign = units < 0 ? -1 : 1;
  const swapped = transpositions(Math.abs(units));
  const step = variety % 2 === 0 ? 1 : -1;
  const altered = [
    units + step * (1 + ((variety >> 1) % 3)),
    units - step * (2 + (variety % 3)),
    sign * (swapped.at(-1) ?? Math.abs(units)),
    Math.round(units * STALE_FACTORS[variety % STALE_FACTORS.length]),
    -units,
  ];
  return [...new Set(altered)]
    .filter((other) => other !== units)
    .map((other) => {
      const value = other * Number(unit.toPrecision(1));
      return { ...number, value, low: value - unit / 2, high: value + unit / 2 };
    });
}
