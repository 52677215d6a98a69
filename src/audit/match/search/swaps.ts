// Cells that changed places. Each still agrees with an output, and so would pass by its value.
import { groupBy } from "../../../core/group.ts";
import type { Aligned } from "./align.ts";
import { agreesWith } from "./cells.ts";
import { convert } from "./conversions.ts";
import { laneOf, rowOf, type Votes } from "./rectangles.ts";
import type { Sought } from "./sought.ts";
import type { Source, Sources } from "./sources.ts";
import type { Judged } from "./verdicts.ts";
import type { Candidate } from "./weigh.ts";

/** A cell with the source that it agrees with. */
interface Matched {
  sought: Sought;
  candidate: Candidate;
}

const MISPLACED = "may belong to another cell of this table";
/** How many cells on either side are asked. */
const REACH = 3;
/** Two estimators may give figures that are so close, and then one is easily taken for the other. */
const CLOSE = 0.05;

export function withSwapsFound(aligned: Aligned[], judged: Judged[], sources: Sources): Judged[] {
  const kept = [...judged];
  const isSure = ({ sought }: Matched): boolean => judged[sought.index].verdict === "reproduced";
  // Quoted output is pasted whole.
  const cells = aligned.filter(({ sought: { paper } }) => paper.cell && paper.block.role !== "output");
  for (const table of groupBy(cells, ({ sought }) => sought.paper.table).values()) {
    const matched = table.flatMap(({ sought }): Matched[] => {
      const { candidate } = judged[sought.index];
      return candidate && agreesWith(sought, candidate.source, sources) ? [{ sought, candidate }] : [];
    });
    for (const [{ index }, verdict] of [
      ...takenFromOthers(table, matched, sources),
      ...exchanged(matched.filter(isSure), sources),
    ])
      if (judged[index].verdict === "reproduced" || verdict.verdict === "not-reproduced") kept[index] = verdict;
  }
  return kept;
}

/** Those that do not agree with the source that their place gives them, and have the one that another cell lacks. */
function takenFromOthers(table: Aligned[], matched: Matched[], sources: Sources): [Sought, Judged][] {
  const lacking = new Map(
    table.flatMap((each) => {
      const expected = expectedInVain(each, sources);
      return expected ? [[each.sought, expected] as const] : [];
    }),
  );
  const claimants = new Map([...lacking].map(([sought, { source }]) => [source, sought]));
  return matched.flatMap(({ sought, candidate }): [Sought, Judged][] => {
    const [expected, claimant] = [lacking.get(sought), claimants.get(candidate.source)];
    if (!expected || !claimant) return [];
    return [
      [
        sought,
        agreesWith(claimant, expected.source, sources)
          ? swappedFor(expected, { sought, candidate }, sources)
          : doubted(candidate),
      ],
    ];
  });
}

function swappedFor(right: Candidate, { sought, candidate }: Matched, { values }: Sources): Judged {
  const ours = convert(right.conversion, values[right.source]);
  const isClose = Math.abs(ours - sought.reading.number.value) < CLOSE * Math.abs(ours);
  return isClose ? doubted(candidate) : { verdict: "not-reproduced", candidate: right };
}

function doubted(candidate: Candidate): Judged {
  return { verdict: "plausible", candidate, caveat: MISPLACED };
}

function expectedInVain({ sought, expectation: { guess }, weights }: Aligned, sources: Sources): Candidate | undefined {
  const { differs } = weights.best;
  if (!differs || agreesWith(sought, differs.source, sources)) return undefined;
  const chance = guess.sources.reduce(
    (sum, source, at) => sum + (source === differs.source ? guess.chances[at] : 0),
    0,
  );
  return chance > 0.5 ? differs : undefined;
}

/** Pairs that would fit their neighbours better with each other's sources. A swap may have misled both their places. */
function exchanged(matched: Matched[], sources: Sources): [Sought, Judged][] {
  const votes = votesBySteps(matched, sources);
  const owners = new Map(matched.map(({ candidate }, at) => [candidate.source, at]));
  const gain = (at: number, source: Source): number =>
    (votes[at].get(source) ?? 0) - (votes[at].get(matched[at].candidate.source) ?? 0);
  return matched.flatMap((own, at) =>
    [...votes[at].keys()].flatMap((source): [Sought, Judged][] => {
      const rival = owners.get(source);
      if (rival === undefined || gain(at, source) <= 0 || agreesWith(own.sought, source, sources)) return [];
      const other = matched[rival];
      if (gain(rival, own.candidate.source) > 0) return [[own.sought, swappedFor(other.candidate, own, sources)]];
      return votes[rival].has(source) ? [] : [own, other].map(({ sought, candidate }) => [sought, doubted(candidate)]);
    }),
  );
}

/** From an estimate's source to its error's is mostly the same step, and so it is between any two lanes or rows. */
function votesBySteps(matched: Matched[], sources: Sources): Votes[] {
  const links = matched.map((): { kind: string; peer: Source }[] => []);
  const link = (lines: Map<unknown, number[]>, kindOf: (own: Sought, peer: Sought) => string): void => {
    for (const line of lines.values())
      line.forEach((at, place) => {
        for (const peer of line.slice(Math.max(0, place - REACH), place + REACH + 1))
          if (peer !== at)
            links[at].push({
              kind: kindOf(matched[at].sought, matched[peer].sought),
              peer: matched[peer].candidate.source,
            });
      });
  };
  const linesBy = (keyOf: (cell: Sought) => unknown) => groupBy(matched.keys(), (at) => keyOf(matched[at].sought));
  link(linesBy(rowOf), (own, peer) =>
    own.paper.passage === peer.paper.passage
      ? `slots ${own.paper.cell?.slot} ${peer.paper.cell?.slot} of ${own.paper.passage.numbers.map(({ text }) => text.includes("."))}`
      : `lanes ${laneOf(own)} ${laneOf(peer)}`,
  );
  link(linesBy(laneOf), (own, peer) => `rows ${rowOf(own)} ${rowOf(peer)}`);
  const steps = new Map<string, number[]>();
  links.forEach((own, at) => {
    for (const { kind, peer } of own) {
      // Two cells with the same value may each have been given either source.
      if (agreesWith(matched[at].sought, peer, sources)) continue;
      if (!steps.has(kind)) steps.set(kind, []);
      steps.get(kind)?.push(matched[at].candidate.source - peer);
    }
  });
  const usual = new Map([...steps].map(([kind, all]) => [kind, usualOf(all)]));
  return links.map((own, at) => {
    const votes: Votes = new Map();
    for (const { kind, peer } of own) {
      const step = usual.get(kind);
      if (step === undefined) continue;
      // Two that have changed places with each other take the step backwards.
      const [source, count] = step !== 0 && matched[at].candidate.source === peer - step ? [peer, 2] : [peer + step, 1];
      votes.set(source, (votes.get(source) ?? 0) + count);
    }
    return votes;
  });
}

/** The step that at least two take, and more than take any other. */
function usualOf(steps: number[]): number | undefined {
  const [first, second = []] = [...groupBy(steps, (step) => step).values()].sort((a, b) => b.length - a.length);
  return first.length >= Math.max(2, second.length + 1, steps.length / 3) ? first[0] : undefined;
}
