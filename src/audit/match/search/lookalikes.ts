// A table of robustness checks resembles the main table. Where only the main one's output is at hand, the other must
// not be traced to it, with half of its cells agreeing and half as findings.
import { groupBy } from "../../../core/group.ts";
import type { PaperNumber } from "../../../formats/paper/numbers.ts";
import type { Source } from "./sources.ts";
import type { Judged } from "./verdicts.ts";

/** Of the cells that a table shares with another that has them right, so many differ in a lookalike. */
const LOOKALIKE = { cells: 2, share: 0.2 };

export function withoutLookalikes(numbers: PaperNumber[], judged: Judged[]): Judged[] {
  const traced = [...numbers.keys()].filter((at) => numbers[at].cell && judged[at].verdict.endsWith("reproduced"));
  const sourceOf = (at: number): Source | undefined => judged[at].candidate?.source;
  const owners = groupBy(
    traced.filter((at) => judged[at].verdict === "reproduced"),
    sourceOf,
  );
  const wrongIn = (cells: number[]): number => cells.filter((at) => judged[at].verdict === "not-reproduced").length;
  const tables = groupBy(traced, (at) => numbers[at].table);
  const kept = [...judged];
  for (const [table, cells] of tables) {
    const isBetter = (other: number): boolean => {
      const theirs = tables.get(numbers[other].table) as number[];
      return numbers[other].table !== table && wrongIn(theirs) / theirs.length < wrongIn(cells) / cells.length / 2;
    };
    const shared =
      wrongIn(cells) < LOOKALIKE.cells ? [] : cells.filter((at) => owners.get(sourceOf(at))?.some(isBetter));
    if (wrongIn(shared) < Math.max(LOOKALIKE.cells, LOOKALIKE.share * shared.length)) continue;
    for (const at of shared)
      kept[at] =
        judged[at].verdict === "reproduced" ? { ...judged[at], verdict: "plausible" } : { verdict: "not-found" };
  }
  return kept;
}
