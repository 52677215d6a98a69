import { dot } from "../common/linear.ts";
import { abilityGiven, type Item } from "./irt.ts";

/** The abstract's d and ρ, between the abilities from some items and those from all. */
export type Closeness = Record<"distance" | "rankCorrelation", number>;

/** People who give the same answers to some items, and so have the same ability by them. */
interface Group {
  ability: number;
  people: number;
  /** The sum of their centred ranks by all the items. */
  ranks: number;
}

/** Every subset is scored with the parameters of the full fit, which keeps all abilities on one scale. */
export function closenessOf(answers: number[][], items: Item[]): (kept: number[]) => Closeness {
  if (items.length > 20) throw new RangeError(`At most 20 items can be compared, not ${items.length}.`);
  const n = answers.length;
  const patterns = Int32Array.from(answers, (row) => row.reduce((bits, answer, item) => bits | (answer << item), 0));
  const groupOf = new Int32Array(1 << items.length);
  const fullRanks = new Float64Array(n);

  /** Each person's group, and the groups in order of ability. */
  const score = (kept: number[]): { own: Group[]; ordered: Group[] } => {
    const mask = kept.reduce((bits, item) => bits | (1 << item), 0);
    const ability = abilityGiven(kept.map((item) => items[item]));
    const [own, groups]: Group[][] = [[], []];
    for (let person = 0; person < n; person++) {
      const pattern = patterns[person] & mask;
      if (groupOf[pattern] === 0) {
        let evidence = 0;
        for (const item of kept) evidence += ((pattern >> item) & 1) * items[item].a;
        groupOf[pattern] = groups.push({ ability: ability(evidence), people: 0, ranks: 0 });
      }
      const group = groups[groupOf[pattern] - 1];
      group.people++;
      group.ranks += fullRanks[person];
      own.push(group);
    }
    for (let person = 0; person < n; person++) groupOf[patterns[person] & mask] = 0;
    return { own, ordered: groups.sort((first, second) => first.ability - second.ability) };
  };
  /** The rank of each group's middle, less the mean rank. */
  const centredRanks = (ordered: Group[]): number[] => {
    let below = 0;
    return ordered.map(({ people }) => {
      below += people;
      return below - people / 2 - n / 2;
    });
  };

  const full = score(items.map((_, item) => item));
  const ranksOfFull = centredRanks(full.ordered);
  fullRanks.set(full.own.map((group) => ranksOfFull[full.ordered.indexOf(group)]));
  return (kept) => {
    const { own, ordered } = score(kept);
    let [distance, product, squares] = [0, 0, 0];
    for (let person = 0; person < n; person++) distance += (own[person].ability - full.own[person].ability) ** 2;
    centredRanks(ordered).forEach((rank, place) => {
      product += rank * ordered[place].ranks;
      squares += rank * rank * ordered[place].people;
    });
    return { distance, rankCorrelation: product / Math.sqrt(squares * dot(fullRanks, fullRanks)) };
  };
}
