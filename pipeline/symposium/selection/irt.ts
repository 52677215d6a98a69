import { addMultiple, dot, type Rows, zeros } from "../common/linear.ts";

/** An item is endorsed with probability 1 / (1 + exp(−1.7 a (θ − b))). */
export interface Item {
  a: number;
  b: number;
}

/** A distinct row of answers: which items were endorsed, and by how many people. */
type Pattern = { endorsed: number[]; count: number };

const SCALE = 1.7;
/** The standard normal law of ability on an even grid, where the trapezoidal rule is good to about six digits. */
const NODES = Float64Array.from({ length: 31 }, (_, i) => (i - 15) / 3);
const PRIOR = NODES.map((node) => Math.exp((-node * node) / 2));
/** A move in a slope or an intercept that counts as none. */
const TOLERANCE = 1e-5;
const MOST_ROUNDS = 1000;

export function chance({ a, b }: Item, ability: number): number {
  return 1 / (1 + Math.exp(-SCALE * a * (ability - b)));
}

/** Marginal maximum likelihood by the EM algorithm of Bock and Aitkin, from a row of 0s and 1s for each person. */
export function fitItems(answers: number[][]): Item[] {
  const patterns = tally(answers);
  let items = answers[0].map(() => ({ a: 0.6, b: 0 }));
  const [people, ...endorsing] = zeros(items.length + 1, NODES.length);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    countAtNodes(patterns, items, people, endorsing);
    const next = items.map((item, j) => newtonStep(item, people, endorsing[j]));
    const moves = next.flatMap(({ a, b }, j) => [a - items[j].a, a * b - items[j].a * items[j].b]);
    items = next;
    if (moves.every((move) => Math.abs(move) < TOLERANCE)) return items;
  }
  throw new RangeError(`The items did not settle in ${MOST_ROUNDS} rounds. One may be fixed by the others.`);
}

/** The E step: writes how many people are expected at each node, and how many of them endorse each item. */
function countAtNodes(patterns: Pattern[], items: Item[], people: Float64Array, endorsing: Rows): void {
  const base = likelihoodOfNone(items);
  const posterior = new Float64Array(NODES.length);
  for (const row of [people, ...endorsing]) row.fill(0);
  patterns.forEach(({ endorsed, count }) => {
    let evidence = 0;
    for (let i = 0; i < endorsed.length; i++) evidence += items[endorsed[i]].a;
    const weight = count / tilt(base, evidence, posterior);
    addMultiple(people, weight, posterior);
    for (let i = 0; i < endorsed.length; i++) addMultiple(endorsing[endorsed[i]], weight, posterior);
  });
}

/**
 * The posterior mean of ability, given these items. The answers matter only through the `evidence`: the sum of the
 * discriminations of the items that were endorsed.
 */
export function abilityGiven(items: Item[]): (evidence: number) => number {
  const base = likelihoodOfNone(items);
  const posterior = new Float64Array(NODES.length);
  return (evidence) => {
    const total = tilt(base, evidence, posterior);
    return dot(posterior, NODES) / total;
  };
}

/** At each node, the prior times the chance of endorsing nothing. */
function likelihoodOfNone(items: Item[]): Float64Array {
  const likelihood = PRIOR.slice();
  for (const { a, b } of items) {
    const growth = Math.exp(SCALE * a * (NODES[1] - NODES[0]));
    let odds = Math.exp(SCALE * a * (NODES[0] - b));
    for (let node = 0; node < NODES.length; node++, odds *= growth) likelihood[node] /= 1 + odds;
  }
  return likelihood;
}

/** Writes a posterior, up to a factor, and returns its total. Endorsing multiplies the likelihood by exp(1.7 a θ). */
function tilt(base: Float64Array, evidence: number, posterior: Float64Array): number {
  const growth = Math.exp(SCALE * evidence * (NODES[1] - NODES[0]));
  let factor = 1;
  let total = 0;
  for (let node = 0; node < NODES.length; node++, factor *= growth) {
    posterior[node] = base[node] * factor;
    total += posterior[node];
  }
  return total;
}

/** One step of the logistic regression of an item's expected endorsements on ability. */
function newtonStep(item: Item, people: Float64Array, endorsing: Float64Array): Item {
  let [byIntercept, bySlope, w, wx, wxx] = [0, 0, 0, 0, 0];
  for (let node = 0; node < NODES.length; node++) {
    const x = NODES[node];
    const p = chance(item, x);
    const excess = endorsing[node] - people[node] * p;
    const weight = people[node] * p * (1 - p);
    byIntercept += excess;
    bySlope += excess * x;
    w += weight;
    wx += weight * x;
    wxx += weight * x * x;
  }
  const divisor = SCALE * (w * wxx - wx * wx);
  const a = item.a + (w * bySlope - wx * byIntercept) / divisor;
  return { a, b: (item.a * item.b - (wxx * byIntercept - wx * bySlope) / divisor) / a };
}

function tally(answers: number[][]): Pattern[] {
  const patterns = new Map<string, Pattern>();
  for (const row of answers) {
    const key = row.join();
    const pattern = patterns.get(key) ?? { endorsed: [...row.keys()].filter((item) => row[item]), count: 0 };
    pattern.count++;
    patterns.set(key, pattern);
  }
  return [...patterns.values()];
}
