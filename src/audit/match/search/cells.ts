// Where a table's other cells put a cell's source. Three traced corners of a rectangle fix the fourth, whether the
// output has the table turned, or has each of its columns in another model's summary.
import { groupBy } from "../../../core/group.ts";
import type { Table } from "../../../formats/numbers/blocks.ts";
import { convert } from "./conversions.ts";
import type { Hint } from "./guess.ts";
import { AGREES } from "./likelihood.ts";
import type { Sought } from "./sought.ts";
import { NONE, type Source, type Sources } from "./sources.ts";

export interface Placement {
  /** The likeliest first. */
  hint: Hint;
  certainty: number;
  /** Whether the cell agrees with the likeliest, and if not, whether it could be a slip for it. */
  agrees: boolean;
  isNear: boolean;
  /** Whether its value belongs to another cell of the table, which does not have its own either. */
  isSwap: boolean;
}

/** How many rows and lanes on either side are asked. */
const REACH = 4;
const PASSES = 2;
/** A number that is likelier by chance has only one digit that tells. */
const COMMON = 0.017;
/** Two digits that agree make up for each further cell that differs widely. */
const EVIDENCE_EACH = 4;
const MOST_MISFITS = 500;
const LONGEST_WALK = 60;

type Votes = Map<Source, number>;

export function placeCells(all: Sought[], traced: Map<Sought, Source>, sources: Sources): Map<Sought, Placement> {
  const placements = new Map<Sought, Placement>();
  for (const cells of groupBy(
    all.filter(({ paper }) => paper.cell),
    ({ paper }) => paper.table,
  ).values()) {
    // A cell that was traced by its value to another's place must not mislead the rest.
    let votes = votesOn(cells, traced, sources);
    for (let pass = 0; pass < PASSES; pass++) votes = votesOn(cells, soundAmong(cells, traced, votes), sources);
    withoutRivals(cells, votes, sources);
    const placed = new Map(
      cells.flatMap((cell, at) => (votes[at].size > 0 ? [[cell, toPlacement(cell, votes[at], sources)] as const] : [])),
    );
    markSwaps(placed, sources);
    const strays = [rowOf, laneOf].flatMap((keyOf) =>
      [...groupBy(placed, ([cell]) => keyOf(cell)).values()].filter(isStray).flat(),
    );
    for (const [cell] of strays) placed.delete(cell);
    for (const [cell, placement] of placed) placements.set(cell, placement);
  }
  return placements;
}

/** A source goes to the cell with the best claim to it, and between equals to one that agrees with it. */
function withoutRivals(cells: Sought[], votes: Votes[], sources: Sources): void {
  const claimOf = (at: number, source: Source): number =>
    (votes[at].get(source) as number) * (agreesWith(cells[at], source, sources) ? 1.5 : 1);
  const best = new Map<Source, number>();
  votes.forEach((own, at) => {
    for (const source of own.keys()) best.set(source, Math.max(claimOf(at, source), best.get(source) ?? 0));
  });
  votes.forEach((own, at) => {
    for (const source of own.keys()) {
      const isShared = own.size === 1 && agreesWith(cells[at], source, sources);
      if (!isShared && claimOf(at, source) < 0.8 * (best.get(source) as number)) own.delete(source);
    }
  });
}

/** Whether a row or lane was placed only by common values such as 0 and 1, while most of the rest differ widely. */
function isStray(placed: [Sought, Placement][]): boolean {
  const wild = placed.filter(([, { agrees, isNear, isSwap }]) => !agrees && !isNear && !isSwap);
  const telling = placed.filter(([{ reading }, { agrees }]) => agrees && reading.chance < 2 * COMMON);
  return (
    wild.length > 0 &&
    telling.reduce((sum, [{ reading }]) => sum - Math.log(reading.chance), 0) <= EVIDENCE_EACH * (wild.length - 1)
  );
}

function agreesWith({ reading, conversions }: Sought, source: Source, sources: Sources): boolean {
  return conversions.some((conversion) => reading.agreement(sources, source, conversion) === AGREES);
}

/** The traced cells that the others confirm, or do not dispute. */
function soundAmong(cells: Sought[], traced: Map<Sought, Source>, votes: Votes[]): Map<Sought, Source> {
  const own = cells.map((cell, at) => votes[at].get(traced.get(cell) as Source) ?? 0);
  const held = new Set(cells.flatMap((cell, at) => (own[at] > 1 ? (traced.get(cell) as Source) : [])));
  const isSound = (at: number): boolean =>
    [...votes[at]].every(([source, count]) => count <= 2 * own[at] || held.has(source));
  return new Map(
    cells.flatMap((cell, at) => (traced.has(cell) && isSound(at) ? [[cell, traced.get(cell) as Source] as const] : [])),
  );
}

const rowOf = ({ paper }: Sought): string => `${paper.table?.parts.indexOf(paper.block as Table)} ${paper.cell?.row}`;
const laneOf = ({ paper }: Sought): string => paper.cell?.lane as string;

function votesOn(cells: Sought[], traced: Map<Sought, Source>, sources: Sources): Votes[] {
  const known = cells.filter((cell) => traced.has(cell));
  const sourceOf = (cell: Sought): Source => traced.get(cell) as Source;
  const [rows, lanes] = [rowOf, laneOf].map((keyOf) => groupBy(known, keyOf));
  const sourceAt = new Map(
    [...rows].map(([row, within]) => [row, new Map(within.map((cell) => [laneOf(cell), sourceOf(cell)]))]),
  );
  const ranks = new Map(
    [...groupBy(cells, laneOf).values()].flatMap((lane) => lane.map((cell, rank) => [cell, rank] as const)),
  );
  return cells.map((cell) => {
    const [inRow, inLane] = [rows.get(rowOf(cell)), lanes.get(laneOf(cell))].map((others) =>
      nearest(others ?? [], cell),
    );
    const witnesses = new Map<Source, [Set<Sought>, Set<Sought>]>();
    for (const above of inLane) {
      const corners = sourceAt.get(rowOf(above));
      for (const beside of inRow) {
        const opposite = corners?.get(laneOf(beside));
        const source =
          opposite === undefined ? NONE : fourthCorner(sources, sourceOf(beside), sourceOf(above), opposite);
        if (source === NONE) continue;
        const [besides, aboves] = witnesses.get(source) ?? [new Set(), new Set()];
        witnesses.set(source, [besides.add(beside), aboves.add(above)]);
      }
    }
    // Rectangles that share a corner would all be wrong together.
    const votes: Votes = new Map(
      [...witnesses].map(([source, [a, b]]) => [
        source,
        Math.min(a.size, b.size) + Math.log2(Math.max(a.size, b.size)) / 3,
      ]),
    );
    const steps = inLane.map((other) => ({
      at: (ranks.get(other) as number) - (ranks.get(cell) as number),
      source: sourceOf(other),
    }));
    const next = inEvenSteps(sources, steps);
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

function toPlacement(cell: Sought, votes: Votes, sources: Sources): Placement {
  const ranked = [...votes].sort((a, b) => b[1] - a[1]);
  const weights = ranked.map(([, count]) => count * count * count);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const [[source]] = ranked;
  const { reading, conversions } = cell;
  return {
    hint: { sources: ranked.map(([each]) => each), chances: weights.map((weight) => weight / total) },
    certainty: 1 - 1 / (8 * weights[0]),
    agrees: agreesWith(cell, source, sources),
    isNear: conversions.some(
      (conversion) => reading.asSlipOf(convert(conversion, sources.values[source])) > 2 * reading.chance,
    ),
    isSwap: false,
  };
}

function markSwaps(placed: Map<Sought, Placement>, sources: Sources): void {
  const misfits = [...placed].filter(([, { agrees }]) => !agrees).slice(0, MOST_MISFITS);
  for (const [cell, placement] of misfits) {
    placement.isSwap =
      cell.reading.chance < COMMON && misfits.some(([, other]) => agreesWith(cell, other.hint.sources[0], sources));
  }
}
