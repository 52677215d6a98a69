/** A source of uniform numbers on [0, 1). */
export type Random = () => number;

// The ziggurat of Marsaglia and Tsang (2000): 128 layers of equal area under the normal density.
const LAYERS = 128;
const TAIL = 3.442619855896652;
const LAYER_AREA = 9.91256303533647e-3;
const WIDTHS = /* @__PURE__ */ layerWidths();

function layerWidths(): Float64Array {
  const widths = new Float64Array(LAYERS + 1);
  widths[0] = LAYER_AREA / bell(TAIL);
  widths[1] = TAIL;
  for (let i = 2; i < LAYERS; i++) {
    widths[i] = Math.sqrt(-2 * Math.log(LAYER_AREA / widths[i - 1] + bell(widths[i - 1])));
  }
  return widths;
}

function bell(x: number): number {
  return Math.exp((-x * x) / 2);
}

/** A standard normal variate. */
export function drawNormal(random: Random): number {
  for (;;) {
    const scaled = random() * LAYERS;
    const layer = scaled | 0;
    const x = (2 * (scaled - layer) - 1) * WIDTHS[layer];
    if (Math.abs(x) < WIDTHS[layer + 1]) return x;
    if (layer === 0) return Math.sign(x) * drawNormalTail(random);
    const floor = bell(WIDTHS[layer]);
    if (floor + random() * (bell(WIDTHS[layer + 1]) - floor) < bell(x)) return x;
  }
}

function drawNormalTail(random: Random): number {
  for (;;) {
    const excess = drawExponential(random) / TAIL;
    if (2 * drawExponential(random) > excess * excess) return TAIL + excess;
  }
}

/** An exponential variate of mean 1. */
export function drawExponential(random: Random): number {
  return -Math.log(1 - random());
}

/** A gamma variate of scale 1 (Marsaglia and Tsang, 2000). Small shapes can underflow: see `drawLogGamma`. */
export function drawGamma(random: Random, shape: number): number {
  if (!(shape >= 1)) return drawGammaAbove(random, shape) * Math.exp(-drawExponential(random) / shape);
  const d = shape - 1 / 3;
  const spread = 1 / Math.sqrt(9 * d);
  for (;;) {
    const z = drawNormal(random);
    const root = 1 + spread * z;
    if (root <= 0) continue;
    const v = root * root * root;
    const u = random();
    if (u < 1 - 0.0331 * z * z * z * z || Math.log(u) < (z * z) / 2 + d * (1 - v + Math.log(v))) return d * v;
  }
}

function drawGammaAbove(random: Random, shape: number): number {
  if (!(shape > 0)) throw new RangeError(`A gamma variate's shape must be positive, not ${shape}.`);
  return drawGamma(random, shape + 1);
}

/** The logarithm of a gamma variate of scale 1, finite however small the shape. */
export function drawLogGamma(random: Random, shape: number): number {
  if (shape >= 1) return Math.log(drawGamma(random, shape));
  return Math.log(drawGammaAbove(random, shape)) - drawExponential(random) / shape;
}

/** A chi-squared variate on `df` degrees of freedom. */
export function drawChiSquared(random: Random, df: number): number {
  return df === 1 ? drawNormal(random) ** 2 : 2 * drawGamma(random, df / 2);
}

/** The number of successes in `n` trials of probability `p`. */
export function drawBinomial(random: Random, n: number, p: number): number {
  if (!(Number.isInteger(n) && n >= 0 && p >= 0 && p <= 1)) {
    throw new RangeError(`A binomial variate needs a whole n ≥ 0 and p from 0 to 1, not ${n} and ${p}.`);
  }
  if (p > 0.5) return n - drawBinomial(random, n, 1 - p);
  if (n * p > 30) {
    // Draws the order statistic nearest to p, which leaves about √n trials undecided (Devroye, 1986, X.4.3).
    const rank = Math.ceil(n * p);
    const below = drawGamma(random, rank);
    const x = below / (below + drawGamma(random, n + 1 - rank));
    return x < p ? rank + drawBinomial(random, n - rank, (p - x) / (1 - x)) : drawBinomial(random, rank - 1, p / x);
  }
  const odds = p / (1 - p);
  let mass = Math.exp(n * Math.log1p(-p));
  let count = 0;
  for (let u = random(); u >= mass && count < n && mass > 0; count++) {
    u -= mass;
    mass *= (odds * (n - count)) / (count + 1);
  }
  return count;
}
