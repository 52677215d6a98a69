/** Hubert and Arabie's adjusted Rand index: 1 if two partitions are the same, and 0 on average by chance. */
export function adjustedRand(first: (string | number)[], second: (string | number)[]): number {
  const [inFirst, inSecond] = [pairsWithin(first), pairsWithin(second)];
  const inBoth = pairsWithin(first.map((group, i) => `${group}/${second[i]}`));
  const byChance = (inFirst * inSecond) / ((first.length * (first.length - 1)) / 2);
  return (inBoth - byChance) / ((inFirst + inSecond) / 2 - byChance);
}

function pairsWithin(groups: (string | number)[]): number {
  const sizes = new Map<string | number, number>();
  let pairs = 0;
  for (const group of groups) {
    const before = sizes.get(group) ?? 0;
    pairs += before;
    sizes.set(group, before + 1);
  }
  return pairs;
}
