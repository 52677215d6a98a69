/** A few round ticks for a logarithmic axis, including 1 if it is in range: Plot's own crowd a short one. */
export function logTicks(least: number, most: number): number[] {
  const decades = Math.log10(most) - Math.log10(least);
  const digits = decades < 1 ? [1, 1.5, 2, 3, 5, 7] : decades < 2.5 ? [1, 2, 5] : [1];
  const stride = Math.ceil(decades / 6);
  const values: number[] = [];
  for (let power = stride * Math.floor(Math.log10(least) / stride); power <= Math.log10(most); power += stride) {
    values.push(...digits.map((digit) => Number(`${digit}e${power}`)));
  }
  return values.filter((x) => x >= least && x <= most);
}

/** Plot would write 0.1 as 100m. */
export function formatTick(x: number): string {
  return x < 1e-3 || x > 1e4 ? x.toExponential() : String(Number(x.toPrecision(12)));
}
