/** The two values whose mean is the median. Quickselect is quicker than a sort, and also reorders `values`. */
export function middleValues(values: Float64Array): [number, number] {
  const middle = values.length >> 1;
  // Nothing to the left of `left` is larger than `below`, and nothing from there on is smaller.
  let below = Number.NEGATIVE_INFINITY;
  let left = 0;
  for (let right = values.length - 1; ; ) {
    const place = partition(values, left, right);
    if (place === middle) break;
    if (place > middle) right = place - 1;
    else [left, below] = [place + 1, values[place]];
  }
  if (values.length % 2 === 1) return [values[middle], values[middle]];
  for (let i = left; i < middle; i++) below = Math.max(below, values[i]);
  return [below, values[middle]];
}

/** Lomuto's partition about the last value. It swaps every time, since on random draws a branch is mispredicted. */
function partition(values: Float64Array, left: number, right: number): number {
  const pivot = values[right];
  let place = left;
  for (let i = left; i < right; i++) {
    const value = values[i];
    values[i] = values[place];
    values[place] = value;
    place += +(value < pivot);
  }
  values[right] = values[place];
  values[place] = pivot;
  return place;
}
