/** No expansion needs more terms than this, at any n: they fall faster than geometrically. */
const MOST_TERMS = 128;
const NODE_SPACING = 0.25;

/**
 * Moments of log(Y + shift), where Y counts how many of n people fall in some of a table's cells, and those cells hold
 * 0, 1, …, `whole` parts in `whole` of the probability. Means are known up to one constant, which cancels in a ratio.
 *
 * Two such counts have covariance Σ ρᵏ αₖ α′ₖ (Lancaster's expansion), where ρ is the correlation for one person and αₖ
 * are the coefficients in orthonormal Krawtchouk polynomials. As differences of logarithms the αₖ would cancel to
 * nothing; through log y = ∫ (e⁻ᵗ − e⁻ʸᵗ) dt / t each is an integral of positive terms, stable at any n.
 */
export class LogCount {
  readonly mean: Float64Array;
  readonly variance: Float64Array;
  private readonly coefficients: Float64Array;
  private readonly lengths: Int32Array;
  private readonly inverseSpread: Float64Array;
  private readonly stride: number;

  /** With a shift of 0 the value at Y = 0 is finite but arbitrary. */
  constructor(
    private readonly n: number,
    shift: number,
    private readonly whole: number,
  ) {
    this.stride = Math.min(n, MOST_TERMS);
    this.mean = new Float64Array(whole + 1);
    this.variance = new Float64Array(whole + 1);
    this.inverseSpread = new Float64Array(whole + 1);
    this.lengths = new Int32Array(whole + 1);
    this.coefficients = new Float64Array((whole + 1) * this.stride);

    // The trapezoid rule in u, where t = exp(u − e⁻ᵘ) / (n + shift).
    const weights: number[] = [];
    const decays: number[] = [];
    for (let u = -3.5, t = 0; t * (shift || 1) < 36; u += NODE_SPACING) {
      t = Math.exp(u - Math.exp(-u)) / (n + shift);
      weights.push(NODE_SPACING * (1 + Math.exp(-u)) * Math.exp(-shift * t));
      decays.push(-Math.expm1(-t));
    }
    const terms = new Float64Array(weights.length);
    const ratios = new Float64Array(weights.length);
    for (let parts = 0; parts <= whole; parts++) this.expand(parts, weights, decays, terms, ratios);
  }

  /** For counts of `one` and `two` parts, of which `shared` are common to both. */
  covariance(one: number, two: number, shared: number): number {
    const { coefficients, stride } = this;
    const correlation = (shared * this.whole - one * two) * this.inverseSpread[one] * this.inverseSpread[two];
    const length = Math.min(this.lengths[one], this.lengths[two]);
    let total = 0;
    let power = correlation;
    for (let i = one * stride, j = two * stride, end = i + length; i < end; i++, j++) {
      total += coefficients[i] * coefficients[j] * power;
      power *= correlation;
    }
    return total;
  }

  private expand(parts: number, weights: number[], decays: number[], terms: Float64Array, ratios: Float64Array): void {
    const { n, whole } = this;
    const p = parts / whole;
    let mean = 0;
    for (let j = 0; j < terms.length; j++) {
      terms[j] = weights[j] * Math.exp(n * Math.log1p(-p * decays[j]));
      ratios[j] = decays[j] / (1 - p * decays[j]);
      mean += weights[j] - terms[j];
    }
    this.mean[parts] = mean;
    if (parts === 0 || parts === whole) return;

    let variance = 0;
    let k = 0;
    for (let coefficient = 1; k < this.stride && coefficient * coefficient > 1e-24 * variance; k++) {
      const factor = Math.sqrt((p * (1 - p) * (n - k)) / (k + 1));
      coefficient = 0;
      for (let j = 0; j < terms.length; j++) {
        terms[j] *= factor * ratios[j];
        coefficient += terms[j];
      }
      this.coefficients[parts * this.stride + k] = coefficient;
      variance += coefficient * coefficient;
    }
    this.lengths[parts] = k;
    this.variance[parts] = variance;
    this.inverseSpread[parts] = 1 / Math.sqrt(parts * (whole - parts));
  }
}
