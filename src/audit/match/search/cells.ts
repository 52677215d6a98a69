// Places each cell of a table by the votes of the others, and drops the placements that would raise false alarms.
import { groupBy } from "../../../core/group.ts";
import { type Conversion, convert } from "./conversions.ts";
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
  /**
   * How the cell stands to the likeliest. It is `near` if it could be a slip for it, and `swapped` if its value belongs
   * to another cell that does not have its own either.
   */
  fit: "agrees" | "near" | "swapped" | "wild";
}

/** What is known of a table's cells so far. */
export interface Known {
  traced: Map<Sought, Source>;
  paired: Map<Sought, Paired>;
}

type Placed = [Sought, Placement][];

const PASSES = 2;
/** A number that is likelier by chance has only one digit that tells. */
export const COMMON = 0.017;
/** As logarithms of chance. A number of two digits that agrees gives about 5. */
const EVIDENCE = { table: 22, eachWildCell: 4 };
/** Where fewer of a table's cells agree than this, only a placement as certain as that may contradict one. */
const PATCHY = { share: 0.5, certainty: 0.99 };
/** So many times stronger is the claim of a cell that agrees with the source. It is sure if it is rare, and has no better. */
const AGREEING = { sure: 3, other: 1.5 };
const MOST_MISFITS = 500;

/** `cells` are the numbers of one table, in reading order. */
export function placeCells(cells: Sought[], known: Known, sources: Sources): Placed {
  const votes = electionOf(cells, known, sources);
  const placed: Placed = cells.flatMap((cell, at) =>
    votes[at].size > 0 ? [[cell, toPlacement(cell, votes[at], sources)]] : [],
  );
  markSwaps(placed, sources);
  const lines = [
    ...groupBy(placed, ([cell]) => rowOf(cell)).values(),
    ...groupBy(placed, ([cell]) => laneOf(cell)).values(),
  ];
  const strays = new Set(lines.filter(isStray).flat());
  const isPatchy =
    agreeing(placed).length < PATCHY.share * cells.length && !cells.some((cell) => known.paired.get(cell)?.isByLabels);
  const fitsElsewhere = otherFits(cells, known.traced, sources);
  const kept = placed.filter((entry) => {
    const [cell, { fit, certainty }] = entry;
    return (
      !strays.has(entry) &&
      (fit === "agrees" || !((isPatchy && certainty < PATCHY.certainty) || (fit === "wild" && fitsElsewhere(cell))))
    );
  });
  // Some rectangles can be drawn from the chance meetings of any table with any output.
  const isBorneOut = agreeing(kept).length >= 0.4 * kept.length && evidenceOf(agreeing(kept)) > EVIDENCE.table;
  return isBorneOut || cells.some((cell) => known.paired.has(cell)) ? kept : [];
}

export function agreesWith(sought: Sought, source: Source, sources: Sources): boolean {
  return conversionFor(sought, source, sources) !== undefined;
}

/** The one by which a source agrees with a number, if any. */
export function conversionFor(
  { reading, conversions }: Sought,
  source: Source,
  sources: Sources,
): Conversion | undefined {
  if (source < 0 || source >= sources.count) return undefined;
  return conversions.find((conversion) => reading.agreement(sources, source, conversion) === AGREES);
}

function electionOf(cells: Sought[], { traced, paired }: Known, sources: Sources): Votes[] {
  // A cell that was traced by its value to another's place must not mislead the rest.
  let votes = votesOn(cells, traced, sources);
  for (let pass = 0; pass < PASSES; pass++) {
    const sound = soundAmong(cells, traced, votes);
    if (pass === 0 && cells.every((cell) => sound.has(cell) === traced.has(cell))) break;
    votes = votesOn(cells, sound, sources);
  }
  // The pairing follows values more readily, and so only speaks where no rectangle does.
  cells.forEach((cell, at) => {
    const pair = paired.get(cell);
    if (!pair) return;
    const isOpen = votes[at].size === 0 && (!traced.has(cell) || agreesWith(cell, pair.source, sources));
    if (isOpen || votes[at].has(pair.source))
      votes[at].set(pair.source, (votes[at].get(pair.source) ?? 0) + pair.votes);
  });
  dropRivals(cells, votes, sources);
  return votes;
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

/** A source goes to the cell with the best claim to it, and the sooner to one that agrees with it. */
function dropRivals(cells: Sought[], votes: Votes[], sources: Sources): void {
  const claimOf = (at: number, source: Source): number => {
    const count = votes[at].get(source) as number;
    if (!agreesWith(cells[at], source, sources)) return count;
    const isSure = cells[at].reading.chance < COMMON && count === Math.max(...votes[at].values());
    return count * (isSure ? AGREEING.sure : AGREEING.other);
  };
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

function toPlacement(cell: Sought, votes: Votes, sources: Sources): Placement {
  const ranked = [...votes].sort((a, b) => b[1] - a[1]);
  const weights = ranked.map(([, count]) => count * count * count);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const [[source]] = ranked;
  const { reading, conversions } = cell;
  const isNear = conversions.some(
    (conversion) => reading.asSlipOf(convert(conversion, sources.values[source])) > reading.chance / 2,
  );
  return {
    hint: { sources: ranked.map(([each]) => each), chances: weights.map((weight) => weight / total) },
    certainty: 1 - 1 / (8 * weights[0]),
    fit: agreesWith(cell, source, sources) ? "agrees" : isNear ? "near" : "wild",
  };
}

function markSwaps(placed: Placed, sources: Sources): void {
  const misfits = placed.filter(([, { fit }]) => fit !== "agrees").slice(0, MOST_MISFITS);
  for (const [cell, placement] of misfits) {
    const isSwapped = misfits.some(([, { hint }]) => agreesWith(cell, hint.sources[0], sources));
    if (isSwapped && cell.reading.chance < COMMON) placement.fit = "swapped";
  }
}

/** Whether a row or lane was placed only by common values such as 0 and 1, while much of the rest differs wildly. */
function isStray(placed: Placed): boolean {
  const { length } = placed.filter(([, { fit }]) => fit === "wild");
  const telling = agreeing(placed).filter(([{ reading }]) => reading.chance < 2 * COMMON);
  return length > 0 && evidenceOf(telling) <= EVIDENCE.eachWildCell * (length - 1);
}

/** Whether a cell agrees with another source that fits its row or lane. Tables are more often irregular than wildly wrong. */
function otherFits(cells: Sought[], traced: Map<Sought, Source>, sources: Sources): (cell: Sought) => boolean {
  const { rows, headings } = sources;
  const inRow = (cell: Sought, source: Source): string => `${rowOf(cell)} row ${rows[source]}`;
  const inLane = (cell: Sought, source: Source): string => `${laneOf(cell)} heading ${headings[source]}`;
  const known = cells.filter((cell) => traced.has(cell));
  const usual = new Set(
    known.flatMap((cell) => [inRow, inLane].map((keyOf) => keyOf(cell, traced.get(cell) as Source))),
  );
  return (cell) =>
    [...cell.anchors(), ...(traced.has(cell) ? [traced.get(cell) as Source] : [])].some(
      (source) =>
        (usual.has(inRow(cell, source)) || (cell.reading.chance < COMMON && usual.has(inLane(cell, source)))) &&
        agreesWith(cell, source, sources),
    );
}

function agreeing(placed: Placed): Placed {
  return placed.filter(([, { fit }]) => fit === "agrees");
}

function evidenceOf(placed: Placed): number {
  return placed.reduce((sum, [{ reading }]) => sum - Math.log(reading.chance), 0);
}
