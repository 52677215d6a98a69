/** log Γ(x + m) − log Γ(x) for whole numbers. Subtracting two log-gammas would lose digits when x is large. */
export function logRise(x: number, m: number): number {
  if (m < 0) return -logRise(x + m, -m);
  return (x - 0.5) * Math.log1p(m / x) + m * (Math.log(x + m) - 1) + stirlingError(x + m) - stirlingError(x);
}

const FEW = 16;
const known: number[] = [];

/** What Stirling's formula leaves out of log Γ(x): DLMF 5.11.1, and its recurrence where x is too small for that. */
function stirlingError(x: number): number {
  if (x < FEW) {
    known[x] ??= stirlingError(x + 1) + (x + 0.5) * Math.log1p(1 / x) - 1;
    return known[x];
  }
  const s = 1 / (x * x);
  return (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s * (1 / 1680 - s / 1188)))) / x;
}
