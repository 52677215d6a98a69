// Plot's own ticks crowd a logarithmic axis. The figure steps need better ones, and so do the plots of the statistics,
// which a browser draws without the engine.

/** The ticks in each decade, densest first. */
const MULTIPLES = [[1, 2, 5], [1, 3], [1]];
/** Covers the rounding in a computed end, such as exp(log(10)). */
const SLACK = 1e-9;

/** Round numbers, at most about `count` of them, from at or below `least` to at or above `most`. */
export function logTicks(least: number, most: number, count: number, base: number = 10): number[] {
  const [low, high] = [least, most].map((end) => Math.log(end) / Math.log(base));
  const spanning = (multiples: number[], stride: number): number[] => {
    const all: number[] = [];
    for (let power = stride * Math.floor(low / stride - 1); power < high + 2 * stride; power += stride)
      all.push(...multiples.map((multiple) => Number((multiple * base ** power).toPrecision(12))));
    const start = all.findLastIndex((tick) => tick <= least * (1 + SLACK));
    return all.slice(start, all.findIndex((tick) => tick >= most * (1 - SLACK)) + 1);
  };
  const strides = Array.from({ length: Math.ceil(high - low) + 1 }, (_, index) => index + 1);
  const choices = [
    ...(base === 10 ? MULTIPLES : []).map((multiples) => spanning(multiples, 1)),
    ...strides.map((stride) => spanning([1], stride)),
  ];
  return choices.find((ticks) => ticks.length <= Math.max(3, count + 1)) ?? choices[choices.length - 1];
}

/** The ticks between two ends, or those ends if that leaves too few. */
export function ticksWithin(ticks: number[], least: number, most: number): number[] {
  const inside = ticks.filter((tick) => tick >= least * (1 - SLACK) && tick <= most * (1 + SLACK));
  return inside.length >= 2 ? inside : [least, most].map((end) => Number(end.toPrecision(3)));
}

/** Plot would write 0.1 as 100m. */
export function formatTick(x: number): string {
  return x < 1e-3 || x > 1e4 ? x.toExponential() : String(Number(x.toPrecision(12)));
}
