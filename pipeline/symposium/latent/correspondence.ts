// Cluster correspondence analysis (van de Velden, Iodice D'Enza and Palumbo, 2017), a rival that the abstract names. It
// seeks the clusters whose table against the categories has the most inertia in a few dimensions.
import { EigenvalueDecomposition } from "ml-matrix";
import type { Random } from "recount/numeric";
import { addMultiple, dot, type Rows, zeros } from "../common/linear.ts";
import { type Answers, MOST_ROUNDS } from "./classes.ts";

export interface Clustering {
  /** Each case's cluster. */
  members: number[];
  /** The inertia of the table of clusters by categories, in its leading dimensions. */
  inertia: number;
}

interface Analysis {
  inertia: number;
  /** For each dimension: the score of each category, and the mean score of each cluster's cases. */
  scores: Rows;
  centres: Rows;
}

/** The best of the climbs from some random partitions, and from one that is given. */
export function clusterByCorrespondence(
  random: Random,
  answers: Answers,
  given: number[],
  { clusters, rank, starts }: Record<"clusters" | "rank" | "starts", number>,
): Clustering {
  const partitions = Array.from({ length: starts }, () => given.map(() => Math.floor(random() * clusters)));
  const climbs = [given, ...partitions].map((members) => climb(answers, members, clusters, rank));
  // The margin keeps rounding from choosing between equal partitions.
  return climbs.reduce((best, next) => (next.inertia > best.inertia + 1e-9 ? next : best));
}

/** Alternates correspondence analysis of the clusters with k-means of the cases' scores. Neither lowers the inertia. */
function climb(answers: Answers, start: number[], clusters: number, rank: number): Clustering {
  const members = [...start];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const analysis = analyse(answers, members, clusters, rank);
    if (!reassign(answers, members, analysis)) return { members, inertia: analysis.inertia };
  }
  throw new RangeError(`The clusters did not settle in ${MOST_ROUNDS} rounds.`);
}

export function analyse({ cases, starts }: Answers, members: number[], clusters: number, rank: number): Analysis {
  const categories = starts[starts.length - 1];
  const [table, totals, sizes] = [
    zeros(clusters, categories),
    new Float64Array(categories),
    new Float64Array(clusters),
  ];
  tabulate(cases, members, table, sizes);
  for (const row of table) addMultiple(totals, 1, row);
  // An empty cluster, or a category that nobody chose, adds nothing.
  const weights = totals.map((total) => total && 1 / Math.sqrt(total));
  const residuals = table.map((row, k) =>
    row.map(
      (count, c) => sizes[k] && ((count - (sizes[k] * totals[c]) / cases.length) * weights[c]) / Math.sqrt(sizes[k]),
    ),
  );
  const products = residuals.map((first) => residuals.map((second) => dot(first, second)));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(products, { assumeSymmetric: true });
  const analysis = { inertia: 0, scores: zeros(rank, categories), centres: zeros(rank, clusters) };
  for (let l = 0; l < rank; l++) {
    // The eigenvalues come in rising order.
    const place = clusters - 1 - l;
    const scores = analysis.scores[l];
    for (let k = 0; k < clusters; k++) addMultiple(scores, eigenvectorMatrix.get(k, place), residuals[k]);
    for (let c = 0; c < categories; c++) scores[c] *= weights[c] / Math.sqrt(realEigenvalues[place]);
    for (let k = 0; k < clusters; k++) analysis.centres[l][k] = dot(table[k], scores) / sizes[k];
    analysis.inertia += realEigenvalues[place] / (starts.length - 1);
  }
  return analysis;
}

function tabulate(cases: Int32Array[], members: number[], table: Rows, sizes: Float64Array): void {
  for (let i = 0; i < cases.length; i++) {
    const given = cases[i];
    const row = table[members[i]];
    for (let d = 0; d < given.length; d++) row[given[d]]++;
    sizes[members[i]]++;
  }
}

/** Moves each case to the nearest centre, and says whether any has moved. */
function reassign({ cases }: Answers, members: number[], { scores, centres }: Analysis): boolean {
  const distances = new Float64Array(centres[0].length);
  let hasMoved = false;
  for (let i = 0; i < cases.length; i++) {
    const given = cases[i];
    distances.fill(0);
    for (let l = 0; l < scores.length; l++) {
      const ofCategory = scores[l];
      const ofCluster = centres[l];
      let score = 0;
      for (let d = 0; d < given.length; d++) score += ofCategory[given[d]];
      for (let k = 0; k < distances.length; k++) distances[k] += (score - ofCluster[k]) * (score - ofCluster[k]);
    }
    for (let k = 0; k < distances.length; k++) {
      if (!(distances[k] < distances[members[i]] - 1e-12)) continue;
      members[i] = k;
      hasMoved = true;
    }
  }
  return hasMoved;
}
