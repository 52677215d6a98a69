// Weighs the accounts of one printed number: a source agrees with it, its source differs, or no output has it.
import { type Conversion, convert, rangeBefore } from "./conversions.ts";
import { addTo, emptyHint, type Guess, type Hint } from "./guess.ts";
import { AGREES, DIFFERS, type Reading } from "./likelihood.ts";
import { COMPUTED, QUOTED, type Source, type Sources } from "./sources.ts";

/** What is expected of a number before its value is looked at. */
export interface Expectation {
  guess: Guess;
  conversions: Conversion[];
  /** The chance that no output has its source. */
  absent: number;
  /** The chance that it is wrong, if one has. */
  wrong: number;
  /** Whether it is a table's cell that has the value of another. */
  isSwap: boolean;
}

export interface WeighedSource {
  source: Source;
  conversion: Conversion;
  weight: number;
}

/** Each weight is the chance of an account and of the number given that account. */
export interface Weights {
  agrees: number;
  /** Its source has too few digits to tell. */
  undecided: number;
  differs: number;
  /** It is quoted from a claim. */
  quoted: number;
  absent: number;
  best: { agrees?: WeighedSource; undecided?: WeighedSource; differs?: WeighedSource; quoted?: WeighedSource };
  /** The weight of each source of the guess. */
  bySource: number[];
}

/** The chance that a wrong cell is wrong because it changed places with another. */
const SWAPPED = 0.15;
/** A source that is less likely could never be named as the one that differs. */
const LEAST_SUSPECTED = 0.002;

export function weigh(sources: Sources, reading: Reading, expectation: Expectation): Weights {
  const { guess, conversions, absent, wrong, isSwap } = expectation;
  const agrees = new Account();
  const undecided = new Account();
  const differs = new Account();
  const quoted = new Account();
  const ifRight = (1 - absent) * (1 - wrong);
  const ifWrong = (1 - absent) * wrong;
  const bySource = new Array<number>(guess.sources.length).fill(0);
  let listed = 0;
  const { values } = sources;
  for (const conversion of conversions) {
    const [low, high] = rangeBefore(conversion, reading.number.low, reading.number.high);
    for (let at = 0; at < bySource.length; at++) {
      const source = guess.sources[at];
      const chance = guess.chances[at] * conversion.share;
      // Most sources are neither likely nor near, and need no closer look.
      if (chance < LEAST_SUSPECTED && (values[source] < low || values[source] > high)) continue;
      const agreement = reading.agreement(sources, source, conversion);
      if (agreement === AGREES) listed += conversion.share;
      if (sources.origins[source] !== COMPUTED) {
        if (agreement === AGREES && sources.origins[source] === QUOTED)
          bySource[at] += quoted.add(source, conversion, chance * ifRight);
      } else if (agreement !== DIFFERS)
        bySource[at] += (agreement === AGREES ? agrees : undecided).add(
          source,
          conversion,
          chance * ifRight * agreement,
        );
      else if (chance > LEAST_SUSPECTED) {
        const slip = reading.asSlipOf(convert(conversion, sources.values[source])) + (isSwap ? SWAPPED : 0);
        bySource[at] += differs.add(source, conversion, chance * ifWrong * slip);
      }
    }
  }
  const unlisted = Math.max(0, countAgreeing(sources, reading, conversions) - listed);
  return {
    agrees: agrees.weight + ifRight * guess.elsewhere * unlisted,
    undecided: undecided.weight,
    differs: differs.weight,
    quoted: quoted.weight,
    absent: absent * reading.chance,
    best: { agrees: agrees.best, undecided: undecided.best, differs: differs.best, quoted: quoted.best },
    bySource,
  };
}

class Account {
  weight = 0;
  best: WeighedSource | undefined = undefined;

  add(source: Source, conversion: Conversion, weight: number): number {
    this.weight += weight;
    if (!this.best || weight > this.best.weight) this.best = { source, conversion, weight };
    return weight;
  }
}

export function totalOf({ agrees, undecided, differs, quoted, absent }: Weights): number {
  return agrees + undecided + differs + quoted + absent;
}

/** The likeliest sources, with their chances. */
export function beliefOf(weights: Weights, { sources }: Guess, most: number, least: number): Hint {
  const total = totalOf(weights);
  const { bySource } = weights;
  const likely: number[] = [];
  for (let at = 0; at < bySource.length; at++) if (bySource[at] > least * total) likely.push(at);
  const belief = emptyHint();
  for (const at of likely.sort((a, b) => bySource[b] - bySource[a]).slice(0, most))
    addTo(belief, sources[at], bySource[at] / total);
  return belief;
}

/** Each counts as much as its conversion's share. */
function countAgreeing(sources: Sources, { number }: Reading, conversions: Conversion[]): number {
  const low = number.low === -Infinity && number.value > 0 ? 0 : number.low;
  return conversions.reduce(
    (sum, conversion) => sum + conversion.share * sources.countBetween(...rangeBefore(conversion, low, number.high)),
    0,
  );
}
