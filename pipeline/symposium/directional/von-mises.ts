import { findRoot, type Random } from "recount/numeric";

/** The sum of a sample's unit vectors. */
export interface Resultant {
  n: number;
  cos: number;
  sin: number;
}

/** The resultant of n von Mises angles, drawn by the rejection method of Best and Fisher (1979). */
export function drawResultant(random: Random, n: number, direction: number, kappa: number): Resultant {
  const tau = 1 + Math.sqrt(1 + 4 * kappa ** 2);
  const rho = (tau - Math.sqrt(2 * tau)) / (2 * kappa);
  const r = (1 + rho ** 2) / (2 * rho);
  let [cos, sin] = [0, 0];
  for (let drawn = 0; drawn < n; ) {
    const turn = 2 * random() - 1;
    const z = Math.cos(Math.PI * turn);
    const cosine = (1 + r * z) / (r + z);
    const c = kappa * (r - cosine);
    if (random() > c * Math.exp(1 - c)) continue;
    cos += cosine;
    sin += Math.sign(turn) * Math.sqrt(Math.max(0, 1 - cosine ** 2));
    drawn++;
  }
  const [along, across] = [Math.cos(direction), Math.sin(direction)];
  return { n, cos: cos * along - sin * across, sin: cos * across + sin * along };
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

/** The concentration κ at which I₁(κ) / I₀(κ), the mean length of a resultant, is `length`. */
export function concentration(length: number): number {
  return findRoot((kappa) => besselI(1, kappa) / besselI(0, kappa) - length, 0, 1 / (1 - length), 1e-10);
}
