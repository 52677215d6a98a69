import { stirling } from "../numeric/stirling.ts";

/** Past this in both shapes, the continued fraction is slow near the mode. */
const LARGE_SHAPE = 300;
/** How far past the mean the lower tail's fraction is still the quicker, in counts. */
const OVERLAP = 3;
/** `Math.exp` overflows soon after this. */
const LARGEST_EXPONENT = 600;

/** The positive nodes and the weights of the ten-point Gauss–Legendre rule (DLMF table 3.5.2). */
const GAUSS_NODES = [
  0.14887433898163122, 0.4333953941292472, 0.6794095682990244, 0.8650633666889845, 0.9739065285171717,
];
const GAUSS_WEIGHTS = [
  0.29552422471475287, 0.26926671930999635, 0.21908636251598204, 0.1494513491505806, 0.06667134430868814,
];

/**
 * The distribution of log(G(a) / G(b)) for independent gamma variables, which is the logit of a Beta(a, b) variable.
 * Unlike `betainc` it finds its normalising constant once, and keeps its accuracy where the beta variable rounds to
 * 0 or 1. Call `moveTo`, then read `density` or call `tail`.
 */
export class LogitBeta {
  // Fields that start as NaN are stored as plain doubles.
  density = Number.NaN;
  /** The beta variable's value, and its complement. */
  p = Number.NaN;
  q = Number.NaN;
  readonly a: number = Number.NaN;
  readonly b: number = Number.NaN;
  /** The slope of the log density, a·q − b·p. */
  private slope = Number.NaN;
  private fromMode = Number.NaN;
  private belowMode = Number.NaN;
  private readonly mode: number = Number.NaN;
  private readonly logPeak: number = Number.NaN;

  constructor(a: number, b: number) {
    this.a = a;
    this.b = b;
    this.mode = Math.log(a / b);
    this.logPeak = Math.log((a * b) / (2 * Math.PI * (a + b))) / 2 + stirling(a + b) - stirling(a) - stirling(b);
  }

  moveTo(y: number): void {
    const { a, b } = this;
    this.fromMode = y - this.mode;
    // Measured from the mode and from the smaller shape's side, the terms stay small however large the counts.
    const flip = a > b;
    const small = flip ? b : a;
    const share = small / (a + b);
    const distance = flip ? -this.fromMode : this.fromMode;
    const beyond = Math.max(distance - LARGEST_EXPONENT, 0);
    const rise = Math.expm1(distance - beyond);
    const shrink = 1 / (1 + share * rise);
    const smallSide = share * (1 + rise) * shrink;
    const largeSide = (1 - share) * shrink;
    this.density = Math.exp(this.logPeak + small * distance - (a + b) * (Math.log1p(share * rise) + beyond));
    this.slope = (flip ? small : -small) * largeSide * rise;
    this.p = flip ? largeSide : smallSide;
    this.q = flip ? smallSide : largeSide;
  }

  /** The probability below the current point, or above it. */
  tail(upper: boolean, precision = 1e-14): number {
    const { a, b, p, q, slope } = this;
    if (a > LARGE_SHAPE && b > LARGE_SHAPE && slope * slope < (8 * a * b) / (a + b)) return this.centralTail(upper);
    const above = slope < (p <= q ? -OVERLAP : OVERLAP);
    const tail =
      this.density / fraction(above ? b : a, above ? a : b, above ? q : p, above ? -slope : slope, precision);
    return above === upper ? tail : 1 - tail;
  }

  private centralTail(upper: boolean): number {
    const probe = new LogitBeta(this.a, this.b);
    if (Number.isNaN(this.belowMode)) {
      const offset = -3.2 * Math.sqrt(1 / this.a + 1 / this.b);
      probe.moveTo(this.mode + offset);
      this.belowMode = probe.tail(false) - probe.massFromMode(offset);
    }
    const below = this.belowMode + probe.massFromMode(this.fromMode);
    return upper ? 1 - below : below;
  }

  private massFromMode(offset: number): number {
    let mass = 0;
    for (let i = 0; i < 2 * GAUSS_NODES.length; i++) {
      this.moveTo(this.mode + (offset / 2) * (1 + (i % 2 ? 1 : -1) * GAUSS_NODES[i >> 1]));
      mass += GAUSS_WEIGHTS[i >> 1] * this.density;
    }
    return (mass * offset) / 2;
  }
}

/** Density over lower tail, as the continued fraction of DiDonato and Morris (1992, eq. 40) by Steed's method. */
function fraction(a: number, b: number, p: number, slope: number, precision: number): number {
  let over = 1 / (a + 1);
  let value = a * (slope + 1) * over;
  let ratio = 0;
  let change = 0;
  for (let m = 1; ; m++) {
    const shared = m * (b - m) * p * over;
    const numerator = (a + m - 1) * (a + b + m - 1) * p * over * shared;
    over = 1 / (a + 2 * m + 1);
    const next = 1 / (m + shared + (a + m) * (slope + 1 + m * (2 - p)) * over + numerator * ratio);
    change = numerator * next * (m === 1 ? 1 : -ratio * change);
    ratio = next;
    value += change;
    if (!(Math.abs(change) > precision * Math.abs(value))) return value;
  }
}
