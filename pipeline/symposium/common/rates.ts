import { normalQuantile } from "recount/numeric";

/** The level of every test in these studies. */
export const LEVEL = 0.05;

/** How often something happened, out of the replicates in which it was defined. */
export interface Count {
  hits: number;
  trials: number;
}

export type Counts = Record<string, Count>;

/** Adds one replicate's events to the counts. An event that is null is left out of its count. */
export function record(counts: Counts, events: Record<string, boolean | null>): void {
  for (const name in events) {
    counts[name] ??= { hits: 0, trials: 0 };
    const count = counts[name];
    if (events[name] !== null) count.trials++;
    if (events[name]) count.hits++;
  }
}

/** The standard error of a rate over `replicates`. One hit and one miss are added, so that it is never zero. */
export function rateError({ hits, trials }: Count, replicates: number = trials): number {
  const rate = (hits + 1) / (trials + 2);
  return Math.sqrt((rate * (1 - rate)) / replicates);
}

export function rateOf({ hits, trials }: Count): number {
  return hits / trials;
}

export function ratesOf(counts: Counts): Record<string, number> {
  return Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, rateOf(count)]));
}

/** Whether a test's size is between half and one and a half times its level. */
export function holdsLevel(size: number): boolean {
  return Math.abs(size - LEVEL) <= LEVEL / 2 + Number.EPSILON;
}

/** The standard errors that the worst of `cells` sound cells exceeds at most once in 100, as for a printed table. */
export function chanceLimit(cells: number): number {
  return -normalQuantile(0.005 / cells);
}
