// Numbers that resemble a result without claiming to be it, and so are no findings.
import { groupBy } from "../../../core/group.ts";
import type { Table } from "../../../formats/numbers/blocks.ts";
import type { PaperNumber } from "../../../formats/paper/numbers.ts";
import { allows } from "../compare.ts";
import type { Aligned } from "./align.ts";
import { agreesWith, COMMON } from "./cells.ts";
import { convert } from "./conversions.ts";
import type { Sought } from "./sought.ts";
import type { Source, Sources } from "./sources.ts";
import type { Judged, NumberVerdict } from "./verdicts.ts";
import type { WeighedSource } from "./weigh.ts";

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
/** So many cells, and such a share of all, are too many to be slips. */
const WIDELY = [
  { count: 10, share: 0.1 },
  { count: 4, share: 0.5 },
];
/** With how many of the others each wrong cell is compared. */
const MOST_COMPARED = 500;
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
export function withoutLookalikes(aligned: Aligned[], judged: Judged[], sources: Sources): Judged[] {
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
    const unexplained = unexplainedAmong(
      having("not-reproduced", own).map((at) => aligned[at].sought),
      judged,
      sources,
    );
    for (const { index } of isUnnamed
      ? inDoubt(
          own.map((at) => aligned[at].sought),
          unexplained,
        )
      : [])
      kept[index] = unsure(judged[index], SIMILAR);
  }
  return kept;
}

function unsure({ verdict, candidate }: Judged, caveat: string): Judged {
  return { verdict: verdict === "reproduced" ? "plausible" : "not-found", candidate, caveat };
}

/** Another analysis would not give a cell's value with the opposite sign, or in the place of another. */
function unexplainedAmong(wrong: Sought[], judged: Judged[], sources: Sources): Set<Sought> {
  const candidateOf = ({ index }: Sought): WeighedSource => judged[index].candidate as WeighedSource;
  const places = wrong.slice(0, MOST_COMPARED).map((cell) => candidateOf(cell).source);
  const isSlip = (cell: Sought): boolean => {
    const { source, conversion } = candidateOf(cell);
    const isOpposite = allows(cell.reading.number, -convert(conversion, sources.values[source]));
    return isOpposite || (cell.reading.chance < COMMON && places.some((other) => agreesWith(cell, other, sources)));
  };
  return new Set(wrong.filter((cell) => !isSlip(cell)));
}

/** The cells whose values no longer tell which analysis they are from: all if most columns differ, or else a column's. */
function inDoubt(traced: Sought[], wrong: Set<Sought>): Sought[] {
  const differ = (cells: Sought[]): boolean =>
    differsWidely(cells.filter((cell) => wrong.has(cell)).length, cells.length);
  const columns = [...groupBy(traced, ({ paper }) => paper.cell?.column).values()];
  const affected = columns.filter((column) => column.some((cell) => wrong.has(cell)));
  return differ(traced) && affected.length > columns.length / 2 ? traced : columns.filter(differ).flat();
}

/** Whether so many of a table's cells differ that they are unlikely to be slips. */
export function differsWidely(wrong: number, all: number): boolean {
  return WIDELY.some(({ count, share }) => wrong >= Math.max(count, share * all));
}
