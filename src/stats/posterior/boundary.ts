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
const AGREEMENT = 1e-6;
const NEGLIGIBLE = 1e-13;
const MOST_HALVINGS = 8;

/**
 * The probability that two variables lie below, or above, the boundary (first.y(w), second.y(−w)). The density is the
 * rate at which it changes as the log ratio moves the boundary. Both are one integral of the narrower variable's
 * density, by the trapezoid rule (see docs/numerical-methods.md).
 */
export function boundaryTail(first: Axis, second: Axis, upper: boolean): Tail {
  const marks = [landmark(first), landmark(second)];
  const swap = marks[1].width < marks[0].width;
  const [narrow, wide] = swap ? [second, first] : [first, second];
  const [own, other] = swap ? [marks[1], marks[0]] : marks;
  const nodes = placeNodes(narrow, own, [-other.at, narrow.knee, -wide.knee]);

  let beyond = 0;
  if (upper && narrow.knee < Number.POSITIVE_INFINITY) {
    narrow.variable.moveTo(narrow.offset + narrow.knee);
    beyond = narrow.variable.tail(true);
  }
  const integrand = { narrow, wide, first, upper, nodes };
  // Rounding in w limits what two rules can agree on when the counts are huge.
  const agreement = AGREEMENT + 1e-13 / own.width;
  const sums = { probability: 0, density: 0 };
  let step = nodes.step;
  addNodes(integrand, sums, 0, step, beyond / step);
  for (let halvings = 0; halvings < MOST_HALVINGS; halvings++) {
    const coarse = { ...sums };
    addNodes(integrand, sums, step / 2, step, beyond / step);
    step /= 2;
    const mismatch = Math.abs(sums.probability - 2 * coarse.probability) / (sums.probability + beyond / step);
    // The density's error has another phase, so the two seldom vanish together by chance.
    if (!(mismatch > agreement || Math.abs(1 - (2 * coarse.density) / sums.density) > 100 * agreement)) break;
  }
  return { probability: beyond + step * sums.probability, density: step * sums.density };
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
  const felt = features.filter((w) => Number.isFinite(w) && densityAlong(narrow, w) > least);
  const low = Math.min(own.at, ...felt);
  const high = Math.max(own.at, ...felt);
  let inner = Math.min(own.at - low, high - own.at);
  for (const w of felt) inner = Math.max(inner, Math.min(w - low, high - w));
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
}

/** Adds the terms at start + shift + k·step, outwards in both directions until they no longer count. */
function addNodes(integrand: Integrand, sums: Tail, shift: number, step: number, known: number): void {
  const { narrow, wide, first, upper, nodes } = integrand;
  const { middle, half, scale } = nodes;
  const bent = first.knee < Number.POSITIVE_INFINITY;
  let { probability, density } = sums;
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
      const term = weight * wide.variable.tail(upper);
      const joint = (narrow.variable.density * wide.variable.density * stretch) / (bent ? first.variable.q : 1);
      probability += term;
      density += joint;
      const counts = (tailFalls ? term : weight) > NEGLIGIBLE * (probability + known) || joint > 1e-8 * density;
      if (!(counts || direction * (w - middle) < half)) break;
    }
  }
  sums.probability = probability;
  sums.density = density;
}
