// A verdict on each number that was sought.
import type { PaperNumber } from "../../../formats/paper/numbers.ts";
import { type Aligned, align } from "./align.ts";
import { oddsOf } from "./altered.ts";
import { convert } from "./conversions.ts";
import { withoutLookalikes } from "./lookalikes.ts";
import { toSought } from "./sought.ts";
import type { Sources } from "./sources.ts";
import { type Candidate, totalOf } from "./weigh.ts";

export type NumberVerdict = "reproduced" | "plausible" | "not-found" | "not-reproduced";

export interface Judged {
  verdict: NumberVerdict;
  candidate?: Candidate;
  /** Why a source that agrees does not confirm it, if that is not chance. It follows "which". */
  caveat?: string;
}

/** How many altered copies were tried, and how many of them would have been called reproduced. */
export interface ErrorRate {
  tried: number;
  passed: number;
}

/** The odds that `reproduced` needs are raised from the first to the last, until few enough altered copies pass. */
const ODDS_NEEDED = [10, 20, 40, 100, 300];
/** So many times more are needed for a number that is probably no result. */
const DOUBT = 3;
const MOST_PASSING = 0.008;
/** For `not-reproduced`: the chance that the source differs, and that it is the one shown, or has the same value. */
const ALARM = { differs: 0.75, identified: 0.4 };

export const TOO_ROUGH = "has too few digits to confirm it";

export function judge(numbers: PaperNumber[], sources: Sources): { judged: Judged[]; errorRate: ErrorRate } {
  if (sources.count === 0)
    return { judged: numbers.map(() => ({ verdict: "not-found" })), errorRate: { tried: 0, passed: 0 } };
  const aligned = align(toSought(numbers, sources), sources);
  const odds = aligned.map((each) => oddsOf(sources, each));
  // To alter a wrong number may put it right.
  const copies = odds.flatMap((each, at) => (numbers[at].doubt || isWrong(aligned[at]) ? [] : each.copies));
  const passing = (needed: number): number => copies.filter((each) => each >= needed).length;
  // No odds keep out a copy that is as good a rounding of its source, as 0.006 and 0.007 are of 0.0065.
  const unavoidable = passing(Math.max(...ODDS_NEEDED));
  const needed = ODDS_NEEDED.find((each) => passing(each) - unavoidable <= MOST_PASSING * copies.length) as number;
  const judged = aligned.map((each, at) =>
    verdictOf(sources, each, odds[at].own >= needed * (numbers[at].doubt ? DOUBT : 1)),
  );
  return {
    judged: withoutLookalikes(numbers, judged),
    errorRate: { tried: copies.length, passed: passing(needed) },
  };
}

function isWrong({ weights }: Aligned): boolean {
  return weights.differs > weights.agrees + weights.absent;
}

function verdictOf(sources: Sources, aligned: Aligned, isBeyondChance: boolean): Judged {
  const { sought, weights, paired } = aligned;
  const { agrees, differs, undecided } = weights.best;
  if (agrees && paired?.conflict && paired.source === agrees.source) {
    const { printed, ours } = paired.conflict;
    return {
      verdict: "plausible",
      candidate: agrees,
      caveat: `stands under "${ours.text}", and not "${printed.text}"`,
    };
  }
  if (agrees && isBeyondChance) return { verdict: "reproduced", candidate: agrees };
  const mayDiffer = !sought.isHedged && !sought.paper.doubt && weights.differs > ALARM.differs * totalOf(weights);
  if (differs && mayDiffer && isIdentified(sources, aligned, differs))
    return { verdict: "not-reproduced", candidate: differs };
  if (undecided && weights.undecided > totalOf(weights) / 2)
    return { verdict: "plausible", candidate: undecided, caveat: TOO_ROUGH };
  return agrees ? { verdict: "plausible", candidate: agrees } : { verdict: "not-found" };
}

/** Outputs often print one result twice. */
function isIdentified(
  { values }: Sources,
  { sought, expectation, weights }: Aligned,
  { source, conversion }: Candidate,
): boolean {
  const ours = convert(conversion, values[source]);
  const isSame = (other: number): boolean =>
    other === source ||
    expectation.conversions.some((each) => Math.abs(convert(each, values[other]) - ours) < sought.reading.unit / 2);
  const weight = expectation.guess.sources.reduce(
    (sum, other, at) => sum + (isSame(other) ? weights.bySource[at] : 0),
    0,
  );
  return weight > ALARM.identified * totalOf(weights);
}
