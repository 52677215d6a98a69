/** The two values whose mean is the median. Hoare's selection is quicker than a sort, and also reorders `values`. */
export function middleValues(values: Float64Array): [number, number] {
  const middle = values.length >> 1;
  for (let left = 0, right = values.length - 1; left < right; ) {
    const pivot = values[middle];
    let [i, j] = [left, right];
    while (i <= j) {
      while (values[i] < pivot) i++;
      while (values[j] > pivot) j--;
      if (i > j) break;
      const larger = values[i];
      values[i++] = values[j];
      values[j--] = larger;
    }
    if (j < middle) left = i;
    if (middle < i) right = j;
  }
  if (values.length % 2 === 1) return [values[middle], values[middle]];
  let below = values[0];
  for (let i = 1; i < middle; i++) if (values[i] > below) below = values[i];
  return [below, values[middle]];
}
