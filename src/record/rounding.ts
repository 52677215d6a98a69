// What another processor, or another order of summing, may do to a number.

/** Leaves seven of a double's sixteen digits for error that builds up. */
const RELATIVE = 1e-9;
/** A sum that should be 0 keeps the rounding of its terms, and this allows for terms in the thousands. */
const ABSOLUTE = 1e-12;
/** Too small to be what is left of a sum: such a number is a p-value or a constant, and its digits count. */
const MINUTE = 1e-22;

/**
 * A number near zero may be what is left of a sum, or a p-value whose digits count. A `published` one is given no
 * allowance for the first, since a reader sees it change.
 */
export type Tolerance = "published" | "unpublished";

export function isRounding(a: number, b: number, tolerance: Tolerance): boolean {
  const gap = Math.abs(a - b);
  // Counts are exact on any processor.
  if (!Number.isFinite(gap) || (Number.isSafeInteger(a) && Number.isSafeInteger(b))) return gap === 0;
  if (gap <= RELATIVE * Math.max(Math.abs(a), Math.abs(b))) return true;
  return tolerance === "unpublished" && gap <= ABSOLUTE && (a === 0 || b === 0 || !(isMinute(a) || isMinute(b)));
}

/** Coarser than RELATIVE, since a hash differs when any one of thousands of numbers crosses a line of the grid. */
const STEP = 1e-7;
/** Below this size the grid's lines stop drawing closer, which gives the allowance near zero. */
const KNEE = (4 * ABSOLUTE) / STEP;
/** From here a double has so few binary places that it may be whole by chance. */
const LARGEST_COUNT = 2 ** 46;

/** Two grids, so that a number on a line of one is far from the lines of the other. Zero is inside a cell of each. */
export const GRIDS = [0.3, 0.7];

/** The same for nearly all numbers that differ only by rounding. The lines lie at no round decimal. */
export function gridCell(value: number, grid: number, tolerance: Tolerance): string {
  const size = Math.abs(value);
  if (!Number.isFinite(value) || (Number.isInteger(value) && size * STEP > 0.5 && size < LARGEST_COUNT))
    return `=${value}`;
  if (isMinute(value) || tolerance === "published")
    return `${value < 0 ? "-" : "+"}e${Math.floor(Math.log(size) / STEP + grid)}`;
  return String(Math.floor(Math.asinh(value / KNEE) / STEP + grid));
}

function isMinute(value: number): boolean {
  return value !== 0 && Math.abs(value) < MINUTE;
}
