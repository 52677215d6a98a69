import type { Random } from "recount/numeric";

/** The sum of a sample's unit vectors. */
export interface Resultant {
  n: number;
  cos: number;
  sin: number;
}

/** The resultant of n von Mises angles about zero, drawn by the rejection method of Best and Fisher (1979). */
export function drawResultant(random: Random, n: number, kappa: number): Resultant {
  const tau = 1 + Math.sqrt(1 + 4 * kappa ** 2);
  const rho = (tau - Math.sqrt(2 * tau)) / (2 * kappa);
  const r = (1 + rho ** 2) / (2 * rho);
  let cos = 0;
  let sin = 0;
  for (let drawn = 0; drawn < n; ) {
    const turn = 2 * random() - 1;
    const z = Math.cos(Math.PI * turn);
    const cosine = (1 + r * z) / (r + z);
    const c = kappa * (r - cosine);
    const u = random();
    // The first bound lies below the second, and mostly saves its exponential.
    if (u > c * (2 - c) && u > c * Math.exp(1 - c)) continue;
    cos += cosine;
    sin += Math.sign(turn) * Math.sqrt(Math.max(0, 1 - cosine * cosine));
    drawn++;
  }
  return { n, cos, sin };
}

export function turned({ n, cos, sin }: Resultant, angle: number): Resultant {
  const along = Math.cos(angle);
  const across = Math.sin(angle);
  return { n, cos: cos * along - sin * across, sin: cos * across + sin * along };
}

export function joined(first: Resultant, second: Resultant): Resultant {
  return { n: first.n + second.n, cos: first.cos + second.cos, sin: first.sin + second.sin };
}

/** The modified Bessel function of order 0 or 1, by its power series. It overflows beyond about 700. */
export function besselI(order: 0 | 1, x: number): number {
  let term = order === 0 ? 1 : x / 2;
  let total = term;
  for (let k = 1; term > Number.EPSILON * total; k++) {
    term *= (x * x) / (4 * k * (k + order));
    total += term;
  }
  return total;
}

/** The concentration κ at which I₁(κ) / I₀(κ), the mean length of a resultant, is `length`. By Newton's method. */
export function concentration(length: number): number {
  // The start is that of Banerjee and others (2005). A step of 1e-5 leaves an error of about its square.
  let kappa = (length * (2 - length * length)) / (1 - length * length);
  for (let step = kappa; Math.abs(step) > 1e-5 * kappa; kappa -= step) {
    const mean = besselI(1, kappa) / besselI(0, kappa);
    step = (mean - length) / (1 - mean * mean - mean / kappa);
  }
  return kappa;
}
