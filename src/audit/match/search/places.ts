// A cell is reproduced only if its place is identified, and not merely its value. Something other than the value must
// lead to its source, and the table must fit the outputs worse with any other: another cell's, or the one expected there.
import { groupBy } from "../../../core/group.ts";
import type { Aligned } from "./align.ts";
import { agreesWith, COMMON, conversionFor } from "./cells.ts";
import { Layout } from "./layout.ts";
import { quantityNamed } from "./quantities.ts";
import { laneOf, rowOf } from "./rectangles.ts";
import type { Sought } from "./sought.ts";
import { NONE, type Source, type Sources } from "./sources.ts";
import type { Judged } from "./verdicts.ts";
import type { WeighedSource } from "./weigh.ts";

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
/** The share of the other values of a row or lane that must be traced with a cell. */
const COMPANY = 1 / 3;
/** With how many irregular cells on either side each is exchanged: in reading order, and in its lane. */
const REACH = 20;

/** The places of one table's cells. */
export class Places {
  private readonly sources: Sources;
  private readonly layout: Layout;
  private readonly cells: Map<Sought, Aligned>;
  private readonly accompanied: Set<Sought>;
  /** The cells that differ from their sources, by source. */
  private readonly claimants = new Map<Source, Sought>();
  /** For each irregular cell, those that it might have changed places with. */
  private readonly partners = new Map<Sought, Sought[]>();
  /** For each cell that was found in another's place, its true source. */
  private readonly corrections = new Map<Sought, WeighedSource>();

  /** `table` is in reading order. `judged` holds the verdicts that the values gave. */
  constructor(table: Aligned[], judged: Judged[], sources: Sources) {
    this.sources = sources;
    this.cells = new Map(table.map((aligned) => [aligned.sought, aligned]));
    this.accompanied = accompaniedIn(table, judged, sources);
    for (const { sought } of table) {
      const { verdict, candidate } = judged[sought.index];
      if (candidate && verdict === "not-reproduced") this.claimants.set(candidate.source, sought);
    }
    const places = new Map(table.flatMap((aligned) => this.firstPlace(aligned, judged[aligned.sought.index])));
    this.layout = new Layout(places, sources);
    const irregular = [...places].flatMap(([cell, source]) =>
      source === NONE || this.layout.isRegular(cell) ? [] : cell,
    );
    // Outputs often hold a result twice, and a table that is traced to both looks irregular.
    for (const cell of irregular) this.layout.move(cell, this.bestHeld(cell, places.get(cell) as Source).source);
    for (const line of [irregular, ...groupBy(irregular, laneOf).values()])
      line.forEach((cell, at) => {
        const near = line.slice(Math.max(0, at - REACH), at + REACH + 1);
        this.partners.set(cell, [...new Set([...(this.partners.get(cell) ?? []), ...near])]);
      });
    this.putRight(irregular);
  }

  verdictOn(cell: Sought, byValue: Judged): Judged {
    const { verdict, candidate } = byValue;
    const correction = this.corrections.get(cell);
    if (correction) return { verdict: "not-reproduced", candidate: correction };
    const agreeing = verdict === "not-reproduced" && this.agreeingAsWell(cell, candidate?.source as Source);
    if (agreeing) return { verdict: "plausible", candidate: agreeing, caveat: MISPLACED };
    if (verdict !== "reproduced") return byValue;
    if (!this.isLedTo(cell, candidate?.source as Source)) return { ...byValue, verdict: "plausible" };
    return (this.rivalOf(cell)?.gain ?? -Infinity) > GAIN.open
      ? { ...byValue, verdict: "plausible", caveat: MISPLACED }
      : byValue;
  }

  /** Whether a cell would pass with this source, if it had changed places with `other`. */
  wouldPass(cell: Sought, source: Source, other: Sought): boolean {
    const { layout } = this;
    const [own, others] = [cell, other].map((each) => layout.sourceOf(each));
    layout.move(cell, source);
    layout.move(other, own);
    const passes = this.isLedTo(cell, source) && layout.gainOf(cell, other) <= GAIN.open;
    layout.move(cell, own);
    layout.move(other, others);
    return passes;
  }

  /** A cell that differs was placed by the others, and so is no witness for them. */
  private firstPlace(aligned: Aligned, { verdict, candidate }: Judged): [Sought, Source][] {
    const { sought } = aligned;
    if (verdict === "not-reproduced") return [[sought, NONE]];
    if (!candidate || !agreesWith(sought, candidate.source, this.sources)) return [];
    const { source } = candidate;
    const isSlight = verdict !== "reproduced" && chanceOf(aligned, source) < CHANCE.likely;
    return isSlight && !this.claimants.has(source) ? [] : [[sought, source]];
  }

  /** Among this source and those that agree with the cell. */
  private bestHeld(cell: Sought, also: Source): { source: Source; hold: number } {
    const held = [also, ...cell.anchors()].map((source) => ({ source, hold: this.layout.holdOf(cell, source) }));
    return held.reduce((best, each) => (each.hold > best.hold ? each : best));
  }

  /** A source that agrees with a cell and fits its place, hardly worse than the one that differs. */
  private agreeingAsWell(cell: Sought, differing: Source): WeighedSource | undefined {
    const { source, hold } = this.bestHeld(cell, NONE);
    const fits = hold > Math.max(GAIN.clear, this.layout.holdOf(cell, differing) - GAIN.clear);
    return fits ? this.candidateFor(cell, source) : undefined;
  }

  private candidateFor(cell: Sought, source: Source): WeighedSource {
    return { source, conversion: conversionFor(cell, source, this.sources) ?? cell.conversions[0], weight: 1 };
  }

  private isLedTo(cell: Sought, source: Source): boolean {
    if (!this.accompanied.has(cell)) return false;
    if (chanceOf(this.cells.get(cell) as Aligned, source) > CHANCE.likely) return true;
    return isRare(cell) && this.layout.holdOf(cell, this.layout.sourceOf(cell)) > GAIN.clear;
  }

  /** The clearest first, since a swap makes its neighbours look irregular too. */
  private putRight(cells: Sought[]): void {
    const suspects = cells.map((cell) => ({ cell, gain: this.rivalOf(cell)?.gain ?? -Infinity }));
    for (const { cell } of suspects.filter(({ gain }) => gain > GAIN.open).sort((a, b) => b.gain - a.gain)) {
      const rival = this.rivalOf(cell);
      if (!rival || rival.gain < GAIN.clear) continue;
      const { source, partner } = rival;
      const own = this.layout.sourceOf(cell);
      const claimant = this.claimants.get(own);
      const pair = partner ? [cell, partner] : [];
      if (
        partner &&
        pair.every(({ reading }) => reading.chance < COMMON) &&
        pair.some((each) => this.accompanied.has(each))
      ) {
        this.correct(cell, source, partner);
        this.correct(partner, own, cell);
      } else if (!partner && claimant && agreesWith(claimant, source, this.sources))
        this.correct(cell, source, claimant);
    }
  }

  /** `holder` is the cell that has the value of this source. */
  private correct(cell: Sought, source: Source, holder: Sought): void {
    this.layout.move(cell, source);
    if (agreesWith(cell, source, this.sources)) this.corrections.delete(cell);
    else this.corrections.set(cell, this.candidateFor(holder, source));
  }

  /** Whether the heading of its own source names what the cell is, such as a deviation, and that of the other does not. */
  private isHeadedFor({ quantity }: Sought, own: Source, other: Source): boolean {
    const { labels, headings } = this.sources;
    const names = (source: Source): boolean => quantityNamed(labels.texts[headings[source]] ?? "") === quantity;
    return quantity !== undefined && names(own) && !names(other);
  }

  private rivalOf(cell: Sought): Rival | undefined {
    const { layout, sources } = this;
    const own = layout.sourceOf(cell);
    const rivals: Rival[] = [];
    for (const partner of this.partners.get(cell) ?? []) {
      const source = layout.sourceOf(partner);
      // Two cells with the same value may each have either source.
      if (partner === cell || agreesWith(cell, source, sources) || agreesWith(partner, own, sources)) continue;
      if (this.isHeadedFor(cell, own, source) || this.isHeadedFor(partner, source, own)) continue;
      rivals.push({ source, partner, gain: layout.gainOf(cell, partner) - costOf(cell, partner) });
    }
    const aligned = this.cells.get(cell) as Aligned;
    const source = aligned.weights.best.differs?.source;
    if (source !== undefined && chanceOf(aligned, source) > CHANCE.expected && !agreesWith(cell, source, sources))
      rivals.push({ source, gain: layout.holdOf(cell, source) - layout.holdOf(cell, own) });
    return rivals.sort((a, b) => b.gain - a.gain)[0];
  }
}

/** The cells whose row or lane was largely traced to the same file, and not by common values alone. */
function accompaniedIn(table: Aligned[], judged: Judged[], sources: Sources): Set<Sought> {
  const cells = table.map(({ sought }) => sought);
  const fileOf = ({ index }: Sought): string =>
    sources.pieces[sources.blockOf(judged[index].candidate?.source as Source).piece].file;
  // A value that is repeated agrees as easily the second time.
  const valuesIn = (line: Sought[]): number => new Set(line.map(({ reading }) => reading.number.value)).size;
  const lines = [...groupBy(cells, rowOf).values(), ...groupBy(cells, laneOf).values()];
  return new Set(
    lines.flatMap((line) => {
      const traced = line.filter(({ index }) => judged[index].verdict.endsWith("reproduced"));
      const isCompany = (group: Sought[]): boolean =>
        group.length > 1 && group.some(isRare) && valuesIn(group) - 1 >= COMPANY * (valuesIn(line) - 1);
      return [...groupBy(traced, fileOf).values()].filter(isCompany).flat();
    }),
  );
}

/** A value such as 0 or 1 may have been given any of its many sources. */
function isRare({ reading }: Sought): boolean {
  return reading.chance < 2 * COMMON;
}

/** One group's deviation and the next group's mean share a row, but are as far apart as two opposite corners. */
function costOf(one: Sought, other: Sought): number {
  const [a, b] = [one.paper, other.paper];
  const isInRow = rowOf(one) === rowOf(other) && (a.passage === b.passage || a.cell?.slot === b.cell?.slot);
  return isInRow || laneOf(one) === laneOf(other) ? 0 : COST_OF_DIAGONAL;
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
