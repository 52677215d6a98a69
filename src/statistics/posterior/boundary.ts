import type { LogitBeta } from "./logit-beta.ts";

/**
 * One of two independent variables, with its coordinate along a boundary in their plane:
 * y(w) = offset + w − log(1 + e^(w − knee)). It rises with w and levels off at the knee, which may be infinite.
 */
export interface Axis {
  variable: LogitBeta;
  offset: number;
  knee: number;
}

/** A distribution at one point: the probability on one side, and the density. */
export interface Tail {
  probability: number;
  density: number;
}

/** Where along the boundary a variable changes fastest, and over what distance. */
interface Landmark {
  at: number;
  width: number;
}

/** The trapezoid rule's error is about the square of its disagreement with the rule of twice the step. */
const AGREEMENT = 3e-6;
const MOST_HALVINGS = 8;
/** Terms below this share of the sum are left out. */
const NEGLIGIBLE = { rough: 1e-5, exact: 1e-11 };

/**
 * The probability that two variables lie below, or above, the boundary (first.y(w), second.y(−w)). The density is the
 * rate at which it changes as the log ratio moves the boundary. Both are one integral of the narrower variable's
 * density, by the trapezoid rule (see docs/numerical-methods.md). A `rough` answer has about five digits.
 */
export function boundaryTail(first: Axis, second: Axis, upper: boolean, rough: boolean): Tail {
  const one = landmark(first);
  const two = landmark(second);
  const swap = two.width < one.width;
  const narrow = swap ? second : first;
  const wide = swap ? first : second;
  const own = swap ? two : one;
  const nodes = placeNodes(narrow, own, [-(swap ? one : two).at, narrow.knee, -wide.knee]);

  let beyond = 0;
  if (upper && narrow.knee < Number.POSITIVE_INFINITY) {
    narrow.variable.moveTo(narrow.offset + narrow.knee);
    beyond = narrow.variable.tail(true);
  }
  const integrand = { narrow, wide, first, upper, nodes, negligible: rough ? NEGLIGIBLE.rough : NEGLIGIBLE.exact };
  // Rounding in w limits what two rules can agree on when the counts are huge.
  const agreement = AGREEMENT + 1e-13 / own.width;
  let { step } = nodes;
  let { probability, density } = sumNodes(integrand, 0, step, beyond / step);
  for (let halvings = 0; !rough && halvings < MOST_HALVINGS; halvings++) {
    const between = sumNodes(integrand, step / 2, step, beyond / step);
    const mismatch = Math.abs(between.probability - probability) / (probability + beyond / step);
    // The density's error has another phase, so the two seldom vanish together by chance.
    const densityMismatch = Math.abs(between.density - density) / density;
    probability += between.probability;
    density += between.density;
    step /= 2;
    if (!(mismatch > agreement || densityMismatch > 100 * agreement)) break;
  }
  return { probability: beyond + step * probability, density: step * density };
}

function landmark({ variable: { a, b }, offset, knee }: Axis): Landmark {
  // Adding to the shapes finds the bend in a density that has a long straight tail.
  const centre = Math.log((a + 0.5) / (b + 0.5));
  const variance = 1 / (a + 1) + 1 / (b + 1);
  if (knee === Number.POSITIVE_INFINITY) return { at: centre - offset, width: Math.sqrt(variance) };
  // The mode of a normal density times its distance below the level that the boundary never reaches.
  const room = offset + knee - centre;
  const root = Math.sqrt(room * room + 4 * variance);
  const gap = room > 0 ? (room + root) / 2 : (2 * variance) / (root - room);
  const slope = -Math.expm1(-gap);
  return { at: knee - gap - Math.log(slope), width: 1 / (slope * Math.sqrt(1 / variance + 1 / (gap * gap))) };
}

/** Nodes at w = middle + sinh t · √(scale² + (half / cosh t)²), which are densest at middle ± half. */
interface Nodes {
  middle: number;
  half: number;
  scale: number;
  /** The t of the narrower variable's centre. */
  start: number;
  step: number;
}

function placeNodes(narrow: Axis, own: Landmark, features: number[]): Nodes {
  const least = 1e-7 * densityAlong(narrow, own.at);
  let low = own.at;
  let high = own.at;
  let inner = 0;
  for (let i = 0; i < features.length; i++) {
    const w = features[i];
    if (!(Number.isFinite(w) && densityAlong(narrow, w) > least)) continue;
    // The distance from an end that is enough to reach whatever lies between the two.
    inner = Math.max(inner, Math.min(Math.abs(w - low), Math.abs(w - high), high - low));
    low = Math.min(low, w);
    high = Math.max(high, w);
  }
  const scale = 4 * own.width + inner;
  const spacing = 0.8 * own.width;
  return {
    middle: (low + high) / 2,
    half: (high - low) / 2,
    scale,
    start: (Math.asinh((own.at - low) / scale) + Math.asinh((own.at - high) / scale)) / 2,
    step: (spacing / 2) * (1 / scale + 1 / Math.sqrt(scale * scale + (high - low) ** 2)),
  };
}

/** Moves the variable to its coordinate at w, and returns that coordinate's slope. */
function moveAlong({ variable, offset, knee }: Axis, w: number): number {
  let y = offset + Math.min(w, knee);
  let slope = 1;
  if (knee < Number.POSITIVE_INFINITY) {
    const bend = Math.exp(-Math.abs(w - knee));
    y -= Math.log1p(bend);
    slope = (w < knee ? 1 : bend) / (1 + bend);
  }
  variable.moveTo(y);
  return slope;
}

function densityAlong(axis: Axis, w: number): number {
  moveAlong(axis, w);
  return axis.variable.density;
}

interface Integrand {
  narrow: Axis;
  wide: Axis;
  first: Axis;
  upper: boolean;
  nodes: Nodes;
  negligible: number;
}

/** Sums the terms at start + shift + k·step, outwards in both directions until they no longer count. */
function sumNodes(integrand: Integrand, shift: number, step: number, known: number): Tail {
  const { narrow, wide, first, upper, nodes, negligible } = integrand;
  const { middle, half, scale } = nodes;
  const bent = first.knee < Number.POSITIVE_INFINITY;
  let probability = 0;
  let density = 0;
  for (let direction = -1; direction <= 1; direction += 2) {
    const tailFalls = direction > 0 !== upper;
    const factor = Math.exp(direction * step);
    let growth = Math.exp(nodes.start + shift + (direction < 0 ? -step : 0));
    for (; ; growth *= factor) {
      const cosh = (growth + 1 / growth) / 2;
      const tanh = (growth - cosh) / cosh;
      const root = Math.sqrt(scale * scale * cosh * cosh + half * half);
      const w = middle + tanh * root;
      const stretch = root / (cosh * cosh) + (scale * scale * cosh * cosh * tanh * tanh) / root;

      const weight = moveAlong(narrow, w) * narrow.variable.density * stretch;
      moveAlong(wide, -w);
      const term = weight * wide.variable.tail(upper, negligible / 10);
      const joint = (narrow.variable.density * wide.variable.density * stretch) / (bent ? first.variable.q : 1);
      probability += term;
      density += joint;
      const counts =
        (tailFalls ? term : weight) > negligible * (probability + known) || joint > 10 * negligible * density;
      if (!(counts || direction * (w - middle) < half)) break;
    }
  }
  return { probability, density };
}
