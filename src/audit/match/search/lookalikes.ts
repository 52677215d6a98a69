// Numbers that resemble a result without claiming to be it, and so are no findings.
import { groupBy } from "../../../core/group.ts";
import type { Table } from "../../../formats/numbers/blocks.ts";
import type { PaperNumber } from "../../../formats/paper/numbers.ts";
import type { Source, Sources } from "./sources.ts";
import type { Judged } from "./verdicts.ts";

/** Of the cells that a table shares with another that has them right, so many differ in a lookalike. */
const LOOKALIKE = { cells: 2, share: 0.2 };
/** In characters. Two results may have the same short value. */
const LONGEST_SHARED = 6;

/** A row or sentence that also prints the source's own value sets another figure beside it, such as an earlier study's. */
export function withoutComparisons(numbers: PaperNumber[], judged: Judged[], { values }: Sources): Judged[] {
  const circleOf = ({ block, cell, passage }: PaperNumber): unknown =>
    cell ? (block as Table).rows[cell.row] : passage;
  const circles = groupBy(numbers.keys(), (at) => circleOf(numbers[at]));
  const oursOf = (at: number): number => values[judged[at].candidate?.source as Source];
  return judged.map((own, at) => {
    const isSetBeside = (other: number): boolean =>
      judged[other].verdict === "reproduced" &&
      oursOf(other) === oursOf(at) &&
      String(oursOf(at)).length > LONGEST_SHARED;
    return own.verdict === "not-reproduced" && circles.get(circleOf(numbers[at]))?.some(isSetBeside)
      ? { verdict: "not-found" }
      : own;
  });
}

/** A table of robustness checks resembles the main table, whose output may be the only one at hand. */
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
