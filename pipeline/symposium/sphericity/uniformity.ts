/** Whether each goodness-of-fit test rejects at 5%, by the modified statistics and limits of Stephens (1974). */
export function rejectsUniformity(sorted: Float64Array): Record<"AD" | "KS" | "CvM" | "Kuiper", boolean> {
  const n = sorted.length;
  let above = 0;
  let below = 0;
  let squares = 1 / (12 * n);
  let logs = 0;
  for (let i = 0; i < n; i++) {
    above = Math.max(above, (i + 1) / n - sorted[i]);
    below = Math.max(below, sorted[i] - i / n);
    squares += (sorted[i] - (i + 0.5) / n) ** 2;
    logs += (2 * i + 1) * Math.log(sorted[i] * (1 - sorted[n - 1 - i]));
  }
  const root = Math.sqrt(n);
  return {
    AD: -n - logs / n > 2.492,
    KS: Math.max(above, below) * (root + 0.12 + 0.11 / root) > 1.358,
    CvM: (squares - 0.4 / n + 0.6 / n ** 2) * (1 + 1 / n) > 0.461,
    Kuiper: (above + below) * (root + 0.155 + 0.24 / root) > 1.747,
  };
}

/**
 * The distribution function of one coordinate of a uniform point on the sphere in p dimensions. It integrates a power
 * of the cosine by parts, which is many times faster than the incomplete beta function that it equals.
 */
export function projectionCdf(t: number, p: number): number {
  const isOdd = p % 2 === 1;
  const cos2 = 1 - t * t;
  let share = isOdd ? t : (2 * Math.asin(t)) / Math.PI;
  let term = isOdd ? (t * cos2) / 2 : (2 * t * Math.sqrt(cos2)) / Math.PI;
  for (let power = isOdd ? 3 : 2; power <= p - 2; power += 2) {
    share += term;
    term *= (cos2 * power) / (power + 1);
  }
  return Math.min(1, Math.max(0, (1 + share) / 2));
}
