// Places each cell of a table by the votes of the others, and tells which are misfits.
import { groupBy } from "../../../core/group.ts";
import { convert } from "./conversions.ts";
import type { Hint } from "./guess.ts";
import { AGREES } from "./likelihood.ts";
import type { Paired } from "./paired.ts";
import { laneOf, rowOf, type Votes, votesOn } from "./rectangles.ts";
import type { Sought } from "./sought.ts";
import type { Source, Sources } from "./sources.ts";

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

const PASSES = 2;
/** A number that is likelier by chance has only one digit that tells. */
const COMMON = 0.017;
/** Two digits that agree make up for each further cell that differs widely. */
const EVIDENCE_EACH = 4;
/** About four numbers of two digits. */
const EVIDENCE_FOR_TABLE = 22;
const MOST_MISFITS = 500;

export function placeCells(
  all: Sought[],
  traced: Map<Sought, Source>,
  paired: Map<Sought, Paired>,
  known: Map<Sought, Placement>,
  sources: Sources,
): Map<Sought, Placement> {
  const placements = new Map<Sought, Placement>();
  for (const cells of groupBy(
    all.filter(({ paper }) => paper.cell),
    ({ paper }) => paper.table,
  ).values()) {
    if (cells.every((cell) => known.has(cell))) continue;
    // A cell that was traced by its value to another's place must not mislead the rest.
    let votes = votesOn(cells, traced, sources);
    for (let pass = 0; pass < PASSES; pass++) votes = votesOn(cells, soundAmong(cells, traced, votes), sources);
    // The pairing follows values more readily, and so only speaks where no rectangle does.
    cells.forEach((cell, at) => {
      const pair = paired.get(cell);
      const isOpen = votes[at].size === 0 && (!traced.has(cell) || (pair && agreesWith(cell, pair.source, sources)));
      if (pair && (isOpen || votes[at].has(pair.source)))
        votes[at].set(pair.source, (votes[at].get(pair.source) ?? 0) + pair.votes);
    });
    withoutRivals(cells, votes, sources);
    const placed = new Map(
      cells.flatMap((cell, at) => (votes[at].size > 0 ? [[cell, toPlacement(cell, votes[at], sources)] as const] : [])),
    );
    markSwaps(placed, sources);
    const strays = [rowOf, laneOf].flatMap((keyOf: (cell: Sought) => unknown) =>
      [...groupBy(placed, ([cell]) => keyOf(cell)).values()].filter(isStray).flat(),
    );
    for (const [cell] of strays) placed.delete(cell);
    // Tables are irregular more often than a number is wildly wrong and yet agrees with something that fits.
    for (const [cell, placement] of placed) {
      if (isWild(placement) && traced.has(cell) && agreesWith(cell, traced.get(cell) as Source, sources))
        placed.delete(cell);
    }
    const isKnown = cells.some((cell) => paired.has(cell)) || isBorneOut([...placed]);
    if (isKnown) for (const [cell, placement] of placed) placements.set(cell, placement);
  }
  return new Map([...placements, ...known]);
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
  const wild = placed.filter(([, placement]) => isWild(placement));
  const telling = placed.filter(([{ reading }, { agrees }]) => agrees && reading.chance < 2 * COMMON);
  return (
    wild.length > 0 &&
    telling.reduce((sum, [{ reading }]) => sum - Math.log(reading.chance), 0) <= EVIDENCE_EACH * (wild.length - 1)
  );
}

/** Whether more agrees than the few chance meetings from which any table's rectangles could be drawn. */
function isBorneOut(placed: [Sought, Placement][]): boolean {
  const agreeing = placed.filter(([, { agrees }]) => agrees);
  return (
    agreeing.length >= 0.4 * placed.length &&
    agreeing.reduce((sum, [{ reading }]) => sum - Math.log(reading.chance), 0) > EVIDENCE_FOR_TABLE
  );
}

function isWild({ agrees, isNear, isSwap }: Placement): boolean {
  return !agrees && !isNear && !isSwap;
}

export function agreesWith({ reading, conversions }: Sought, source: Source, sources: Sources): boolean {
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
      (conversion) => reading.asSlipOf(convert(conversion, sources.values[source])) > reading.chance / 2,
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
