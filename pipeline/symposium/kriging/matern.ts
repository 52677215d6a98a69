// The Matérn correlation at a distance of x ranges is the mean of exp(−x² / 4T) over a gamma variable T whose shape is
// the smoothness (DLMF 10.32.10). In log T and s = log(x² / 4) that is a convolution, which the trapezoidal rule takes
// to nearly full precision. So one small table for each smoothness stands in for thousands of Bessel functions.
import { digamma, gammaln } from "recount/numeric";
import { addMultiple } from "../common/linear.ts";

/** The grid of s, from a millionth of the range to 66 ranges. Cubic interpolation in it is good to 2e-8. */
const [FIRST, STEP, NODES] = [-29, 1 / 16, 577];
/** The grid of log T takes every fourth point of the same lattice, and has a margin on the left for the kernel. */
const [STRIDE, MARGIN, TERMS] = [4, 64, 152];

const LAST_LAG = STRIDE * TERMS;
const EXPONENTS = Float64Array.from({ length: LAST_LAG + NODES + MARGIN }, (_, i) => Math.exp((i - LAST_LAG) * STEP));
const KERNEL = EXPONENTS.map((exponent) => Math.exp(-exponent));
const KERNEL_SLOPES = KERNEL.map((value, lag) => -value * EXPONENTS[lag] * STEP);

/** A function of s, by its values and its slopes on the grid. */
export interface Curve {
  values: Float64Array;
  slopes: Float64Array;
}

/** The place in a curve of a squared distance, measured in ranges. */
export function placeOf(squared: number): number {
  return Math.min(Math.max((Math.log(squared / 4) - FIRST) / STEP, 0), NODES - 1.000001);
}

export function correlationCurve(smoothness: number): Curve {
  return convolve(smoothness, () => 1);
}

/** The derivative of the correlation by the logarithm of the smoothness. */
export function smoothnessCurve(smoothness: number): Curve {
  const centre = digamma(smoothness);
  return convolve(smoothness, (logT) => smoothness * (logT - centre));
}

export function valueAt({ values, slopes }: Curve, place: number): number {
  const i = place | 0;
  const t = place - i;
  const rise = values[i + 1] - values[i];
  return values[i] + t * (rise + (1 - t) * ((1 - t) * (slopes[i] - rise) - t * (slopes[i + 1] - rise)));
}

/** The derivative by the logarithm of the squared distance. */
export function slopeAt({ values, slopes }: Curve, place: number): number {
  const i = place | 0;
  const t = place - i;
  const rise = values[i + 1] - values[i];
  return (rise + (1 - t) * (1 - 3 * t) * (slopes[i] - rise) - t * (2 - 3 * t) * (slopes[i + 1] - rise)) / STEP;
}

function convolve(smoothness: number, factor: (logT: number) => number): Curve {
  const [values, slopes] = [new Float64Array(NODES), new Float64Array(NODES)];
  const logGamma = gammaln(smoothness);
  for (let term = 0; term < TERMS; term++) {
    const offset = STRIDE * term - MARGIN;
    const logT = FIRST + offset * STEP;
    const weight = STRIDE * STEP * factor(logT) * Math.exp(smoothness * logT - Math.exp(logT) - logGamma);
    if (Math.abs(weight) < 1e-17) continue;
    // Beyond the margin the kernel is below 1e-23.
    const count = Math.min(NODES, offset + MARGIN);
    addMultiple(values, weight, KERNEL.subarray(LAST_LAG - offset), count);
    addMultiple(slopes, weight, KERNEL_SLOPES.subarray(LAST_LAG - offset), count);
  }
  return { values, slopes };
}
