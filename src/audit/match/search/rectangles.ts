// Where a table's other cells put a cell's source. Three traced corners of a rectangle fix the fourth, whether the
// output has the table turned, or has each of its columns in another model's summary.
import { groupBy } from "../../../core/group.ts";
import type { Table } from "../../../formats/numbers/blocks.ts";
import { hasDecimals } from "../../../formats/numbers/printed.ts";
import type { Sought } from "./sought.ts";
import { NONE, type Source, type Sources } from "./sources.ts";

/** For each source, about how many independent witnesses put the cell there. */
export type Votes = Map<Source, number>;

type Corners = [inRow: Sought, inLane: Sought, opposite: Sought | undefined];

/** How many rows and lanes on either side are asked. */
const REACH = 4;
const LONGEST_WALK = 60;
const NEAR_BLOCKS = 3;

export function rowOf({ paper }: Sought): number {
  return (paper.table?.parts.indexOf(paper.block as Table) ?? 0) * 1e6 + (paper.cell?.row ?? 0);
}

export function laneOf({ paper }: Sought): string {
  return paper.cell?.lane as string;
}

/** Shared by the numbers that stand at the same place in cells of the same form. */
export function slotOf({ paper }: Sought): string {
  return `${paper.cell?.slot} of ${paper.passage.numbers.map(hasDecimals)}`;
}

/** `cells` are the numbers of one table, in reading order. */
export function votesOn(cells: Sought[], traced: Map<Sought, Source>, sources: Sources): Votes[] {
  const known = cells.filter((cell) => traced.has(cell));
  const sourceOf = (cell: Sought): Source => traced.get(cell) as Source;
  const [rows, lanes, slots] = [groupBy(known, rowOf), groupBy(known, laneOf), groupBy(known, slotOf)];
  const inCells = groupBy(known, ({ paper }) => paper.passage);
  const byRowAndLane = new Map(
    [...rows].map(([row, within]) => [row, new Map(within.map((cell) => [laneOf(cell), cell]))]),
  );
  const ranks = new Map(
    [...groupBy(cells, laneOf).values()].flatMap((lane) => lane.map((cell, rank) => [cell, rank] as const)),
  );

  /** An error stands to its estimate in one column as it does in another. */
  function withinCells(cell: Sought): Corners[] {
    const siblings = (inCells.get(cell.paper.passage) ?? []).filter((other) => other !== cell);
    const analogues =
      siblings.length === 0
        ? []
        : nearest(slots.get(slotOf(cell)) ?? [], cell).filter((other) => laneOf(other) !== laneOf(cell));
    return analogues.flatMap((analogue) =>
      siblings.map(
        (sibling): Corners => [
          sibling,
          analogue,
          inCells.get(analogue.paper.passage)?.find(({ paper }) => paper.cell?.slot === sibling.paper.cell?.slot),
        ],
      ),
    );
  }

  return cells.map((cell) => {
    const [inRow, inLane] = [nearest(rows.get(rowOf(cell)) ?? [], cell), nearest(lanes.get(laneOf(cell)) ?? [], cell)];
    const witnesses = new Map<Source, [Set<Sought>, Set<Sought>]>();
    function hear(beside: Sought, above: Sought, opposite: Sought | undefined): void {
      const source = opposite ? fourthCorner(sources, sourceOf(beside), sourceOf(above), sourceOf(opposite)) : NONE;
      if (source === NONE) return;
      if (!witnesses.has(source)) witnesses.set(source, [new Set(), new Set()]);
      witnesses.get(source)?.[0].add(beside);
      witnesses.get(source)?.[1].add(above);
    }
    for (const above of inLane) {
      const opposites = byRowAndLane.get(rowOf(above));
      for (const beside of inRow) hear(beside, above, opposites?.get(laneOf(beside)));
    }
    for (const corners of withinCells(cell)) hear(...corners);
    // Rectangles that share a corner would all be wrong together.
    const votes: Votes = new Map(
      [...witnesses].map(([source, [a, b]]) => [
        source,
        Math.min(a.size, b.size) + Math.log2(Math.max(a.size, b.size)) / 3,
      ]),
    );
    const next = inEvenSteps(
      sources,
      inLane.map((other) => ({
        at: (ranks.get(other) as number) - (ranks.get(cell) as number),
        source: sourceOf(other),
      })),
    );
    return next === NONE ? votes : votes.set(next, (votes.get(next) ?? 0) + 1);
  });
}

/** The source at step 0, if the cells on both sides of it, or three near it, go through the output in even steps. */
function inEvenSteps({ headings, rows, count }: Sources, steps: { at: number; source: Source }[]): Source {
  const near = steps
    .filter(({ at }) => Math.abs(at) <= 4)
    .sort((a, b) => Math.abs(a.at) - Math.abs(b.at))
    .slice(0, 4);
  for (const [index, first] of near.slice(0, 2).entries()) {
    for (const second of near.slice(index + 1)) {
      const stride = (second.source - first.source) / (second.at - first.at);
      const source = first.source - first.at * stride;
      if (!Number.isInteger(stride) || stride === 0 || source < 0 || source >= count) continue;
      const onLine = near.filter((other) => other.source === source + other.at * stride);
      const isAlike = [headings, rows].some((of) => onLine.every((other) => of[other.source] === of[source]));
      const isBetween = first.at * second.at === -1;
      if (isAlike && (onLine.length >= 3 || isBetween)) return source;
    }
  }
  return NONE;
}

/** `others` are in reading order. */
function nearest(others: Sought[], cell: Sought): Sought[] {
  let [from, to] = [0, others.length];
  while (from < to) {
    const middle = (from + to) >> 1;
    if (others[middle].index < cell.index) from = middle + 1;
    else to = middle;
  }
  const start = Math.max(0, Math.min(from - REACH, others.length - 2 * REACH - 1));
  return others.slice(start, start + 2 * REACH + 1).filter((other) => other !== cell);
}

/** From the sources of a cell in the same row, of one in the same lane, and of the corner opposite. */
function fourthCorner(sources: Sources, inRow: Source, inLane: Source, opposite: Source): Source {
  const { rows, headings, rowLabels, rowBlocks } = sources;
  const labelOf = (source: Source): number => rowLabels[rows[source]];
  if (inRow === opposite || inLane === opposite) return inRow === opposite ? inLane : inRow;
  for (const [one, other] of [
    [inRow, inLane],
    [inLane, inRow],
  ]) {
    if (rows[other] === rows[opposite] && headings[one] === headings[opposite]) return sources.inRow(rows[one], other);
  }
  for (const [one, other] of [
    [inRow, inLane],
    [inLane, inRow],
  ]) {
    const isOtherBlock =
      rowBlocks[rows[other]] !== rowBlocks[rows[opposite]] && rowBlocks[rows[one]] === rowBlocks[rows[opposite]];
    if (
      !isOtherBlock ||
      labelOf(other) !== labelOf(opposite) ||
      labelOf(one) === labelOf(opposite) ||
      headings[one] !== headings[opposite]
    )
      continue;
    const row = rowLabelled(sources, labelOf(one), rows[other]);
    return row === NONE ? NONE : sources.inRow(row, other);
  }
  const blockOf = (source: Source): number => rowBlocks[rows[source]];
  // A model's own figures, such as its R², stand in the lines before or after its table.
  if (
    labelOf(inLane) === labelOf(opposite) &&
    headings[inLane] === headings[opposite] &&
    blockOf(inRow) !== blockOf(opposite) &&
    blockOf(inLane) !== blockOf(opposite) &&
    Math.abs(blockOf(inRow) - blockOf(opposite)) <= NEAR_BLOCKS &&
    /\p{L}.*#$/u.test(sources.labels.texts[headings[inRow]])
  ) {
    const step = Math.sign(inRow - opposite);
    for (
      let source = inLane + step;
      source >= 0 && source < sources.count && Math.abs(blockOf(source) - blockOf(inLane)) <= NEAR_BLOCKS;
      source += step
    ) {
      if (headings[source] === headings[inRow]) return source;
    }
    return NONE;
  }
  const source = inRow + inLane - opposite;
  if (source < 0 || source >= sources.count) return NONE;
  const isEven = (of: (each: Source) => number): boolean => of(source) + of(opposite) === of(inRow) + of(inLane);
  if (!isEven((each) => rows[each]) || !isEven((each) => rowBlocks[rows[each]])) return NONE;
  const keeps = (of: (source: Source) => number): boolean[] =>
    [
      [inRow, inLane],
      [inLane, inRow],
    ].flatMap(([one, other]) => (of(other) === of(opposite) ? of(source) === of(one) : []));
  const checks = [...keeps((each) => headings[each]), ...keeps(labelOf)];
  return checks.length > 0 && checks.every(Boolean) ? source : NONE;
}

/** The nearest row with this label in the same block. */
function rowLabelled({ rowLabels, rowBlocks }: Sources, label: number, near: number): number {
  for (let distance = 1; distance < LONGEST_WALK; distance++) {
    for (const row of [near + distance, near - distance])
      if (rowLabels[row] === label && rowBlocks[row] === rowBlocks[near]) return row;
  }
  return NONE;
}
