// How regularly a table's cells lie among the outputs. Cells of one row or lane have sources that are akin, and the
// step from one's source to another's recurs: from an estimate to its error, or from one model to the next.
import { groupBy } from "../../../core/group.ts";
import { stemsOf } from "./labels.ts";
import { laneOf, rowOf, slotOf } from "./rectangles.ts";
import type { Sought } from "./sought.ts";
import { NONE, type Source, type Sources } from "./sources.ts";

/** Two cells of one row or lane. */
interface Link {
  from: Sought;
  to: Sought;
  /** How many of the links of its kind take each step. */
  tally: Map<number, number>;
}

/** How many cells on either side are linked. */
const REACH = 3;
/** Sources are not akin for sharing a block or label with more numbers than this, as in a data set. */
const MOST_AKIN = 500;
/** In rows. Sources that are nearer are the more akin for it. */
const FURTHEST = 128;
/** Roughly in bits, as the steps are. */
const WORTH = { row: 2, label: 2, heading: 2, block: 0.5, near: 0.4, order: 0.4, word: 3 };

export class Layout {
  private readonly sources: Sources;
  private readonly places = new Map<Sought, Source>();
  private readonly links = new Map<Sought, Link[]>();
  private readonly stems = new Map<string, string[]>();

  /** `places` are in reading order. */
  constructor(places: Map<Sought, Source>, sources: Sources) {
    this.sources = sources;
    const tallies = new Map<string, Map<number, number>>();
    const link = (lineOf: (cell: Sought) => unknown, kindOf: (from: Sought, to: Sought) => string): void => {
      for (const line of groupBy(places.keys(), lineOf).values())
        line.forEach((from, at) => {
          for (const to of line.slice(at + 1, at + 1 + REACH)) {
            const kind = kindOf(from, to);
            const made: Link = { from, to, tally: tallies.get(kind) ?? new Map() };
            tallies.set(kind, made.tally);
            for (const cell of [from, to]) this.links.get(cell)?.push(made);
          }
        });
    };
    for (const cell of places.keys()) this.links.set(cell, []);
    link(rowOf, (from, to) =>
      from.paper.passage === to.paper.passage
        ? `slots ${slotOf(from)} ${slotOf(to)}`
        : `lanes ${laneOf(from)} ${laneOf(to)}`,
    );
    link(laneOf, (from, to) => `rows ${rowOf(from)} ${rowOf(to)}`);
    for (const [cell, source] of places) this.move(cell, source);
  }

  sourceOf(cell: Sought): Source {
    return this.places.get(cell) ?? NONE;
  }

  /** Gives a cell another source, or NONE. Returns how much more regular the table has become. */
  move(cell: Sought, source: Source): number {
    const before = this.count(cell, -1);
    this.places.set(cell, source);
    return before + this.count(cell, 1);
  }

  exchange(one: Sought, other: Sought): number {
    const source = this.sourceOf(one);
    return this.move(one, this.sourceOf(other)) + this.move(other, source);
  }

  /** What the table would gain by that exchange. */
  gainOf(one: Sought, other: Sought): number {
    const gain = this.exchange(one, other);
    this.exchange(one, other);
    return gain;
  }

  /** How much more regular the table is if the cell has this source than if it has none. */
  holdOf(cell: Sought, source: Source): number {
    const own = this.sourceOf(cell);
    this.move(cell, NONE);
    const hold = this.move(cell, source);
    this.move(cell, own);
    return hold;
  }

  /** Whether it has several links, and each takes a step that recurs. */
  isRegular(cell: Sought): boolean {
    const isWhole = ({ from, to }: Link): boolean => this.sourceOf(from) !== NONE && this.sourceOf(to) !== NONE;
    const recurs = ({ from, to, tally }: Link): boolean =>
      (tally.get(stepOf(this.sourceOf(from), this.sourceOf(to), this.sources)) ?? 0) > 2;
    const links = this.links.get(cell)?.filter(isWhole) ?? [];
    return links.length > REACH && links.every(recurs);
  }

  /** Adds a cell's links to the tallies, or takes them off. */
  private count(cell: Sought, by: 1 | -1): number {
    const source = this.sourceOf(cell);
    if (source === NONE) return 0;
    let change = by * this.wordsShared(cell, source);
    for (const link of this.links.get(cell) ?? []) {
      const from = this.sourceOf(link.from);
      const to = this.sourceOf(link.to);
      if (from === NONE || to === NONE) continue;
      const step = stepOf(from, to, this.sources);
      const count = link.tally.get(step) ?? 0;
      link.tally.set(step, count + by);
      change += by * kinshipOf(from, to, this.sources) + orderIn(count + by) - orderIn(count);
    }
    return change;
  }

  private wordsShared({ paper: { cell } }: Sought, source: Source): number {
    const { labels, rowLabels, rows, headings } = this.sources;
    const ours = [rowLabels[rows[source]], headings[source]].flatMap((label) => this.stemsIn(labels.texts[label]));
    const printed = [cell?.rowLabel, cell?.heading].flatMap((text = "") => this.stemsIn(text));
    return WORTH.word * printed.filter((stem) => ours.some((short) => stem.startsWith(short))).length;
  }

  private stemsIn(text: string): string[] {
    if (!this.stems.has(text)) this.stems.set(text, stemsOf(text));
    return this.stems.get(text) as string[];
  }
}

/** So many rows down, and from one heading to another, as one key. */
function stepOf(from: Source, to: Source, { rows, headings }: Sources): number {
  return (rows[to] - rows[from]) * 1e7 + headings[to] - headings[from];
}

/** How much more orderly so many equal steps are than as many different ones. */
function orderIn(count: number): number {
  return count > 1 ? count * Math.log2(count) : 0;
}

function kinshipOf(one: Source, other: Source, sources: Sources): number {
  const { rows, rowLabels, rowCounts, headings, headedCounts } = sources;
  const label = rowLabels[rows[one]];
  const block = sources.blockOf(one);
  return (
    WORTH.near * Math.max(0, Math.log2(FURTHEST / (1 + Math.abs(rows[one] - rows[other])))) +
    (one < other ? WORTH.order : 0) +
    (rows[one] === rows[other] ? WORTH.row : 0) +
    (label === rowLabels[rows[other]] && rowCounts[label] <= MOST_AKIN ? WORTH.label : 0) +
    (headings[one] === headings[other] && headedCounts[headings[one]] <= MOST_AKIN ? WORTH.heading : 0) +
    (block === sources.blockOf(other) && block.end - block.start <= MOST_AKIN ? WORTH.block : 0)
  );
}
