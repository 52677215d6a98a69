// Aligns the paper's numbers with the outputs', as one sequence with another. A sweep forwards tells each number what
// those before it say of its source, and a sweep backwards what those after it say. Neither has seen the number's own
// value, so a value that agrees there is evidence, and one that differs is a finding.
import { groupBy } from "../../../core/group.ts";
import { type Placement, placeCells } from "./cells.ts";
import { addTo, emptyHint, type Guess, Guesser, type Hint } from "./guess.ts";
import { Kinds } from "./kinds.ts";
import { type Habits, IN_CLAUSE, IN_LANE, IN_PARAGRAPH, IN_ROW, IN_SENTENCE, spread } from "./neighbours.ts";
import { type Paired, pairTables } from "./paired.ts";
import { hasSubjectBetween } from "./quantities.ts";
import { placeQuotations } from "./quotations.ts";
import { Rates } from "./rates.ts";
import type { Sought } from "./sought.ts";
import { ECHOED, type Source, type Sources } from "./sources.ts";
import { beliefOf, type Expectation, totalOf, type Weights, weigh } from "./weigh.ts";
import { Wording } from "./wording.ts";

export interface Aligned {
  sought: Sought;
  expectation: Expectation;
  weights: Weights;
  paired?: Paired;
}

interface Link {
  to: number;
  steps: number;
  habits: Habits;
  /** How much of what is left to say this neighbour may say. */
  trust: number;
}

/** What one direction's neighbours say. */
interface Message {
  hints: Hint[];
  /** The chance that one in the same sentence has a source. */
  company: number;
}

const ROUNDS = 3;
const MOST_LINKS = 4;
const MOST_BELIEVED = 12;
/** The chance that a sentence puts two numbers together as a table does. */
const AS_IN_TABLE = 0.45;
const SLIGHT = 0.01;
const NO_GUESS: Guess = { sources: [], chances: [], elsewhere: 0 };
const TRACED = 0.9;
const SETTLED = 0.97;
/** For a source that another number of the same sentence or table was traced to. */
const TAKEN = 0.03;
/** A knitted copy of a sentence fits it best of all, and would hide the output that computes its number. */
const AS_ECHO = 1e-6;

export function align(all: Sought[], sources: Sources): Aligned[] {
  const aligner = new Aligner(all, sources);
  let aligned = aligner.round();
  for (let round = 1; round < ROUNDS; round++) {
    aligner.learnFrom(aligned);
    aligned = aligner.round();
  }
  return aligned;
}

class Aligner {
  private readonly all: Sought[];
  private readonly sources: Sources;
  private readonly wording: Wording;
  private readonly kinds: Kinds;
  private readonly guesser: Guesser;
  private readonly chains: Link[][][][];
  private paired?: Map<Sought, Paired>;
  private readonly quotations: Map<Sought, Placement>;
  private rates = new Rates();
  private placements: Map<Sought, Placement>;
  /** The cells that agree with a source that the rest of their table leaves in no doubt. They need no further sweeps. */
  private readonly settled: Map<Sought, Source>;
  /** For each table and sentence, the values of the numbers that were traced to each source. */
  private taken = new Map<unknown, Map<Source, number>>();
  private company: number[] = [];

  constructor(all: Sought[], sources: Sources) {
    this.all = all;
    this.sources = sources;
    this.wording = new Wording(sources, all);
    this.kinds = new Kinds(sources);
    this.guesser = new Guesser(sources);
    this.quotations = placeQuotations(all, sources);
    this.placements = this.quotations;
    this.settled = new Map([...this.quotations].map(([sought, { hint }]) => [sought, hint.sources[0]]));
    this.chains = [chainsOf(all, 1), chainsOf(all.toReversed(), -1)];
  }

  round(): Aligned[] {
    const forwards = this.sweep(this.all, this.chains[0]);
    const backwards = this.sweep(this.all.toReversed(), this.chains[1]);
    return this.all.map((sought, at) => {
      this.company[at] = Math.max(forwards[at].company, backwards[at].company);
      const expectation = this.expect(sought, [...forwards[at].hints, ...backwards[at].hints], this.company[at]);
      return {
        sought,
        expectation,
        weights: weigh(this.sources, sought.reading, expectation),
        paired: this.paired?.get(sought),
      };
    });
  }

  learnFrom(aligned: Aligned[]): void {
    const traced = new Map<Sought, Source>();
    for (const { sought, weights } of aligned) {
      const { agrees, differs, quoted } = weights.best;
      const enough = TRACED * totalOf(weights);
      if (agrees && weights.agrees > enough) traced.set(sought, agrees.source);
      else if (quoted && weights.quoted > enough) traced.set(sought, quoted.source);
      else if (differs && differs.weight > enough) traced.set(sought, differs.source);
    }
    this.paired ??= pairTables(this.all, traced, this.wording, this.sources);
    const known = { traced, paired: this.paired };
    const tables = [
      ...groupBy(
        this.all.filter(({ paper }) => paper.cell),
        ({ paper }) => paper.table,
      ).values(),
    ];
    const open = tables.filter((cells) => cells.some((cell) => !this.quotations.has(cell)));
    this.placements = new Map([...open.flatMap((cells) => placeCells(cells, known, this.sources)), ...this.quotations]);
    this.settled.clear();
    for (const [sought, { hint, certainty, fit }] of this.placements) {
      if (certainty * hint.chances[0] > TRACED) traced.set(sought, hint.sources[0]);
      if (certainty * hint.chances[0] > SETTLED && fit === "agrees") this.settled.set(sought, hint.sources[0]);
    }
    const circles = [...groupBy(traced, ([sought]) => circleOf(sought))];
    this.taken = new Map(
      circles.map(([circle, within]) => [
        circle,
        new Map(within.map(([{ reading }, source]) => [source, reading.number.value])),
      ]),
    );
    this.wording.learnFrom(traced);
    this.rates = new Rates(
      this.all,
      aligned.map(({ weights }) => weights),
      this.company,
    );
  }

  private sweep(order: Sought[], chains: Link[][][]): Message[] {
    const beliefs: Hint[] = [];
    const messages: Message[] = [];
    // With a great deal of output, even a rare number's anchors are each unlikely until a neighbour confirms one.
    const least = Math.min(0.003, 10 / this.sources.count);
    for (const sought of order) {
      const { index } = sought;
      const settled = this.settled.get(sought);
      if (settled !== undefined) {
        beliefs[index] = { sources: [settled], chances: [1] };
        messages[index] = { hints: [], company: 1 };
        continue;
      }
      const message = this.messageAlong(chains[index], beliefs);
      messages[index] = message;
      beliefs[index] = emptyHint();
      if (isSlight(sought)) continue;
      const expectation = this.expect(sought, message.hints, message.company);
      beliefs[index] = beliefOf(
        weigh(this.sources, sought.reading, expectation),
        expectation.guess,
        MOST_BELIEVED,
        least,
      );
    }
    return messages;
  }

  private messageAlong(chains: Link[][], beliefs: Hint[]): Message {
    let company = 0;
    const hints = chains.map((chain) => {
      const hint = emptyHint();
      let left = 1;
      for (const { to, steps, habits, trust } of chain) {
        if (left < 0.1) break;
        const { sources, chances } = beliefs[to];
        const partners =
          habits !== IN_SENTENCE || Math.abs(steps) > 1
            ? undefined
            : steps > 0
              ? this.wording.following
              : this.wording.preceding;
        const sum = chances.reduce((total, chance) => total + chance, 0);
        sources.forEach((source, at) => {
          if (chances[at] < 0.01 * chances[0] && chances[0] > 0.2) return;
          const chance = left * trust * chances[at];
          const partner = partners?.get(source);
          if (partner !== undefined) addTo(hint, partner, AS_IN_TABLE * chance);
          spread(
            this.sources,
            hint,
            source,
            partner === undefined ? chance : (1 - AS_IN_TABLE) * chance,
            steps,
            habits,
          );
        });
        if (habits === IN_SENTENCE || habits === IN_CLAUSE) company = Math.max(company, sum);
        left *= 1 - trust * sum;
      }
      return hint;
    });
    return { hints, company };
  }

  private expect(sought: Sought, hints: Hint[], company: number): Expectation {
    const { wording, rates } = this;
    if (isSlight(sought) && company < 0.5)
      return { guess: NO_GUESS, conversions: [], absent: 0.99, wrong: 0, isSwap: false };
    const placement = this.placements.get(sought);
    const expecting = (guess: Guess): Expectation => ({
      guess: placement ? withPlacement(guess, placement) : guess,
      conversions: sought.conversions,
      absent: (1 - (placement?.certainty ?? 0)) * rates.absent(sought, company),
      wrong: rates.wrong(sought),
      isSwap: placement?.fit === "swapped",
    });
    if (placement && this.settled.has(sought))
      return expecting({ sources: [], chances: [], elsewhere: 1 / this.sources.count });
    const also = [...sought.anchors(), ...this.kinds.listed(sought.quantity)];
    const { value } = sought.reading.number;
    const taken = this.taken.get(circleOf(sought));
    const guess = this.guesser.combine(
      [...hints, wording.hintFor(sought)],
      also,
      (source) =>
        (this.sources.origins[source] === ECHOED ? AS_ECHO : this.kinds.factorOf(sought.quantity, source)) *
        (taken?.has(source) && taken.get(source) !== value ? TAKEN : 1),
    );
    return expecting(guess);
  }
}

/** Such as the 2 of a formula. It tells its neighbours nothing, and is sought only beside one that was traced. */
function isSlight({ paper, reading }: Sought): boolean {
  return paper.doubt !== undefined && !paper.cell && reading.chance > SLIGHT;
}

function circleOf({ paper }: Sought): unknown {
  return paper.cell ? paper.block : paper.passage;
}

function withPlacement(guess: Guess, { hint, certainty }: Placement): Guess {
  const doubt = 1 - certainty;
  return {
    sources: hint.sources.concat(guess.sources),
    chances: hint.chances.map((chance) => certainty * chance).concat(guess.chances.map((chance) => doubt * chance)),
    elsewhere: doubt * guess.elsewhere,
  };
}

/** For each number, those that come before it in this order, nearest first: one chain along the text, or one along a table's row and one along its lane. */
function chainsOf(order: Sought[], direction: number): Link[][][] {
  const chains: Link[][][] = [];
  const lanes = new Map<unknown, Map<string, number[]>>();
  order.forEach(({ index, paper }, at) => {
    const { block, cell, passage } = paper;
    const earlier = order.slice(Math.max(0, at - MOST_LINKS), at).reverse();
    const along = earlier.map((other, distance) => {
      const link = (habits: Habits, trust: number): Link => ({
        to: other.index,
        steps: direction * (distance + 1),
        habits,
        trust,
      });
      const isSameBlock = other.paper.block === block;
      if (cell && isSameBlock && other.paper.cell?.row === cell.row) return link(IN_ROW, 0.85);
      if (other.paper.passage === passage)
        return link(hasSubjectBetween(paper, other.paper) ? IN_CLAUSE : IN_SENTENCE, 0.9);
      return link(IN_PARAGRAPH, isSameBlock ? 0.6 : 0.3);
    });
    chains[index] = [along];
    if (!cell) return;
    const inTable = lanes.get(block) ?? new Map<string, number[]>();
    const lane = inTable.get(cell.lane) ?? [];
    chains[index].push(
      lane.map((to, distance) => ({ to, steps: direction * (distance + 1), habits: IN_LANE, trust: 0.85 })),
    );
    lanes.set(block, inTable.set(cell.lane, [index, ...lane].slice(0, MOST_LINKS)));
  });
  return chains;
}
