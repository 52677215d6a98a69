/** Items by their positions from 0, in order, and how well they stand for all the items. Higher is better. */
export interface Subset {
  items: number[];
  merit: number;
}

export type Merit = (items: number[]) => number;

export function allItems(count: number): number[] {
  return Array.from({ length: count }, (_, item) => item);
}

/**
 * Backward elimination: from all the items down to `least`, drops the one that is missed least. `settle` gives the
 * merit to report for each subset that is kept, and may refit the model by which its own subsets are then judged.
 */
export function backward(count: number, least: number, merit: Merit, settle: Merit = merit): Subset[] {
  let items = allItems(count);
  const path = [{ items, merit: settle(items) }];
  while (items.length > least) {
    const candidates = items.map((_, place) => items.toSpliced(place, 1));
    const merits = candidates.map(merit);
    items = candidates[merits.indexOf(Math.max(...merits))];
    path.push({ items, merit: settle(items) });
  }
  return path;
}

/** The best of all subsets of each size, in the order that `backward` gives. */
export function exhaustive(count: number, least: number, merit: Merit): Subset[] {
  const best: Subset[] = [];
  const extend = (items: number[], from: number): void => {
    if (items.length >= least) {
      const value = merit(items);
      const place = count - items.length;
      if (!best[place] || value > best[place].merit) best[place] = { items, merit: value };
    }
    for (let item = from; item < count; item++) extend([...items, item], item + 1);
  };
  extend([], 0);
  return best;
}

/** Computes once for each subset what several searches ask of it. */
export function remembered<T>(compute: (items: number[]) => T): (items: number[]) => T {
  const known = new Map<string, T>();
  return (items) => {
    const key = items.join();
    if (!known.has(key)) known.set(key, compute(items));
    return known.get(key) as T;
  };
}
