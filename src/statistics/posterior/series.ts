// Below 1, both a relative risk and a marginal ratio are mixtures of Beta(first + k, second) over k = 0, 1, 2, ….
// Their tails are then sums of positive terms that need no special function, and fall as rᵏ in the end.
import { logGamma } from "../numeric/stirling.ts";
import type { Tail } from "./boundary.ts";

/** The lower tail at a log ratio x ≤ 0, or undefined where an integral is the quicker or the more accurate way. */
export type Series = (x: number, rough: boolean) => Tail | undefined;

/** The first term is a difference of log-gammas, which keeps twelve digits up to this total of the shapes. */
const LARGEST_TOTAL = 1000;
/** About as many as take the time of one integral. */
const MOST_TERMS = 4000;
/** `Math.exp` underflows soon after this. */
const LEAST_EXPONENT = -650;
/** Terms below this share of the sum are left out. */
const NEGLIGIBLE = { rough: 1e-6, exact: 1e-14 };

/** For Beta(a, b) / Beta(c, d). Its density is hypergeometric, and Euler's transformation (DLMF 15.8.1) gives the weights. */
export function relativeRiskSeries(a: number, b: number, c: number, d: number): Series {
  const total = a + b + c + d;
  if (total > LARGEST_TOTAL || total < 1) return () => undefined;
  const second = b + d;
  const logScale =
    logGamma(a + c) +
    logGamma(a + b) +
    logGamma(c + d) -
    logGamma(a + c + d) -
    logGamma(a + 1) -
    logGamma(b) -
    logGamma(c);
  return (x, rough) => {
    const gap = -Math.expm1(x);
    const r = Math.exp(x);
    const logFirst = logScale + a * x + second * Math.log(gap);
    if (!suits(r, gap, second, logFirst)) return undefined;
    const negligible = gap * (rough ? NEGLIGIBLE.rough : NEGLIGIBLE.exact);
    // Summed by parts: one beta's tail less the next one's, times all the weights so far (`term`) or the last (`newest`).
    let term = Math.exp(logFirst);
    let newest = term;
    let probability = 0;
    let density = 0;
    for (let k = 0; term > negligible * probability; k++) {
      probability += term;
      density += newest * (a + k);
      const shared = r / ((a + k + 1) * (k + 1) * (a + c + d + k));
      newest *= shared * (d + k) * (total - 1 + k) * (a + k);
      term = term * (shared * (a + second + k) * (k + 1) * (a + c + d + k)) + newest;
    }
    return { probability, density: density / gap };
  };
}

/** For (G(a) + G(b)) / (G(a) + G(c)). G(b) is (1 − r)·G(b + k) for a negative binomial k, which gives the weights. */
export function marginalRatioSeries(a: number, b: number, c: number): Series {
  if (a + b + c > LARGEST_TOTAL) return () => undefined;
  const first = a + b;
  const logScale = logGamma(first + c) - logGamma(first + 1) - logGamma(c);
  return (x, rough) => {
    const gap = -Math.expm1(x);
    const r = Math.exp(x);
    const logFirst = logScale + first * x + (b + c) * Math.log(gap);
    if (!suits(r, gap, c, logFirst)) return undefined;
    const negligible = gap * (rough ? NEGLIGIBLE.rough : NEGLIGIBLE.exact);
    // Summed by parts, as above.
    let term = Math.exp(logFirst);
    let newest = term;
    let probability = 0;
    let density = 0;
    for (let k = 0; term > negligible * probability; k++) {
      probability += term;
      density += newest * (a + gap * (b + k));
      const shared = (r * (first + c + k)) / ((first + k + 1) * (k + 1));
      newest *= shared * r * (b + k);
      term = term * (shared * (k + 1)) + newest;
    }
    return { probability, density: density / gap };
  };
}

/** The terms die out with a negative binomial law of shape `second`, a few deviations past its mean. */
function suits(r: number, gap: number, second: number, logFirst: number): boolean {
  return r * (second + 7 * Math.sqrt(second) + 25) < MOST_TERMS * gap && logFirst > LEAST_EXPONENT;
}
