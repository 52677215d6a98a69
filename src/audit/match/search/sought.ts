// The paper's numbers as they are searched for, each with the sources that could anchor it.

import { hasDecimals, type PrintedNumber } from "../../../formats/numbers/printed.ts";
import type { PaperNumber } from "../../../formats/paper/numbers.ts";
import { EXP } from "../scales.ts";
import { type Conversion, conversionsFor, rangeBefore } from "./conversions.ts";
import { AGREES, Reading } from "./likelihood.ts";
import { type QuantityKind, quantityOf } from "./quantities.ts";
import { ECHOED, type Source, type Sources } from "./sources.ts";

export interface Sought {
  /** Its place among all that are sought. */
  index: number;
  paper: PaperNumber;
  reading: Reading;
  /** Whether the paper gives it only roughly, as in "about 1,300". */
  isHedged: boolean;
  conversions: Conversion[];
  quantity?: QuantityKind;
  /** Some of the sources that agree with it: all if they are few, and otherwise those near which its neighbours agree too. */
  anchors(): Source[];
}

const MOST_ANCHORS = 16;
const MOST_TRIED = 3000;
const NEIGHBOURS = [-2, -1, 1, 2];
const REACH = 8;
const HEDGE =
  /(?:\b(?:about|approximately|approx\.|around|roughly|nearly|almost|close to|over|under|above|below|(?:more|less|fewer|greater) than|at (?:least|most)|up to|some)|[~≈∼]) ?[$€£]?$/i;

export function toSought(numbers: PaperNumber[], sources: Sources): Sought[] {
  const all: Sought[] = numbers.map((paper, index): Sought => {
    const isHedged = !paper.cell && HEDGE.test(paper.before.slice(-20));
    const conversions = conversionsFor(paper);
    const reading = new Reading(
      isHedged ? roughly(paper.number) : paper.number,
      conversions.some(({ scale }) => scale === EXP),
    );
    let found: Source[] | undefined;
    const anchors = (): Source[] => {
      found ??= anchorsOf(
        sources,
        reading,
        conversions,
        NEIGHBOURS.flatMap((step) => (numbers[index + step]?.block === paper.block ? all[index + step] : [])),
      );
      return found;
    };
    return {
      index,
      paper,
      reading,
      isHedged,
      conversions,
      quantity: quantityOf(paper),
      anchors,
    };
  });
  return all;
}

function anchorsOf(sources: Sources, reading: Reading, conversions: Conversion[], neighbours: Sought[]): Source[] {
  const { low, high, bound, value } = reading.number;
  const agreeing: Source[] = [];
  const mostTried = reading.chance > 0.02 ? 4 * MOST_ANCHORS : MOST_TRIED;
  for (const conversion of conversions) {
    sources.between(...rangeBefore(conversion, bound && value > 0 ? Math.max(0, low) : low, high), (source) => {
      if (sources.origins[source] !== ECHOED && reading.agreement(sources, source, conversion) === AGREES)
        agreeing.push(source);
      return agreeing.length < mostTried;
    });
  }
  if (agreeing.length <= MOST_ANCHORS) return agreeing;
  const rare = neighbours.filter((neighbour) => neighbour.reading.chance < 0.02);
  const supportOf = (source: Source): number =>
    rare.reduce(
      (sum, neighbour) => sum - (agreesNear(sources, neighbour, source) ? Math.log(neighbour.reading.chance) : 0),
      0,
    );
  return agreeing
    .map((source) => ({ source, support: supportOf(source) + Math.log(sources.weightOf(source)) }))
    .sort((a, b) => b.support - a.support)
    .slice(0, MOST_ANCHORS)
    .map(({ source }) => source);
}

function agreesNear({ values, count }: Sources, { reading, conversions }: Sought, near: Source): boolean {
  return conversions.some((conversion) => {
    const [low, high] = rangeBefore(conversion, reading.number.low, reading.number.high);
    for (let source = Math.max(0, near - REACH); source < Math.min(count, near + REACH); source++) {
      if (values[source] >= low && values[source] <= high && source !== near) return true;
    }
    return false;
  });
}

/** The zeros that end a rough whole number are no digits. */
export function roughly(number: PrintedNumber): PrintedNumber {
  const zeros = /^[^.]*?[1-9]([0,]*)$/.exec(number.text)?.[1].replaceAll(",", "").length ?? 0;
  const half = Number(`5.000000001e${zeros - 1}`);
  return zeros === 0 || number.bound || hasDecimals(number)
    ? number
    : { ...number, low: number.value - half, high: number.value + half };
}
