import type { Context } from "recount";
import { drawNormal } from "recount/numeric";
import { type Fit, fit, randomStart, type Sizes } from "./fit.ts";
import { majoriser, type Reading } from "./majorise.ts";
import { clusterDistances, loss, type Model, unfoldedLoss } from "./model.ts";

interface Plan {
  centroids: number[][];
  slides: number[][];
  labels: number[];
  perCluster: number;
  noise: number;
}

export interface Planted {
  truth: Model;
  data: number[][];
}

type Readings<T> = Record<Reading, T>;
type Starts = Readings<{ best: Fit; losses: number[]; rises: number }>;

export interface Outcome {
  best: Fit;
  starts: number;
  /** How many starts came within 1% of the best loss, and in how many a scaling step raised the loss. */
  nearBest: number;
  rises: number;
  /** The loss after one scaling step from the truth. */
  afterOneStep: number;
  /** How many objects have exactly their planted companions in the best fit. */
  recovered: number;
}

export type Summary = Readings<Outcome> & { objects: number; plantedLoss: number; unfoldedLoss: number };

export interface Needs {
  "scaling-example": Planted;
  "scaling-starts": Starts;
  scaling: Summary;
}

export function plant({ params: { centroids, slides, labels, perCluster, noise }, random }: Context<Plan>): Planted {
  const clusters = labels.flatMap((_, cluster) => Array<number>(perCluster).fill(cluster));
  const truth = { clusters, labels, points: [...centroids, ...slides] };
  const distances = clusterDistances(truth);
  const measure = (distance: number): number => Number(Math.abs(distance + noise * drawNormal(random)).toFixed(3));
  return { truth, data: clusters.map((from) => clusters.map((to) => measure(distances[from][to]))) };
}

/** Random starts, each followed under both readings. */
export function search({ params, needs, random }: Context<Sizes & { starts: number }, Needs>): Starts {
  const { data } = needs["scaling-example"];
  const starts = Array.from({ length: params.starts }, () => randomStart(random, data, params));
  return forBoth((reading) => {
    const fits = starts.map((start) => fit(data, start, reading));
    return { best: bestOf(fits), losses: fits.map(({ loss }) => loss), rises: fits.filter(({ rose }) => rose).length };
  });
}

export function summarise({ needs }: Context<unknown, Needs>): Summary {
  const { data, truth } = needs["scaling-example"];
  const outcomes = forBoth((reading): Outcome => {
    const { best, losses, rises } = needs["scaling-starts"][reading];
    const found = best.model.clusters;
    const isRecovered = (cluster: number, i: number): boolean =>
      truth.clusters.every((other, j) => (other === cluster) === (found[j] === found[i]));
    return {
      best,
      starts: losses.length,
      nearBest: losses.filter((value) => value <= 1.01 * best.loss).length,
      rises,
      afterOneStep: loss(data, { ...truth, points: majoriser(data, truth, reading)(truth.points) }),
      recovered: truth.clusters.filter(isRecovered).length,
    };
  });
  return { ...outcomes, objects: data.length, plantedLoss: loss(data, truth), unfoldedLoss: unfoldedLoss(data, truth) };
}

function forBoth<T>(compute: (reading: Reading) => T): Readings<T> {
  return { corrected: compute("corrected"), printed: compute("printed") };
}

function bestOf(fits: Fit[]): Fit {
  return fits.reduce((best, next) => (next.loss < best.loss ? next : best));
}
