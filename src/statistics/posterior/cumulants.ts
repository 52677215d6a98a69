// Rough cumulants, which only choose where the search for a quantile starts.

export interface Cumulants {
  mean: number;
  variance: number;
  third: number;
}

/** Of log G(plus₁) + log G(plus₂) + … − log G(minus₁) − …, for independent gamma variables. */
export function logGammaCumulants(plus: number[], minus: number[]): Cumulants {
  const total = { mean: 0, variance: 0, third: 0 };
  for (const shape of plus) addLogGamma(total, shape, 1, 1);
  for (const shape of minus) addLogGamma(total, shape, -1, 1);
  return total;
}

/** Of log Beta(a, b) − log Beta(c, d). */
export function logBetaCumulants(a: number, b: number, c: number, d: number): Cumulants {
  const total = logGammaCumulants([a], [c]);
  addLogGamma(total, a + b, -1, -1);
  addLogGamma(total, c + d, 1, -1);
  // The differences above cancel when nearly everyone has the event.
  total.variance = Math.max(total.variance, b / (a * (a + b)) + d / (c * (c + d)));
  return total;
}

/** Of log(G(a) + G(b)) − log(G(a) + G(c)), by the delta method. */
export function marginalCumulants(a: number, b: number, c: number): Cumulants {
  const row = a + b;
  const column = a + c;
  const total = logGammaCumulants([row], [column]);
  // The delta method's values with the shared cell and without it scale the cumulants of independent margins.
  const inflation = total.variance / (1 / row + 1 / column);
  total.variance = (inflation * (b + c)) / (row * column);
  total.third = (inflation * inflation * (b - c) * (2 * a + b + c)) / (row * column) ** 2;
  return total;
}

/** The first terms of the Cornish–Fisher expansion. */
export function roughQuantile({ mean, variance, third }: Cumulants, z: number): number {
  const sd = Math.sqrt(variance);
  const skew = Math.max(-2, Math.min(2, third / (variance * sd)));
  return mean + sd * (z + (skew * (z * z - 1)) / 6);
}

/** The polygamma functions, by one step of their recurrence and the start of their series about x + ½. */
function addLogGamma(total: Cumulants, shape: number, oddSign: number, evenSign: number): void {
  const near = 1 / shape;
  const far = 1 / (shape + 0.5);
  total.mean += oddSign * (Math.log(shape + 0.5) + (far * far) / (24 + 4.2 * far * far) - near);
  total.variance += evenSign * (near * near + far - (far * far * far) / (12 + 4.2 * far * far));
  total.third -= oddSign * (2 * near * near * near + (far * far) / (1 + (far * far) / 4));
}
