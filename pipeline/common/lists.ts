import type { Matrix } from "recount";
import { sum } from "recount/numeric";

export function distinct<T>(values: T[]): T[] {
  return [...new Set(values)];
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

/** The mean of independent replicates, their standard deviation, and the mean's Monte Carlo standard error. */
export function summarise(values: number[]): Record<"mean" | "sd" | "se", number> {
  const centre = mean(values);
  const sd = Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
  return { mean: centre, sd, se: sd / Math.sqrt(values.length) };
}

/** The quantile that interpolates between order statistics, which is R's default. */
export function quantile(values: ArrayLike<number>, probability: number): number {
  const sorted = Float64Array.from(values).sort();
  const position = probability * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  return below === above ? below : below + (position % 1) * (above - below);
}

/** The result of the task that has these parameters. */
export function resultAt<P, R>(tasks: Matrix<P, R>, wanted: Partial<P>): R {
  const task = tasks.find(({ params }) =>
    Object.entries(wanted).every(([key, value]) => params[key as keyof P] === value),
  );
  if (!task) throw new RangeError(`No task has ${JSON.stringify(wanted)}. Add those values to the matrix.`);
  return task.result;
}
