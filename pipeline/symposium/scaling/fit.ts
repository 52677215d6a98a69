import { drawNormal, type Random } from "recount/numeric";
import { majoriser, type Reading } from "./majorise.ts";
import { clusterDistances, loss, type Model } from "./model.ts";

const ROUNDS = 30;
const SCALING_STEPS = 20;
/** A relative change in the loss that counts as none. */
const TOLERANCE = 1e-6;

export interface Fit {
  model: Model;
  loss: number;
  /** Whether any scaling step raised the loss, which majorisation rules out. */
  rose: boolean;
}

export type Sizes = Record<"clusters" | "slides" | "dimensions", number>;

/** Random points and slide labels, with each object in the cluster of the nearest of a few random objects. */
export function randomStart(random: Random, data: number[][], { clusters, slides, dimensions }: Sizes): Model {
  const seeds = data
    .map((_, object) => ({ object, order: random() }))
    .sort((a, b) => a.order - b.order)
    .slice(0, clusters)
    .map(({ object }) => object);
  const nearestSeed = (object: number): number => {
    const distances = seeds.map((seed) => (seed === object ? -Infinity : data[object][seed] + data[seed][object]));
    return distances.indexOf(Math.min(...distances));
  };
  return {
    clusters: data.map((_, object) => nearestSeed(object)),
    labels: seeds.map((_, cluster) => cluster % slides),
    points: Array.from({ length: clusters + slides }, () =>
      Array.from({ length: dimensions }, () => drawNormal(random)),
    ),
  };
}

/** Alternates scaling and clustering until the loss settles. */
export function fit(data: number[][], start: Model, reading: Reading): Fit {
  const model = structuredClone(start);
  let [current, rose] = [loss(data, model), false];
  for (let round = 0; round < ROUNDS; round++) {
    const before = current;
    const update = majoriser(data, model, reading);
    for (let step = 0; step < SCALING_STEPS; step++) {
      const previous = current;
      model.points = update(model.points);
      current = loss(data, model);
      rose ||= current > previous * (1 + TOLERANCE);
      if (Math.abs(current - previous) <= TOLERANCE * previous) break;
    }
    const distances = clusterDistances(model);
    reassign(model.clusters, model.labels.length, (object) => objectLoss(data, model.clusters, distances, object));
    reassign(model.labels, model.points.length - model.labels.length, () => loss(data, model));
    current = loss(data, model);
    if (Math.abs(current - before) <= TOLERANCE * before) break;
  }
  return { model, loss: current, rose };
}

/** Moves each item in turn to the group of least cost, unless that would leave its own group empty. */
function reassign(assigned: number[], groups: number, cost: (item: number) => number): void {
  for (let item = 0; item < assigned.length; item++) {
    if (assigned.indexOf(assigned[item]) === assigned.lastIndexOf(assigned[item])) continue;
    const costs = Array.from({ length: groups }, (_, group) => {
      assigned[item] = group;
      return cost(item);
    });
    assigned[item] = costs.indexOf(Math.min(...costs));
  }
}

/** The terms of the loss in which one object appears. */
function objectLoss(data: number[][], clusters: number[], distances: number[][], i: number): number {
  const term = (from: number, to: number): number => (data[from][to] - distances[clusters[from]][clusters[to]]) ** 2;
  return clusters.reduce((total, _, j) => total + term(i, j) + (j === i ? 0 : term(j, i)), 0);
}
