// Numbers that resemble a result without claiming to be it, and so are no findings.
import { groupBy } from "../../../core/group.ts";
import type { Table } from "../../../formats/numbers/blocks.ts";
import type { PaperNumber } from "../../../formats/paper/numbers.ts";
import type { Aligned } from "./align.ts";
import type { Source, Sources } from "./sources.ts";
import type { Judged, NumberVerdict } from "./verdicts.ts";

/** The shares of a table's cells that are reproduced, and of its traced cells that are not. */
interface Score {
  right: number;
  wrong: number;
}

/**
 * Of the cells that a table shares with another that has them right, so many differ in a lookalike. Or else the other
 * has so many times its share of cells that are reproduced.
 */
const LOOKALIKE = { cells: 2, share: 0.2, outdone: 2 };
const WIDELY = { count: 10, share: 0.1 };
export const SIMILAR = "is in an output that only resembles this table";
const SHARED = "is in the output of another table";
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
export function withoutLookalikes(aligned: Aligned[], judged: Judged[]): Judged[] {
  const numbers = aligned.map(({ sought }) => sought.paper);
  const tables = groupBy(
    [...numbers.keys()].filter((at) => numbers[at].cell),
    (at) => numbers[at].table,
  );
  const having = (verdict: NumberVerdict, cells: number[]): number[] =>
    cells.filter((at) => judged[at].verdict === verdict);
  const isTraced = (at: number): boolean => judged[at].verdict.endsWith("reproduced");
  const sourceOf = (at: number): Source | undefined => judged[at].candidate?.source;
  const owners = groupBy(having("reproduced", [...tables.values()].flat()), sourceOf);
  const scores = new Map(
    [...tables].map(([table, cells]) => [
      table,
      {
        right: having("reproduced", cells).length / cells.length,
        wrong: having("not-reproduced", cells).length / cells.filter(isTraced).length,
      },
    ]),
  );
  const scoreOf = (at: number): Score => scores.get(numbers[at].table) as Score;
  const kept = [...judged];
  for (const cells of tables.values()) {
    const { right, wrong } = scoreOf(cells[0]);
    const sharedWith = (isBetter: (theirs: Score) => boolean): number[] =>
      cells.filter((at) => isTraced(at) && owners.get(sourceOf(at))?.some((other) => isBetter(scoreOf(other))));
    const differing = sharedWith((theirs) => theirs.wrong < wrong / 2);
    const differs =
      having("not-reproduced", differing).length >= Math.max(LOOKALIKE.cells, LOOKALIKE.share * differing.length);
    const shared = differs ? differing : sharedWith((theirs) => theirs.right > LOOKALIKE.outdone * right);
    for (const at of shared)
      kept[at] = judged[at].verdict === "reproduced" ? unsure(judged[at], SHARED) : { verdict: "not-found" };
    const own = cells.filter((at) => kept[at].verdict.endsWith("reproduced"));
    const isUnnamed = cells.every((at) => !aligned[at].paired?.isNamed && numbers[at].block.role === "text");
    if (isUnnamed && differsThroughout(own.map((at) => [numbers[at], kept[at].verdict])))
      for (const at of own) kept[at] = unsure(judged[at], SIMILAR);
  }
  return kept;
}

function unsure({ verdict, candidate }: Judged, caveat: string): Judged {
  return { verdict: verdict === "reproduced" ? "plausible" : "not-found", candidate, caveat };
}

/** Then its values no longer tell which analysis it is from. They still do if half of its columns agree. */
function differsThroughout(traced: [PaperNumber, NumberVerdict][]): boolean {
  const wrong = traced.filter(([, verdict]) => verdict === "not-reproduced");
  const columnsOf = (cells: typeof traced): number => new Set(cells.map(([{ cell }]) => cell?.column)).size;
  return differsWidely(wrong.length, traced.length) && columnsOf(wrong) > columnsOf(traced) / 2;
}

/** Whether so many of a table's cells differ that they are unlikely to be slips. */
export function differsWidely(wrong: number, all: number): boolean {
  return wrong >= Math.max(WIDELY.count, WIDELY.share * all);
}
