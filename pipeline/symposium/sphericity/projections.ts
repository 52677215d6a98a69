import { drawChiSquared, drawNormal, type Random } from "recount/numeric";

/** A sample's projections after scaling to unit length. */
export interface Projections {
  fixed: Float64Array;
  random: Float64Array[];
}

/**
 * Normal vectors in p dimensions and some random directions, in buffers that each draw reuses. The axes are turned so
 * that the first is the fixed direction and each random direction adds one more; the rest matter only by their length.
 */
export class ProjectedSample {
  readonly #p: number;
  readonly #first: Float64Array;
  /** What the axes after the first add to each squared length, and to each random projection. */
  readonly #otherSquares: Float64Array;
  readonly #otherParts: Float64Array[];
  readonly #projections: Projections;
  readonly #directions: Float64Array[];
  readonly #point: Float64Array;
  /** One over each vector's length. */
  readonly #shrinkage: Float64Array;

  constructor(p: number, size: number, directions: number) {
    const buffer = (): Float64Array => new Float64Array(size);
    this.#p = p;
    this.#first = buffer();
    this.#otherSquares = buffer();
    this.#shrinkage = buffer();
    this.#point = new Float64Array(Math.min(p, directions + 1));
    this.#directions = Array.from({ length: directions }, (_, j) => new Float64Array(Math.min(p, j + 2)));
    this.#otherParts = Array.from({ length: directions }, buffer);
    this.#projections = { fixed: buffer(), random: Array.from({ length: directions }, buffer) };
  }

  draw(random: Random): void {
    const point = this.#point;
    const directions = this.#directions;
    const rest = this.#p - point.length;
    for (let j = 0; j < directions.length; j++) drawDirection(random, this.#p, j + 1, directions[j]);
    for (let i = 0; i < this.#first.length; i++) {
      this.#first[i] = drawNormal(random);
      let squares = rest > 0 ? drawChiSquared(random, rest) : 0;
      for (let axis = 1; axis < point.length; axis++) {
        point[axis] = drawNormal(random);
        squares += point[axis] * point[axis];
      }
      this.#otherSquares[i] = squares;
      for (let j = 0; j < directions.length; j++) {
        const direction = directions[j];
        let part = 0;
        for (let axis = 1; axis < direction.length; axis++) part += point[axis] * direction[axis];
        this.#otherParts[j][i] = part;
      }
    }
  }

  /** The projections when the first axis is stretched by this factor. The next call overwrites them. */
  project(stretch: number): Projections {
    const { fixed, random } = this.#projections;
    const shrinkage = this.#shrinkage;
    for (let i = 0; i < fixed.length; i++) {
      const along = stretch * this.#first[i];
      shrinkage[i] = 1 / Math.sqrt(along * along + this.#otherSquares[i]);
      fixed[i] = along * shrinkage[i];
    }
    for (let j = 0; j < random.length; j++) {
      const projected = random[j];
      const parts = this.#otherParts[j];
      const cosine = this.#directions[j][0];
      for (let i = 0; i < fixed.length; i++) projected[i] = fixed[i] * cosine + parts[i] * shrinkage[i];
    }
    return this.#projections;
  }
}

/** Writes a uniform direction, with all that lies outside the first `known` axes gathered on the next. */
function drawDirection(random: Random, p: number, known: number, direction: Float64Array): void {
  let squares = 0;
  for (let axis = 0; axis < direction.length; axis++) {
    direction[axis] = axis < known ? drawNormal(random) : Math.sqrt(drawChiSquared(random, p - known));
    squares += direction[axis] * direction[axis];
  }
  const length = Math.sqrt(squares);
  for (let axis = 0; axis < direction.length; axis++) direction[axis] /= length;
}
