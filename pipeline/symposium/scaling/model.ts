/** Clusters as points, with slide vectors that make the distance from one to another differ from the distance back. */
export interface Model {
  /** The cluster of each object. */
  clusters: number[];
  /** The slide vector of each cluster. */
  labels: number[];
  /** The centroids, then the slide vectors: the abstract's Q. */
  points: number[][];
}

/** The distances from each cluster to each other. */
export function clusterDistances({ labels, points }: Model): number[][] {
  return labels.map((_, from) =>
    labels.map((label, to) => {
      const slide = points[labels.length + label];
      return Math.sqrt(
        slide.reduce((total, shift, axis) => total + (points[from][axis] - points[to][axis] + shift) ** 2, 0),
      );
    }),
  );
}

/** Equation 2 of the abstract. */
export function loss(data: number[][], model: Model): number {
  const distances = clusterDistances(model);
  const { clusters } = model;
  let total = 0;
  for (let i = 0; i < data.length; i++) {
    const [measured, fitted] = [data[i], distances[clusters[i]]];
    for (let j = 0; j < data.length; j++) {
      const error = measured[j] - fitted[clusters[j]];
      total += error * error;
    }
  }
  return total;
}

/** Equation 3: the same loss, as ordinary scaling of 2n points in which each object is once a source and once a target. */
export function unfoldedLoss(data: number[][], { clusters, labels, points }: Model): number {
  const n = data.length;
  const targets = clusters.map((cluster) =>
    points[cluster].map((x, axis) => x - points[labels.length + labels[cluster]][axis]),
  );
  const unfolded = [...clusters.map((cluster) => points[cluster]), ...targets];
  let total = 0;
  unfolded.forEach((first, i) => {
    unfolded.forEach((second, j) => {
      if (i < n === j < n) return;
      const distance = Math.sqrt(first.reduce((squares, x, axis) => squares + (x - second[axis]) ** 2, 0));
      total += ((i < n ? data[i][j - n] : data[j][i - n]) - distance) ** 2;
    });
  });
  return total / 2;
}
