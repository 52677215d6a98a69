// Where a number's source is likely to be, before its value is looked at.
import type { Source, Sources } from "./sources.ts";

/** Chances for some sources. What is left of 1 is spread over all, by their weights. A source may be listed more than once. */
export interface Hint {
  sources: Source[];
  chances: number[];
}

/** Each source once, and the chance of each of the others. All together add up to 1. */
export interface Guess extends Hint {
  elsewhere: number;
}

/** Hints are seldom independent, and one may mislead, so their product does not decide alone. */
const SHARES = { product: 0.85, mean: 0.13, even: 0.02 };

export function emptyHint(): Hint {
  return { sources: [], chances: [] };
}

export function addTo(hint: Hint, source: Source, chance: number): void {
  hint.sources.push(source);
  hint.chances.push(chance);
}

export class Guesser {
  private readonly all: Sources;
  /** For each source in the guess under way, one more than its place there. */
  private readonly slots: Int32Array;
  private product = new Float64Array(1024);
  private mean = new Float64Array(1024);
  private own = new Float64Array(1024);
  private usual = new Float64Array(1024);

  constructor(all: Sources) {
    this.all = all;
    this.slots = new Int32Array(all.count);
  }

  /** `weightOf` scales a source's chance, and is 1 on average. The `also` are listed even if nothing hints at them. */
  combine(hints: Hint[], also: Source[], weightOf: (source: Source) => number): Guess {
    const { slots, all } = this;
    const { count } = all;
    const sources: Source[] = [];
    const telling = hints.filter((hint) => hint.sources.length > 0);
    for (const listed of [also, ...telling.map((hint) => hint.sources)]) {
      for (const source of listed) slots[source] ||= sources.push(source);
    }
    const { length } = sources;
    if (length > this.own.length)
      [this.product, this.mean, this.own, this.usual] = [0, 1, 2, 3].map(() => new Float64Array(2 * length));
    const { product, mean, own, usual } = this;
    let unlisted = 1;
    for (let at = 0; at < length; at++) {
      usual[at] = all.weightOf(sources[at]) / count;
      unlisted -= usual[at];
    }
    // Until the end, chances are multiples of the usual one.
    let [productElsewhere, meanElsewhere] = [1, telling.length === 0 ? 1 : 0];
    product.fill(productElsewhere, 0, length);
    mean.fill(meanElsewhere, 0, length);
    for (const hint of telling) {
      own.fill(0, 0, length);
      let left = 1;
      for (let at = 0; at < hint.sources.length; at++) {
        own[slots[hint.sources[at]] - 1] += hint.chances[at];
        left -= hint.chances[at];
      }
      for (let at = 0; at < length; at++) {
        const multiple = left + own[at] / Math.max(usual[at], 1 / count);
        product[at] *= multiple;
        mean[at] += multiple / telling.length;
      }
      productElsewhere *= left;
      meanElsewhere += left / telling.length;
    }
    let [productTotal, meanTotal] = [productElsewhere * Math.max(0, unlisted), meanElsewhere * Math.max(0, unlisted)];
    for (let at = 0; at < length; at++) {
      const weight = usual[at] * weightOf(sources[at]);
      slots[sources[at]] = 0;
      product[at] *= weight;
      mean[at] *= weight;
      productTotal += product[at];
      meanTotal += mean[at];
    }
    const [byProduct, byMean] = [SHARES.product / productTotal, SHARES.mean / meanTotal];
    const chances = new Array<number>(length);
    for (let at = 0; at < length; at++)
      chances[at] = byProduct * product[at] + byMean * mean[at] + SHARES.even * usual[at];
    return {
      sources,
      chances,
      elsewhere: (byProduct * productElsewhere + byMean * meanElsewhere + SHARES.even) / count,
    };
  }
}
