// A cell is reproduced only if its place is identified, and not merely its value. Something other than the value must
// lead to its source, and the table must fit the outputs worse with any other: another cell's, or the one expected there.
import { groupBy } from "../../../core/group.ts";
import type { Aligned } from "./align.ts";
import { agreesWith, COMMON } from "./cells.ts";
import { Layout } from "./layout.ts";
import { laneOf, rowOf } from "./rectangles.ts";
import type { Sought } from "./sought.ts";
import type { Source, Sources } from "./sources.ts";
import type { Judged } from "./verdicts.ts";
import type { Candidate } from "./weigh.ts";

/** Another source for a cell, and how much more regular it makes the table. */
interface Rival {
  source: Source;
  gain: number;
  /** The cell that has it, and would take this cell's. */
  partner?: Sought;
}

const MISPLACED = "may belong to another cell";
/** A rival that gains so much is the cell's true source. One that loses less leaves that open. */
const GAIN = { clear: 4, open: -0.25 };
/** Cells that share neither row nor lane seldom change places. */
const COST_OF_DIAGONAL = 6;
/** The chances, before a cell's value is seen, of a source that is no chance meeting, and of one that is expected. */
const CHANCE = { likely: 0.05, expected: 0.5 };
/** With how many irregular cells on either side each is exchanged: in reading order, and in its lane. */
const REACH = 20;

/** The places of one table's cells. */
export class Places {
  private readonly sources: Sources;
  private readonly layout: Layout;
  private readonly cells = new Map<Sought, Aligned>();
  private readonly candidates = new Map<Source, Candidate>();
  /** The cells that differ from their sources, by source. */
  private readonly claimants = new Map<Source, Sought>();
  private readonly partners = new Map<Sought, Sought[]>();

  /** `table` is in reading order. `judged` holds the verdicts that the values gave. */
  constructor(table: Aligned[], judged: Judged[], sources: Sources) {
    this.sources = sources;
    for (const { sought } of table) {
      const { verdict, candidate } = judged[sought.index];
      if (candidate && verdict === "not-reproduced") this.claimants.set(candidate.source, sought);
    }
    const places = new Map<Sought, Source>();
    for (const aligned of table) {
      const { sought, weights } = aligned;
      const { verdict, candidate } = judged[sought.index];
      // A cell that differs was placed by the others, and is no witness for them.
      if (!candidate || !agreesWith(sought, candidate.source, sources)) continue;
      const isSlight = verdict !== "reproduced" && chanceOf(aligned, candidate.source) < CHANCE.likely;
      if (isSlight && !this.claimants.has(candidate.source)) continue;
      places.set(sought, candidate.source);
      this.cells.set(sought, aligned);
      for (const each of [weights.best.differs, candidate]) if (each) this.candidates.set(each.source, each);
    }
    this.layout = new Layout(places, sources);
    const irregular = [...places.keys()].filter((cell) => !this.layout.isRegular(cell));
    for (const line of [irregular, ...groupBy(irregular, laneOf).values()])
      line.forEach((cell, at) => {
        const near = line.slice(Math.max(0, at - REACH), at + REACH + 1);
        this.partners.set(cell, [...new Set([...(this.partners.get(cell) ?? []), ...near])]);
      });
    this.putRight(irregular);
  }

  verdictOn(cell: Sought, byValue: Judged): Judged {
    if (!this.cells.has(cell)) return byValue;
    const source = this.layout.sourceOf(cell);
    if (!agreesWith(cell, source, this.sources))
      return { verdict: "not-reproduced", candidate: this.candidates.get(source) };
    if (byValue.verdict !== "reproduced") return byValue;
    if (!this.isLedTo(cell)) return { ...byValue, verdict: "plausible" };
    return this.isUnrivalled(cell) ? byValue : { ...byValue, verdict: "plausible", caveat: MISPLACED };
  }

  /** Whether a cell would pass with this source, if it had changed places with `other`. */
  wouldPass(cell: Sought, source: Source, other: Sought): boolean {
    const { layout } = this;
    const [own, others] = [cell, other].map((each) => layout.sourceOf(each));
    layout.move(cell, source);
    layout.move(other, own);
    const passes = this.isLedTo(cell) && layout.gainOf(cell, other) - costOf(cell, other) <= GAIN.open;
    layout.move(cell, own);
    layout.move(other, others);
    return passes;
  }

  private isLedTo(cell: Sought): boolean {
    const source = this.layout.sourceOf(cell);
    return (
      chanceOf(this.cells.get(cell) as Aligned, source) > CHANCE.likely ||
      (isRare(cell) && this.layout.holdOf(cell) > GAIN.clear)
    );
  }

  private isUnrivalled(cell: Sought): boolean {
    return (this.rivalOf(cell)?.gain ?? -Infinity) <= GAIN.open;
  }

  /** The clearest first, since a swap makes its neighbours look irregular too. */
  private putRight(cells: Sought[]): void {
    const suspects = cells.map((cell) => ({ cell, gain: this.rivalOf(cell)?.gain ?? -Infinity }));
    for (const { cell } of suspects.filter(({ gain }) => gain > GAIN.open).sort((a, b) => b.gain - a.gain)) {
      const rival = this.rivalOf(cell);
      if (!rival || rival.gain < GAIN.clear) continue;
      const { source, partner } = rival;
      const claimant = this.claimants.get(this.layout.sourceOf(cell));
      if (partner && isRare(cell) && isRare(partner)) this.layout.exchange(cell, partner);
      else if (claimant && agreesWith(claimant, source, this.sources)) this.layout.move(cell, source);
    }
  }

  private rivalOf(cell: Sought): Rival | undefined {
    const { layout, sources } = this;
    const own = layout.sourceOf(cell);
    const rivals: Rival[] = [];
    for (const partner of this.partners.get(cell) ?? []) {
      const source = layout.sourceOf(partner);
      // Two cells with the same value may each have either source.
      if (agreesWith(cell, source, sources) || agreesWith(partner, own, sources)) continue;
      rivals.push({ source, partner, gain: layout.gainOf(cell, partner) - costOf(cell, partner) });
    }
    const aligned = this.cells.get(cell) as Aligned;
    const source = aligned.weights.best.differs?.source;
    if (
      this.claimants.has(own) &&
      source !== undefined &&
      chanceOf(aligned, source) > CHANCE.expected &&
      !agreesWith(cell, source, sources)
    ) {
      rivals.push({ source, gain: layout.move(cell, source) });
      layout.move(cell, own);
    }
    return rivals.sort((a, b) => b.gain - a.gain)[0];
  }
}

/** A value such as 0 or 1 may have been given any of its many sources. */
function isRare({ reading }: Sought): boolean {
  return reading.chance < 2 * COMMON;
}

function costOf(one: Sought, other: Sought): number {
  return rowOf(one) === rowOf(other) || laneOf(one) === laneOf(other) ? 0 : COST_OF_DIAGONAL;
}

function chanceOf({ expectation: { guess } }: Aligned, source: Source): number {
  return guess.sources.reduce((sum, each, at) => sum + (each === source ? guess.chances[at] : 0), 0);
}

/** For each cell of a table, the places of that table. Quoted output has none, as it is pasted whole. */
export function placesOf(aligned: Aligned[], judged: Judged[], sources: Sources): Map<Sought, Places> {
  const cells = aligned.filter(({ sought: { paper } }) => paper.cell && paper.block.role !== "output");
  return new Map(
    [...groupBy(cells, ({ sought }) => sought.paper.table).values()].flatMap((table) => {
      const places = new Places(table, judged, sources);
      return table.map(({ sought }) => [sought, places] as const);
    }),
  );
}
