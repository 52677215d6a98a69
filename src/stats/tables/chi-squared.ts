import { gammaln } from "../../numeric/gammaln.ts";
import { normalCdf } from "../../numeric/normal-cdf.ts";

/**
 * P(χ² > x) on a whole number of degrees of freedom, as a finite sum taken outward from its largest term (Abramowitz
 * and Stegun, 26.4.4 and 26.4.5). stdlib's gammainc errs by up to 2% from about 400 degrees of freedom.
 */
export function chiSquaredP(x: number, df: number): number {
  if (x <= 0) return 1;
  const half = x / 2;
  const [first, last] = [(df % 2) / 2, df / 2 - 1];
  const normalPart = first === 0 ? 0 : 2 * normalCdf(-Math.sqrt(x));
  if (last < first) return normalPart;
  const peak = Math.min(last, first + Math.floor(half));
  let total = 1;
  for (let k = peak, term = 1; k > first && term > 1e-20; k--) {
    term *= k / half;
    total += term;
  }
  for (let k = peak + 1, term = 1; k <= last && term > 1e-20; k++) {
    term *= half / k;
    total += term;
  }
  return Math.min(1, normalPart + total * Math.exp(peak * Math.log(half) - half - gammaln(peak + 1)));
}
