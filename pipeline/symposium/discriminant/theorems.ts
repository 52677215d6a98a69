import { normalCdf } from "recount/numeric";
import { type Design, type Rule, symbols } from "./design.ts";

/** The statistic is near normal with mean −u and variance v; `terms` multiply the first four Hermite polynomials. */
interface Expansion {
  u: number;
  v: number;
  terms: [number, number, number, number];
}

/** Theorem 1 for the W rule and Theorem 2 for the Z rule. */
export function expandedRate(rule: Rule, design: Design, cutoff: number): number {
  const { n, kappa } = symbols(design);
  const { u, v, terms } = rule === "W" ? expandW(design) : expandZ(design);
  const y = ((rule === "W" ? cutoff : cutoff / kappa) + u) / Math.sqrt(v);
  const correction = terms[0] + terms[1] * y + terms[2] * (y * y - 1) + terms[3] * y * (y * y - 3);
  return normalCdf(y) - (normalDensity(y) * correction) / n;
}

/** Theorem 3, part 1: the cutoff with the least error in the limit, when population 1 has probability `prior`. */
export function bestCutoff(rule: Rule, design: Design, prior: number = 0.5): number {
  const { N1, N2, p, delta } = design;
  const { N, k, kappa } = symbols(design);
  const shift = (N / (N - p)) ** 2 * (1 + (k * p) / delta ** 2) * Math.log((1 - prior) / prior);
  return rule === "W" ? (N / (2 * (N - p))) * (p / N2 - p / N1) + shift : shift / kappa;
}

/** Theorem 3, part 2: by how much W's error exceeds Z's, each at its best cutoff, for equal priors. */
export function advantageOfZ(design: Design): number {
  const { N1, N2, p, delta } = design;
  const { n, m } = symbols(design);
  const { v } = expandW(design);
  const y = -((n / (m + 1)) * delta ** 2) / (2 * Math.sqrt(v));
  return (-((n - 1) * (p - 2) * (n / N1 - n / N2) ** 2) / (4 * v * (m + 1) * (m + 1) ** 2)) * y * normalDensity(y);
}

function expandW(design: Design): Expansion {
  const { N1, N2, p, delta } = design;
  const { N, n, m, k } = symbols(design);
  const { r, Q, second, fourth } = sharedTerms(design, k);
  const [d2, imbalance] = [delta ** 2, n / N1 - n / N2];
  const u = (-r / 2) * (d2 - (p - 2) / N1 + (p - 2) / N2);
  const v = (r * r * Q * (n + 1)) / (m + 2);
  const bracket =
    2 * r * u * u +
    (n * (p - 2) * imbalance ** 2) / (2 * (m + 1) ** 2) +
    ((r * r * n * d2) / N) * (N1 / N2 + (((p - 1) / (m + 2)) * N2) / N1);
  const third = -(2 * r * u + ((k * n) / Q) * (u + (r * (N2 - N1) * d2) / (2 * N))) / Math.sqrt(v);
  const first = (-2 * r * (u + imbalance / 2)) / Math.sqrt(v);
  return { u, v, terms: [first, second + n / (2 * N) + bracket / (2 * v), third, fourth] };
}

function expandZ(design: Design): Expansion {
  const { p, delta } = design;
  const { n, m, k, omega1, omega2 } = symbols(design);
  const { r, Q, second, fourth } = sharedTerms(design, omega1 ** 2);
  const u = (-r * Math.sqrt(k) * delta ** 2) / (omega1 * omega2);
  const v = (r * r * (n + 1) * k * Q) / ((m + 2) * omega1 ** 2);
  const bracket = 2 * r * u * u + k * n * ((r * delta) / omega2) ** 2 * (1 + (p - 1) / (m + 2));
  const third = (-u * (2 * r + (n * omega1 ** 2) / Q)) / Math.sqrt(v);
  return { u, v, terms: [(-2 * r * u) / Math.sqrt(v), second + bracket / (2 * v), third, fourth] };
}

/** What the two theorems have in common, given the noise that each dimension adds to the squared distance. */
function sharedTerms(design: Design, noise: number): Record<"r" | "Q" | "second" | "fourth", number> {
  const { p, delta } = design;
  const { n, m } = symbols(design);
  const r = n / (m + 1);
  const g = (n * (p - 1)) / ((n + 1) * (m + 2));
  const Q = delta ** 2 + (p - 2) * noise;
  const share = (n * noise) / Q;
  return { r, Q, second: 3 * r + g + share, fourth: r + g / 4 + (share / 4) * (1 + delta ** 2 / Q) };
}

function normalDensity(y: number): number {
  return Math.exp((-y * y) / 2) / Math.sqrt(2 * Math.PI);
}
