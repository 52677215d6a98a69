// A verdict on each number that was sought.
import { groupBy } from "../../../core/group.ts";
import type { PaperNumber } from "../../../formats/paper/numbers.ts";
import { allows } from "../compare.ts";
import { type Aligned, align } from "./align.ts";
import { oddsOf, swappedCopy } from "./altered.ts";
import { agreesWith, COMMON } from "./cells.ts";
import { convert } from "./conversions.ts";
import { echoOf, TELLING } from "./echoes.ts";
import { withoutExchangedRows } from "./exchanged.ts";
import { withoutComparisons, withoutLookalikes } from "./lookalikes.ts";
import { withOwnStatistics } from "./misnamed.ts";
import { withOwnTests } from "./p-values.ts";
import type { Stars } from "./paired.ts";
import { type Places, placesOf } from "./places.ts";
import { laneOf } from "./rectangles.ts";
import { roughly, type Sought, toSought } from "./sought.ts";
import { QUOTED, type Source, type Sources } from "./sources.ts";
import { withOwnRows, withoutOtherSubjects } from "./subjects.ts";
import { totalOf, type WeighedSource } from "./weigh.ts";

export type NumberVerdict = "reproduced" | "plausible" | "not-found" | "not-reproduced";

export interface Judged {
  verdict: NumberVerdict;
  candidate?: WeighedSource;
  /** A source that agrees, but was typed. */
  echo?: Source;
  /** Why a source that agrees does not confirm it, if that is not chance. It follows "which". */
  caveat?: string;
  /** Set if only its stars differ. */
  stars?: Stars;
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
const MOST_PASSING = 0.006;
/**
 * For `not-reproduced`: the chance that the source differs, and that it is the one shown, or has the same value.
 * A long number may have no more than a slight rival that agrees with it.
 */
const ALARM = { differs: 0.75, identified: 0.4, rival: 0.04 };

const ROUNDED = "agrees only if the last zeros are no digits";
const OTHER_LEGEND = "has other stars, perhaps by another legend or test";
export const TOO_ROUGH = "has too few digits to confirm it";

export function judge(numbers: PaperNumber[], sources: Sources): { judged: Judged[]; errorRate: ErrorRate } {
  if (sources.count === 0)
    return { judged: numbers.map(() => ({ verdict: "not-found" })), errorRate: { tried: 0, passed: 0 } };
  const all = toSought(numbers, sources);
  const aligned = align(all, sources);
  const odds = aligned.map((each) => oddsOf(sources, each));
  // To alter a wrong number may put it right.
  const tested = [...numbers.keys()].filter((at) => !numbers[at].doubt && !isWrong(aligned[at]));
  const [inText, inTables] = [false, true].map((isCell) =>
    barFor(tested.flatMap((at) => (Boolean(numbers[at].cell) === isCell ? odds[at].copies : []))),
  );
  const byValues = aligned.map((_, at) => {
    const { needed } = numbers[at].cell ? inTables : inText;
    return verdictOf(sources, aligned, at, odds[at].own >= needed * (numbers[at].doubt ? DOUBT : 1));
  });
  const places = placesOf(aligned, byValues, sources);
  const judged = aligned.map(({ sought }, at) => places.get(sought)?.verdictOn(sought, byValues[at]) ?? byValues[at]);
  const right = aligned.filter(({ sought }, at) => places.has(sought) && judged[at].verdict === "reproduced");
  const swaps = swapsAmong(right, places, inTables.needed, sources);
  const byWords = [withOwnRows, withoutOtherSubjects, withOwnTests].reduce(
    (sofar, revise) => revise(all, sofar, sources),
    judged,
  );
  const identified = withoutLookalikes(aligned, withoutComparisons(numbers, byWords, sources), sources);
  const byNames = withOwnStatistics(all, withoutExchangedRows(all, identified, sources), sources);
  return {
    judged: withStars(aligned, byNames, sources),
    errorRate: {
      tried: inText.tried + inTables.tried + swaps.tried,
      passed: inText.passed + inTables.passed + swaps.passed,
    },
  };
}

/** The stars of a cell whose error is from elsewhere, as a robust one may be, are not those of its estimate's source. */
function withStars(aligned: Aligned[], judged: Judged[], sources: Sources): Judged[] {
  const blockOf = ({ verdict, candidate }: Judged): unknown =>
    verdict === "reproduced" && candidate && sources.blockOf(candidate.source);
  return judged.map((own, at) => {
    const { sought, paired } = aligned[at];
    if (!paired?.stars || own.verdict !== "reproduced" || paired.source !== own.candidate?.source) return own;
    const inCell = judged.slice(at, at + sought.paper.passage.numbers.length);
    if (inCell.some((other) => blockOf(other) !== blockOf(own))) return own;
    return paired.mayHaveOtherLegend
      ? { ...own, verdict: "plausible", stars: paired.stars, caveat: OTHER_LEGEND }
      : { ...own, verdict: "not-reproduced", stars: paired.stars };
  });
}

/** Each cell changes places with the next of its lane. */
function swapsAmong(cells: Aligned[], places: Map<Sought, Places>, needed: number, sources: Sources): ErrorRate {
  const rate = { tried: 0, passed: 0 };
  for (const table of groupBy(cells, ({ sought }) => sought.paper.table).values())
    for (const lane of groupBy(table, ({ sought }) => laneOf(sought)).values())
      lane.forEach((cell, at) => {
        const other = lane[(at + 1) % lane.length];
        const { sought, weights } = cell;
        if (agreesWith(other.sought, weights.best.agrees?.source as Source, sources)) return;
        const { odds, source } = swappedCopy(sources, cell, other);
        rate.tried++;
        if (odds >= needed && places.get(sought)?.wouldPass(sought, source as Source, other.sought)) rate.passed++;
      });
  return rate;
}

/** The least odds that keep out enough of the altered copies that have these. */
function barFor(copies: number[]): ErrorRate & { needed: number } {
  const passing = (needed: number): number => copies.filter((odds) => odds >= needed).length;
  // No odds keep out a copy that is as good a rounding of its source, as 0.006 and 0.007 are of 0.0065.
  const allowed = passing(Math.max(...ODDS_NEEDED)) + 2 + MOST_PASSING * copies.length;
  const needed = ODDS_NEEDED.find((odds) => passing(odds) <= allowed) as number;
  return { needed, tried: copies.length, passed: passing(needed) };
}

function isWrong({ weights }: Aligned): boolean {
  return weights.differs > weights.agrees + weights.absent;
}

function verdictOf(sources: Sources, all: Aligned[], at: number, isBeyondChance: boolean): Judged {
  const aligned = all[at];
  const { sought, weights, paired } = aligned;
  const { agrees, differs, undecided, quoted } = weights.best;
  if (agrees && !isWrong(aligned) && paired?.conflict && paired.source === agrees.source) {
    const { printed, ours } = paired.conflict;
    return {
      verdict: "plausible",
      candidate: agrees,
      caveat: `stands under "${ours.text}", and not "${printed.text}"`,
    };
  }
  if (agrees && isBeyondChance) return { verdict: "reproduced", candidate: agrees };
  if (quoted && weights.quoted > weights.agrees + weights.absent) return { verdict: "not-found", echo: quoted.source };
  const echo = echoOf(sought, sources);
  if (differs && mayRaiseAlarm(sources, all, at) && isIdentified(sources, aligned, differs)) {
    // 141.2 may be printed as 140, whereas a count is exact.
    const ours = convert(differs.conversion, sources.values[differs.source]);
    const isRounded = !Number.isInteger(ours) && allows(roughly(sought.reading.number), ours);
    return isRounded
      ? { verdict: "plausible", candidate: differs, caveat: ROUNDED }
      : { verdict: "not-reproduced", candidate: differs, echo };
  }
  if (echo !== undefined) return { verdict: "not-found", echo };
  if (undecided && weights.undecided > totalOf(weights) / 2)
    return { verdict: "plausible", candidate: undecided, caveat: TOO_ROUGH };
  return agrees ? { verdict: "plausible", candidate: agrees } : { verdict: "not-found" };
}

function mayRaiseAlarm(sources: Sources, all: Aligned[], at: number): boolean {
  const { sought, weights } = all[at];
  const total = totalOf(weights);
  if (sought.isHedged || sought.paper.doubt || weights.differs < ALARM.differs * total) return false;
  if (sought.reading.chance > TELLING) return true;
  // Two estimators may give nearly the same figures, and then one is easily taken for the other.
  const isRival = (source: Source): boolean =>
    sources.origins[source] === QUOTED ||
    [-1, 1].some((step) => {
      const beside = all[at + step]?.sought;
      return (
        beside?.paper.passage === sought.paper.passage &&
        beside.reading.chance < COMMON &&
        agreesWith(beside, source + step, sources)
      );
    });
  return weights.agrees < ALARM.rival * total && !sought.anchors().some(isRival);
}

/** Outputs often print one result twice. */
function isIdentified(
  { values }: Sources,
  { sought, expectation, weights }: Aligned,
  { source, conversion }: WeighedSource,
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
